import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { compact } from '../../compact';
import type { Installation } from '../../installation/installation';
import { Disk } from '../../loading/disk';
import { hasOpenCall, readRecordFields } from '../../session/record-file';
import {
  factOf,
  type EditorChat,
  type Loaded,
  type McpChat,
  type Recorded,
  type SessionRules,
} from '../../session/session';
import { recordIdOf } from '../agent-host';
import { readConfig, serverNames } from './config';
import { codexHome } from './home';
import { MEASURED, RecordedRequest, REQUEST_KEYS } from './request';

/** A tool starts before the model's reply has ended, and the reply's token use is written only then. */
const POLL_MS = 50;
const MAX_WAIT_MS = 1000;
const OWN_SERVER = 'self-knowledge';
const DAY_MS = 24 * 60 * 60 * 1000;

const text = z.string().min(1).optional().catch(undefined);
const tokens = z.int().positive().optional().catch(undefined);

const metaSchema = z.object({
  threadId: z.uuidv7(),
  'x-codex-turn-metadata': z
    .object({ turn_id: text, model: text, reasoning_effort: text, codex_version: text })
    .catch({}),
});

const usage = z.object({ input_tokens: tokens });
const skillList = z.object({ body: text });
const worldState = z.object({
  host_skills: skillList.optional().catch(undefined),
  tools: z.record(z.string(), z.unknown()).optional().catch(undefined),
});
const payload = z.object({
  type: text,
  cli_version: text,
  model: text,
  effort: text,
  turn_id: text,
  model_context_window: tokens,
  collaboration_mode_kind: text,
  approval_policy: z
    .union([z.string(), z.object({}).transform(() => 'granular')])
    .optional()
    .catch(undefined),
  approvals_reviewer: text,
  sandbox_policy: z.object({ type: z.string() }).optional().catch(undefined),
  usage: usage.optional().catch(undefined),
  full: z.boolean().optional().catch(undefined),
  state: worldState.optional().catch(undefined),
});
const rowSchema = z.object({ type: z.string(), payload });

/** With the names of the MCP servers, the only properties of the record that are decoded for its facts. */
const KEYS = [rowSchema, payload, worldState, skillList, usage].flatMap(({ shape }) => Object.keys(shape));

const folderSchema = z.object({
  type: z.enum(['session_meta', 'turn_context']),
  payload: z.object({ cwd: z.string() }),
});
const FOLDER_KEYS = new Set(['type', 'payload', 'cwd']);

interface State {
  version?: string;
  turn?: string;
  openTurn?: string;
  model?: string;
  mode?: string;
  approval?: string;
  maxTokens?: number;
  used?: { readonly tokens: number; readonly turn?: string };
  skillList?: string;
  /** The namespaces of deferred tools. One that has gone is null. */
  namespaces?: Readonly<Record<string, unknown>>;
}

export const codexSession: SessionRules = {
  whereToSeeInTerminal: {
    mode: 'See the line below the prompt.',
    model: 'Type /model.',
    approval: 'Type /permissions.',
    context: 'Type /status.',
  },
  listsLoaded: true,
  hosted: {
    async records(chat, installation) {
      const { data: threadId } = z.uuidv7().safeParse(threadIdOf(chat));
      return compact(threadId === undefined ? undefined : await recordOf(threadId, installation));
    },
    // A model calls a tool by its name, or from the JavaScript that it gives to `exec`.
    waitsFor: (tool, tail) =>
      hasOpenCall(
        tail,
        RegExp(`"type":"(?:function|custom_tool)_call"(?=.*(?:"name":"|tools\\.)${tool}\\b).*"call_id":"([\\w-]+)"`),
        (id) => RegExp(`_call_output".*"call_id":"${id}"`),
      ),
  },
  async read(chat, installation, signal) {
    const { data: meta } = metaSchema.safeParse(chat.via === 'mcp' ? chat.meta : { threadId: threadIdOf(chat) });
    if (!meta) return { unread: "The chat's record cannot be identified." };
    const { turn_id: turn, model, reasoning_effort: effort, codex_version: version } = meta['x-codex-turn-metadata'];
    const file = await recordOf(meta.threadId, installation);
    const recorded: Recorded = file
      ? await readRecord(file, turn, installation, signal)
      : { unread: "The chat's record is not in Codex's home." };
    return {
      ...recorded,
      version: version ?? recorded.version,
      model: factOf(modelName(model, effort), 'now') ?? recorded.model,
    };
  },
};

/** The folder that the calling chat works in, which may lie below the repository's root. */
export async function folderOfChat({ meta }: McpChat, installation: Installation): Promise<string | undefined> {
  const { data } = metaSchema.safeParse(meta);
  const file =
    data && installation.settings['session.enabled'] ? await recordOf(data.threadId, installation) : undefined;
  if (!file) return undefined;
  let folder: string | undefined;
  await readRecordFields(
    file,
    FOLDER_KEYS,
    (line) => (folder = folderSchema.safeParse(line).data?.payload.cwd ?? folder),
  );
  return folder;
}

/** A record lies in the folder of the local day on which its chat began, and the chat's id starts with that time. */
async function recordOf(threadId: string, installation: Installation): Promise<string | undefined> {
  const began = parseInt(threadId.replace('-', '').slice(0, 12), 16);
  const disk = new Disk();
  const byDay = [0, -DAY_MS, DAY_MS].map((offset) => {
    const day = new Date(began + offset).toISOString().slice(0, 10).split('-');
    return disk.find(path.join(codexHome(installation), 'sessions', ...day), new RegExp(`-${threadId}\\.jsonl$`));
  });
  return (await Promise.all(byDay)).flat()[0];
}

/** A call from the editor names no turn, and belongs to the one that has not ended. */
async function readRecord(
  file: string,
  turnOfCall: string | undefined,
  installation: Installation,
  signal?: AbortSignal,
): Promise<Recorded> {
  const config = await readConfig(installation.places.roots[0]?.path, installation, new Disk());
  const servers = serverNames(config);
  const keys = new Set([...KEYS, ...REQUEST_KEYS, ...[...servers, OWN_SERVER].map(namespaceOf)]);
  const deadline = Date.now() + MAX_WAIT_MS;
  for (;;) {
    const state: State = {};
    const request = new RecordedRequest();
    const onLine = (line: unknown): void => {
      applyRow(state, line);
      request.apply(line);
    };
    const read = await readRecordFields(file, keys, onLine, signal, MEASURED);
    if ('failure' in read) return { unread: `The chat's record ${read.reason}.` };
    const turn = turnOfCall ?? state.openTurn;
    const hasUsage = turn !== undefined && state.used?.turn === turn;
    if (!hasUsage && Date.now() < deadline) {
      await sleep(POLL_MS, undefined, { signal });
      continue;
    }
    if (state.turn === undefined) return { unread: "The chat's record shows no turn." };
    const asOf = state.turn === turn ? 'now' : 'an earlier turn';
    const context = state.used && { usedTokens: state.used.tokens, maxTokens: state.maxTokens ?? null };
    return {
      version: state.version,
      model: factOf(state.model, asOf),
      mode: factOf(state.mode, asOf),
      approval: factOf(state.approval, asOf),
      context: factOf(context, hasUsage ? 'now' : 'an earlier turn'),
      loaded: { ...loadedOf(state, servers), tools: request.tools(state.namespaces) },
      request: request.size,
    };
  }
}

function applyRow(state: State, line: unknown): void {
  const { data: row } = rowSchema.safeParse(line);
  if (!row) return;
  const { turn_id: turn, state: world, ...fields } = row.payload;
  state.mode = fields.collaboration_mode_kind ?? state.mode;
  state.maxTokens = fields.model_context_window ?? state.maxTokens;
  state.version = fields.cli_version ?? state.version;
  if (fields.type === 'task_started') state.openTurn = turn;
  if (fields.type === 'task_complete' || fields.type === 'turn_aborted') state.openTurn = undefined;
  switch (row.type) {
    case 'turn_context': {
      const { approval_policy: policy, sandbox_policy: sandbox, approvals_reviewer: reviewer = 'user' } = fields;
      state.turn = turn;
      state.model = modelName(fields.model, fields.effort);
      state.approval =
        policy &&
        sandbox &&
        compact(policy, `sandbox ${sandbox.type}`, reviewer !== 'user' && 'reviewed by a model').join(', ');
      break;
    }
    case 'token_usage_record':
      if (fields.usage?.input_tokens) state.used = { tokens: fields.usage.input_tokens, turn };
      break;
    case 'compacted':
      state.used = undefined;
      break;
    case 'world_state':
      // After the first, a row holds only what changed.
      if (fields.full) Object.assign(state, { namespaces: undefined, skillList: undefined });
      if (world?.tools) state.namespaces = { ...state.namespaces, ...world.tools };
      if (world?.host_skills) state.skillList = world.host_skills.body;
  }
}

function loadedOf({ skillList: list, namespaces }: State, servers: readonly string[]): Loaded {
  const isConnected = (name: string): boolean => typeof namespaces?.[namespaceOf(name)] === 'string';
  // This call came through a server, so a list without any is that of a model whose tools are not deferred.
  const listsServers = [...servers, OWN_SERVER].some(isConnected);
  return {
    skills:
      list === undefined
        ? undefined
        : Array.from(list.matchAll(/^- (.+?): .*\(file: .*\)$/gm), ([, name = '']) => name),
    servers: listsServers
      ? servers.map((name) => ({ name, state: isConnected(name) ? 'connected' : 'absent' }))
      : undefined,
  };
}

function threadIdOf(chat: EditorChat): string | undefined {
  return recordIdOf(chat, 'sessionId', 'codex.threadId');
}

function modelName(model: string | undefined, effort: string | undefined): string | undefined {
  return model && effort ? `${model}, with ${effort} reasoning effort` : model;
}

function namespaceOf(server: string): string {
  return `mcp__${server.replace(/\W/g, '_')}`;
}
