import type { Call } from '../call/call';
import type { Extension } from '../installation/installation';
import type { AgentId, CheckedFile } from '../loading/customizations';
import { entriesOf, type Manifest, type Source, type ToolEntry } from '../manifest/manifest';
import { estimateTokens } from '../text/tokens';

/** What every request carries before the person has said a word. */
export interface Cost {
  /** An agent's id, or `other` for a client that is not recognized. */
  readonly harness: AgentId;
  readonly countedBy: 'model' | 'estimate';
  readonly totalTokens: number;
  readonly toolCount: number;
  readonly toolLimit: number;
  /** Largest first. */
  readonly items: readonly CostItem[];
  /** What could not be counted, a sentence each. */
  readonly notCounted: readonly string[];
}

export interface CostItem {
  readonly kind: 'tools' | 'instructions' | 'skills' | 'agents';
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
  const tools = toolParts(manifest, harness);
  const loaded = files.filter((file): file is CheckedFile => file.kind !== 'server' && file.loads[harness] === true);
  const parts = [...tools, ...loaded.flatMap((file) => fileParts(file, harness, call.installation.extensions))];

  const groups = new Map<string, Omit<Part, 'text'> & { texts: string[] }>();
  for (const { text, ...group } of parts) {
    const key = `${group.kind}:${group.source}`;
    if (!groups.get(key)?.texts.push(text)) groups.set(key, { ...group, texts: [text] });
  }
  const { countTokens } = call.caller;
  const items = await Promise.all(
    [...groups.values()].map(async ({ texts, ...group }) => ({
      ...group,
      count: texts.length,
      tokens: await (countTokens ?? estimateTokens)(texts.join('\n')),
    })),
  );
  const seesAllTools = call.installation.toolView === 'given' || subject?.isEditorNative;
  return {
    harness,
    countedBy: countTokens ? 'model' : 'estimate',
    totalTokens: items.reduce((sum, { tokens }) => sum + tokens, 0),
    toolCount: tools.length,
    toolLimit: TOOL_LIMIT,
    items: items.sort((a, b) => b.tokens - a.tokens),
    notCounted: [
      'The harness’s own system prompt and the conversation are not counted.',
      seesAllTools
        ? 'All tools on offer are counted: which of them this chat’s mode, model or tool picker leaves out is not exposed.'
        : 'The harness’s own tools, and servers that only it has started, cannot be seen from here.',
      ...(subject
        ? []
        : ['This client is not recognized, so the instructions and skills that it loads are not counted.']),
    ],
  };
}

function toolParts(manifest: Manifest, harness: AgentId): Part[] {
  return entriesOf(manifest, 'tool')
    .filter(({ offered, harnesses }) => offered === true && harnesses[harness] !== false)
    .map((tool) => ({
      kind: 'tools',
      source: tool.source.name,
      turnOff: howToDrop(tool.source),
      text: toolText(tool),
    }));
}

function howToDrop({ type }: Source): string {
  if (type === 'server') return 'Disable the server, or untick its tools in Configure Tools.';
  return 'Untick unused ones in Configure Tools.';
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
