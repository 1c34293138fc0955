import * as z from 'zod';
import { readRecordFields } from '../../session/record-file';
import { factOf, type Loaded, type Recorded, type RecordedServer, type SessionRules } from '../../session/session';
import { EDITOR_TOOL_PREFIX, hostedRecords, recordOfCall } from './record';

const text = z.string().min(1).optional().catch(undefined);
const names = z.array(z.string()).optional().catch(undefined);
const count = z.int().nonnegative().catch(0);
const named = z.object({ name: z.string(), defer_loading: z.boolean().optional() });
const file = z.object({ path: z.string() });
const identity = z.object({ modelId: text });
const usage = z.object({ input_tokens: count, cache_creation_input_tokens: count, cache_read_input_tokens: count });
const message = z.object({ model: text, usage: usage.optional().catch(undefined) });
const definition = named.extend({ description: count, input_schema: count });
const shape = z.object({ system: count, tools: z.array(definition) });
const attachment = z.object({
  type: z.string(),
  identity: identity.optional().catch(undefined),
  path: text,
  files: z.array(file).optional().catch(undefined),
  names,
  addedNames: names,
  removedNames: names,
  addedTypes: names,
  removedTypes: names,
  pendingMcpServers: names,
  needsAuthMcpServers: names,
  failedMcpServers: z.array(named).optional().catch(undefined),
});
const rowSchema = z.object({
  type: z.string(),
  subtype: text,
  version: text,
  permissionMode: text,
  message: message.optional().catch(undefined),
  shape: shape.optional().catch(undefined),
  attachment: attachment.optional().catch(undefined),
  rendered: count,
});

/** The only properties of the record that are ever decoded. */
const KEYS = new Set(
  [rowSchema, attachment, shape, message, usage, identity, named].flatMap((schema) => Object.keys(schema.shape)),
);

/** Of these texts, only the size is read. */
const MEASURED = ['system', 'description', 'input_schema', 'rendered'];
/** The attachments that every request repeats, beside the system prompt. */
const STANDING = /^(environment|model|session_context|instructions|skill_listing|\w+_delta)$/;
/** The keys and punctuation around a tool's definition. */
const DEFINITION_BYTES = 45;

interface State {
  firstTokens?: number;
  systemBytes?: number;
  standingBytes?: number;
  toolBytes?: ReadonlyMap<string, number>;
  version?: string;
  mode?: string;
  model?: string;
  usedTokens?: number;
  instructions?: string[];
  skills?: string[];
  subagents?: string[];
  offeredTools?: string[];
  deferredTools?: string[];
  failed?: string[];
  connecting?: string[];
  signedOut?: string[];
}

export const claudeSession: SessionRules = {
  whereToSeeInTerminal: {
    mode: 'See the line below the prompt.',
    model: 'Type /model.',
    approval: 'Type /permissions.',
    context: 'Type /context.',
  },
  listsLoaded: true,
  hosted: hostedRecords,
  async read(chat, installation, signal) {
    const record = await recordOfCall(chat, installation, signal);
    if (typeof record !== 'string') return record;
    const state: State = {};
    const read = await readRecordFields(record, KEYS, applyRow.bind(undefined, state), signal, MEASURED);
    return 'failure' in read ? { unread: `The chat's record ${read.reason}.` } : factsOf(state);
  },
};

function applyRow(state: State, line: unknown): void {
  const { data: row } = rowSchema.safeParse(line);
  if (!row) return;
  state.version = row.version ?? state.version;
  state.mode = row.permissionMode ?? state.mode;
  state.offeredTools =
    row.shape?.tools.filter((tool) => !tool.defer_loading).map(({ name }) => name) ?? state.offeredTools;
  if (row.subtype === 'compact_boundary') state.usedTokens = undefined;
  const used = row.message?.usage;
  // Claude Code's own notices are replies too, which used nothing.
  const tokens = used && used.input_tokens + used.cache_creation_input_tokens + used.cache_read_input_tokens;
  if (tokens) Object.assign(state, { usedTokens: tokens, model: row.message?.model ?? state.model });
  if (row.attachment) applyAttachment(state, row.attachment);
  if (tokens) state.firstTokens ??= tokens;
  applySizes(state, row);
}

function applySizes(state: State, row: z.output<typeof rowSchema>): void {
  // The attachments are written again after a compaction.
  if (row.subtype === 'compact_boundary') state.standingBytes = undefined;
  if (STANDING.test(row.attachment?.type ?? '')) state.standingBytes = (state.standingBytes ?? 0) + row.rendered;
  if (!row.shape) return;
  state.systemBytes = row.shape.system;
  const defined = row.shape.tools.filter((tool) => tool.input_schema > 0);
  state.toolBytes = new Map(
    defined.map((tool) => [tool.name, tool.name.length + tool.description + tool.input_schema + DEFINITION_BYTES]),
  );
}

function applyAttachment(state: State, added: z.output<typeof attachment>): void {
  switch (added.type) {
    case 'model':
      state.model = added.identity?.modelId ?? state.model;
      break;
    case 'plan_mode':
      state.mode = 'plan';
      break;
    case 'plan_mode_exit':
      // The record does not say which mode the person chose along with the plan.
      if (state.mode === 'plan') state.mode = undefined;
      break;
    case 'instructions':
      state.instructions = changed(
        state.instructions,
        added.files?.map(({ path }) => path),
      );
      break;
    case 'nested_memory':
      if (added.path) state.instructions?.push(added.path);
      break;
    case 'skill_listing':
      state.skills = changed(state.skills, added.names);
      break;
    case 'agent_listing_delta':
      state.subagents = changed(state.subagents, added.addedTypes, added.removedTypes);
      break;
    case 'deferred_tools_delta':
      state.deferredTools = changed(state.deferredTools, added.addedNames, added.removedNames);
      state.failed = added.failedMcpServers?.map(({ name }) => name) ?? state.failed;
      state.connecting = added.pendingMcpServers ?? state.connecting;
      state.signedOut = added.needsAuthMcpServers ?? state.signedOut;
  }
}

function changed(
  list: string[] | undefined,
  added: string[] | undefined,
  removed: string[] = [],
): string[] | undefined {
  return added ? [...new Set([...(list ?? []), ...added])].filter((each) => !removed.includes(each)) : list;
}

function factsOf(state: State): Recorded {
  const { version, mode, model, usedTokens, firstTokens, systemBytes, standingBytes } = state;
  // The permission mode is Claude Code's only kind of mode.
  const permissionMode = factOf(mode, 'the last save');
  return {
    version,
    mode: permissionMode,
    approval: permissionMode,
    model: factOf(model, 'now'),
    context: factOf(usedTokens ? { usedTokens, maxTokens: null } : undefined, 'now'),
    loaded: loadedOf(state),
    request: { firstTokens, promptBytes: systemBytes && standingBytes ? systemBytes + standingBytes : undefined },
  };
}

function loadedOf({ instructions, skills, subagents, offeredTools, deferredTools = [], ...state }: State): Loaded {
  const tools = [...new Set([...(offeredTools ?? []), ...deferredTools])].map((name) => ({
    name,
    isDeferred: !offeredTools?.includes(name),
    server: name.startsWith(EDITOR_TOOL_PREFIX) ? undefined : /^mcp__(.+?)__/.exec(name)?.[1],
    bytes: state.toolBytes?.get(name),
  }));
  const inState = (list: readonly string[] | undefined, serverState: RecordedServer['state']): RecordedServer[] =>
    [...new Set(list)].map((name) => ({ name, state: serverState }));
  const servers = [
    ...inState(state.signedOut, 'needs sign-in'),
    ...inState(
      tools.flatMap(({ server }) => server ?? []),
      'connected',
    ),
    ...inState(state.failed, 'failed'),
    ...inState(state.connecting, 'connecting'),
  ];
  return { instructions, skills, subagents, servers, tools: offeredTools && tools };
}
