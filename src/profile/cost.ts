import type { Agent, BuiltInTool } from '../agents/agent';
import type { Call, Caller } from '../call/call';
import { compact } from '../compact';
import type { Extension } from '../installation/installation';
import { SETTINGS_PREFIX } from '../installation/settings';
import type { AgentId, CheckedFile } from '../loading/customizations';
import { entriesOf, type Source, type ToolEntry } from '../manifest/manifest';
import type { RequestSize, Session } from '../session/session';
import { listed, oneLine } from '../text/markdown';
import { estimateTokens } from '../text/tokens';
import { ALWAYS_LOADED, SERVER_NAME, serverPrompt, WHEN_TO_CALL } from './prompt';

/** What every request carries before the person has said a word. */
export interface Cost {
  /** An agent's id, or `other` for a client that is not recognized. */
  readonly harness: AgentId;
  readonly harnessTitle?: string;
  readonly countedBy: 'model' | 'estimate';
  readonly totalTokens: number;
  /** What the model counted for the calling chat's first request, the person's first message included. */
  readonly firstRequestTokens?: number;
  /** The tools whose definitions are sent, and those that the model must first search for. */
  readonly toolCount: number;
  readonly deferredToolCount: number;
  readonly toolLimit: number;
  /** Whether the limit holds for this agent. */
  readonly hasToolLimit: boolean;
  /** Largest first. */
  readonly items: readonly CostItem[];
  /** What could not be counted, a sentence each. */
  readonly notCounted: readonly string[];
}

export interface CostItem {
  readonly kind: 'system prompt' | 'tools' | 'deferred tools' | 'instructions' | 'skills' | 'agents';
  readonly source: string;
  readonly count: number;
  readonly tokens: number;
  readonly turnOff: string;
}

/** A piece of a request: its text, or its size where the text is not at hand. */
type Part = Pick<CostItem, 'kind' | 'source' | 'turnOff'> & { readonly text?: string; readonly tokens?: number };

/** A chat request may offer at most this many tools. */
const TOOL_LIMIT = 128;
/** In the prompts and tool definitions that the agents send, as JSON, by o200k. */
const BYTES_PER_TOKEN = 4.6;
const MAX_NAMED = 8;

export async function readCost(asked: Call): Promise<Cost> {
  const { subject, asking } = asked.roster;
  const { toolView } = asked.installation;
  // Only an agent that asks has its own tools listed.
  const call = subject && !asking && !subject.isEditorNative ? asked.forAgents([subject.id]) : asked;
  const harness = subject?.id ?? 'other';
  const [manifest, { files }, session, builtIn] = await Promise.all([
    call.manifest(),
    call.customizations(),
    call.session(),
    call.builtInTools(),
  ]);
  const { request = {} } = session;
  const offered = entriesOf(manifest, 'tool').filter(
    (tool) => tool.offered === true && tool.harnesses[harness] !== false,
  );
  const sent = offered.filter((tool) => !isDeferred(tool, builtIn, subject));
  const tools = offered.flatMap((tool) =>
    sent.includes(tool) ? definitionPart(tool, builtIn, session, subject) : deferredPart(tool, subject),
  );
  const loaded = files.filter((file): file is CheckedFile => file.kind !== 'server' && file.loads[harness] === true);
  const parts = [
    ...tools,
    ...ownInstructions(call),
    ...loaded.flatMap((file) => fileParts(file, harness, call.installation.extensions)),
  ];
  const { countTokens } = asked.caller;
  const counted = await itemsOf(parts, countTokens ?? estimateTokens);
  const prompt = subject && toolView !== 'given' ? systemPromptItem(subject, parts, request) : [];
  const unseenServers = entriesOf(manifest, 'server')
    .filter(
      ({ state, harnesses, tools: known }) => state === 'on' && harnesses[harness] !== false && known.length === 0,
    )
    .map(({ name }) => oneLine(name, 40));
  const rest = otherToolsItem(counted, request, unseenServers, subject);
  const items = [...counted, ...prompt, ...rest];
  const lacksOwnTools =
    toolView === 'unseen' && !counted.some(({ kind, source }) => kind === 'tools' && source === subject?.title);
  return {
    harness,
    harnessTitle: toolView === 'given' ? undefined : subject?.title,
    countedBy: countTokens ? 'model' : 'estimate',
    totalTokens: items.reduce((sum, { tokens }) => sum + tokens, 0),
    firstRequestTokens: request.firstTokens,
    toolCount: request.tools?.count ?? sent.length,
    deferredToolCount: offered.length - sent.length,
    toolLimit: TOOL_LIMIT,
    hasToolLimit: subject?.isEditorNative === true || toolView === 'given',
    items: items.sort((a, b) => b.tokens - a.tokens),
    notCounted: compact(
      'The conversation is not counted.',
      prompt.length === 0 && 'Nor is the harness’s own system prompt.',
      lacksOwnTools && 'The definitions of the harness’s own tools cannot be seen from here.',
      !request.tools && unseenServers.length > 0 && unseenNote(unseenServers, subject),
      prompt.length > 0 &&
        !request.promptBytes &&
        'The system prompt’s size is a typical one: it varies with the model and the mode.',
      !request.tools &&
        !session.loaded?.tools &&
        'All tools on offer are counted: which of them a chat’s mode, flags or tool picker leaves out is not exposed.',
      !subject &&
        'This client is not recognized, so the instructions, skills and servers that it loads are not counted.',
    ),
  };
}

/** One item for each kind and source. */
function itemsOf(parts: readonly Part[], count: NonNullable<Caller['countTokens']>): Promise<CostItem[]> {
  const groups = new Map<string, [Part, ...Part[]]>();
  for (const part of parts) {
    const key = `${part.kind}:${part.source}`;
    if (!groups.get(key)?.push(part)) groups.set(key, [part]);
  }
  return Promise.all(
    [...groups.values()].map(async (group) => {
      const [{ kind, source, turnOff }] = group;
      const text = group.flatMap((part) => part.text ?? []).join('\n');
      const measured = group.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
      return {
        kind,
        source,
        turnOff,
        count: group.length,
        tokens: Math.round(measured) + (text ? await count(text) : 0),
      };
    }),
  );
}

/** The recorded prompt holds the instructions and lists too, which have items of their own. */
function systemPromptItem(agent: Agent, parts: readonly Part[], { promptBytes }: RequestSize): CostItem[] {
  const itemized = parts.flatMap(({ kind, text }) => (kind !== 'tools' && text) || []).join('\n');
  const ownBytes = promptBytes && Math.max(0, promptBytes - Buffer.byteLength(JSON.stringify(itemized)));
  const tokens = ownBytes === undefined ? agent.promptTokens : Math.round(ownBytes / BYTES_PER_TOKEN);
  if (!tokens) return [];
  return [{ kind: 'system prompt', source: agent.title, count: 1, tokens, turnOff: 'It comes with the agent.' }];
}

/** What the record's total for all tools holds beyond those that were counted. */
function otherToolsItem(
  counted: readonly CostItem[],
  { tools: all }: RequestSize,
  servers: readonly string[],
  agent: Agent | undefined,
): CostItem[] {
  if (!all) return [];
  const known = counted.filter(({ kind }) => kind === 'tools');
  const count = known.reduce((left, item) => left - item.count, all.count);
  const tokens = known.reduce((left, item) => left - item.tokens, all.tokens);
  if (count <= 0 || tokens <= 0) return [];
  const source = compact(servers.length > 0 && listed(servers, MAX_NAMED), 'whatever else this chat adds').join(
    ', with ',
  );
  return [{ kind: 'tools', source, count, tokens, turnOff: howToDrop('server', agent) }];
}

function unseenNote(servers: readonly string[], agent: Agent | undefined): string {
  const names = listed(servers, MAX_NAMED);
  return agent?.mcp?.deferredToolsShow
    ? `These MCP servers are left out, and cost little while their tools are deferred: ${names}.`
    : `These MCP servers are left out, since only a running server tells its tools and instructions: ${names}.`;
}

/** The chat's record tells whether a tool is deferred, and otherwise the agent's habit does. */
function isDeferred(tool: ToolEntry, builtIn: readonly BuiltInTool[], agent: Agent | undefined): boolean {
  if (tool.isDeferred !== undefined) return tool.isDeferred;
  if (tool.source.type === 'agent') return rowOf(tool, builtIn)?.isDeferred ?? false;
  const isAlwaysLoaded = tool.name === ALWAYS_LOADED && agent?.mcp?.alwaysLoadMeta !== undefined;
  return agent?.mcp?.deferredToolsShow !== undefined && !isAlwaysLoaded;
}

function rowOf({ name }: ToolEntry, builtIn: readonly BuiltInTool[]): BuiltInTool | undefined {
  return builtIn.find((row) => row.name === name || row.windowsName === name);
}

/** By the size in the chat's record, else by its schema or the agent's table. Nothing where none of them has it. */
function definitionPart(
  tool: ToolEntry,
  builtIn: readonly BuiltInTool[],
  { loaded }: Session,
  agent: Agent | undefined,
): Part[] {
  const { source, name, modelName = name } = tool;
  const part = { kind: 'tools' as const, source: source.name, turnOff: howToDrop(source.type, agent) };
  const recorded = loaded?.tools?.find((each) => each.name === modelName);
  if (recorded?.bytes) return [{ ...part, tokens: recorded.bytes / BYTES_PER_TOKEN }];
  if (source.type !== 'agent') return recorded && !tool.inputSchema ? [] : [{ ...part, text: toolText(tool) }];
  const tokens = rowOf(tool, builtIn)?.tokens;
  return tokens ? [{ ...part, tokens }] : [];
}

function deferredPart({ source, name, modelName = name }: ToolEntry, agent: Agent | undefined): Part {
  const text = agent?.mcp?.deferredToolsShow === 'names' ? modelName : undefined;
  return { kind: 'deferred tools', source: source.name, turnOff: howToDrop(source.type, agent), text };
}

function howToDrop(type: Source['type'], agent: Agent | undefined): string {
  if (type === 'agent') return 'They come with the agent.';
  if (agent?.commands) return `To see the servers and turn one off, type ${agent.commands.listServers}.`;
  if (type === 'server') return 'Disable the server, or untick its tools in Configure Tools.';
  return 'Untick unused ones in Configure Tools.';
}

/** This product's own instructions, as far as the agent passes a server's on. */
function ownInstructions(call: Call): Part[] {
  const { installation, roster } = call;
  const shown = roster.asking?.mcp?.instructionsShow;
  const prompt = installation.toolView === 'unseen' && roster.asking && shown !== 'nothing' && serverPrompt(call);
  if (!prompt) return [];
  const turnOff = `The setting ${SETTINGS_PREFIX}.prompt.enabled turns it off.`;
  return [{ kind: 'instructions', source: SERVER_NAME, turnOff, text: shown === 'first line' ? WHEN_TO_CALL : prompt }];
}

/** A tool's definition in a chat completions request. */
function toolText({ name, description, inputSchema }: ToolEntry): string {
  return JSON.stringify({ type: 'function', function: { name, description, parameters: inputSchema } });
}

function fileParts(file: CheckedFile, harness: AgentId, extensions: readonly Extension[]): Part[] {
  const { kind, scope, provider, path, delivery, promptText } = file;
  const text = promptText[harness];
  if (!text) return [];
  if (delivery[harness] === 'always' && !provider) {
    return [{ kind: 'instructions', source: path, turnOff: 'Shorten it, or move parts into a skill.', text }];
  }
  const extension = extensions.find(({ id }) => scope === 'extension' && id === provider);
  const advice = provider
    ? `To drop them, disable the ${scope}.`
    : 'Remove unused ones, or shorten their descriptions.';
  return [
    {
      kind: kind === 'skill' || kind === 'agent' ? `${kind}s` : 'instructions',
      source: extension?.name ?? provider ?? scope,
      turnOff:
        scope === 'agent' || extension?.builtin ? `They come with the ${extension ? 'editor' : 'agent'}.` : advice,
      text,
    },
  ];
}
