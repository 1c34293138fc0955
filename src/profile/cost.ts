import type { Agent } from '../agents/agent';
import type { Roster } from '../agents/roster';
import type { Call } from '../call/call';
import type { Extension } from '../installation/installation';
import { SETTINGS_PREFIX } from '../installation/settings';
import type { AgentId, CheckedFile } from '../loading/customizations';
import { entriesOf, type Source, type ToolEntry } from '../manifest/manifest';
import { estimateTokens } from '../text/tokens';
import { ALWAYS_LOADED, SERVER_NAME, serverPrompt, WHEN_TO_CALL } from './prompt';

/** What every request carries before the person has said a word. */
export interface Cost {
  /** An agent's id, or `other` for a client that is not recognized. */
  readonly harness: AgentId;
  readonly countedBy: 'model' | 'estimate';
  readonly totalTokens: number;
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
  readonly kind: 'tools' | 'deferred tools' | 'instructions' | 'skills' | 'agents';
  readonly source: string;
  readonly count: number;
  readonly tokens: number;
  readonly turnOff: string;
}

type Part = Pick<CostItem, 'kind' | 'source' | 'turnOff'> & { readonly text: string };

/** A chat request may offer at most this many tools. */
const TOOL_LIMIT = 128;

export async function readCost(call: Call): Promise<Cost> {
  const { subject } = call.roster;
  const harness = subject?.id ?? 'other';
  const [manifest, { files }] = await Promise.all([call.manifest(), call.customizations()]);
  const offered = entriesOf(manifest, 'tool')
    .filter((tool) => tool.offered === true && tool.harnesses[harness] !== false)
    // An agent's own tool with a caveat is offered only now and then.
    .filter(({ source, caveat }) => source.type !== 'agent' || !caveat);
  const sent = offered.filter((tool) => !isDeferred(tool, subject));
  const builtIn = sent.filter(({ source }) => source.type === 'agent');
  // A tool that only the chat's record names has no definition here.
  const undefinedTools = sent.filter(
    (tool) => tool.source.type === 'agent' || (tool.isDeferred === false && !tool.inputSchema),
  );
  const tools = offered.filter((tool) => !undefinedTools.includes(tool)).map((tool) => toolPart(tool, subject));
  const loaded = files.filter((file): file is CheckedFile => file.kind !== 'server' && file.loads[harness] === true);
  const parts = [
    ...tools,
    ...ownInstructions(call),
    ...loaded.flatMap((file) => fileParts(file, harness, call.installation.extensions)),
  ];

  const groups = new Map<string, Omit<Part, 'text'> & { texts: string[] }>();
  for (const { text, ...group } of parts) {
    const key = `${group.kind}:${group.source}`;
    if (!groups.get(key)?.texts.push(text)) groups.set(key, { ...group, texts: [text] });
  }
  const { countTokens } = call.caller;
  const counted = await Promise.all(
    [...groups.values()].map(async ({ texts, ...group }) => ({
      ...group,
      count: texts.length,
      tokens: await (countTokens ?? estimateTokens)(texts.filter(Boolean).join('\n')),
    })),
  );
  const measured = builtInItems(call.roster, builtIn);
  const items = [...counted, ...measured];
  const seesAllTools = call.installation.toolView === 'given' || subject?.isEditorNative;
  return {
    harness,
    countedBy: countTokens ? 'model' : 'estimate',
    totalTokens: items.reduce((sum, { tokens }) => sum + tokens, 0),
    toolCount: sent.length,
    deferredToolCount: offered.length - sent.length,
    toolLimit: TOOL_LIMIT,
    hasToolLimit: subject?.isEditorNative === true || call.installation.toolView === 'given',
    items: items.sort((a, b) => b.tokens - a.tokens),
    notCounted: [
      'The harness’s own system prompt and skills, and the conversation, are not counted.',
      seesAllTools
        ? 'All tools on offer are counted: which of them this chat’s mode, model or tool picker leaves out is not exposed.'
        : `The definitions ${measured.length > 0 ? '' : 'of the harness’s own tools and '}of other servers’ tools, and those servers’ instructions, cannot be seen from here.`,
      ...(subject
        ? []
        : ['This client is not recognized, so the instructions and skills that it loads are not counted.']),
    ],
  };
}

/** The agent's own tools have only summaries here, so they are counted as a whole where that was measured. */
function builtInItems({ asking }: Roster, builtIn: readonly ToolEntry[]): CostItem[] {
  const tokens = asking?.tools?.tokens;
  if (!tokens || builtIn.length === 0) return [];
  return [{ kind: 'tools', source: asking.title, count: builtIn.length, tokens, turnOff: 'They come with the agent.' }];
}

/** The chat's record tells whether a tool is deferred, and otherwise the agent's habit does. */
function isDeferred(tool: ToolEntry, agent: Agent | undefined): boolean {
  if (tool.isDeferred !== undefined) return tool.isDeferred;
  if (tool.source.type === 'agent')
    return agent?.tools?.builtIn.some((each) => each.name === tool.name && each.isDeferred) ?? false;
  const isAlwaysLoaded = tool.name === ALWAYS_LOADED && agent?.mcp?.alwaysLoadMeta !== undefined;
  return agent?.mcp?.deferredToolsShow !== undefined && !isAlwaysLoaded;
}

function toolPart(tool: ToolEntry, agent: Agent | undefined): Part {
  const { source, name, modelName = name } = tool;
  const part = { source: source.name, turnOff: howToDrop(source, agent) };
  if (!isDeferred(tool, agent)) return { ...part, kind: 'tools', text: toolText(tool) };
  return { ...part, kind: 'deferred tools', text: agent?.mcp?.deferredToolsShow === 'names' ? modelName : '' };
}

function howToDrop({ type }: Source, agent: Agent | undefined): string {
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
      turnOff: extension?.builtin ? 'They come with the editor.' : advice,
      text,
    },
  ];
}
