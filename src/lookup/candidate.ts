import type { Roster } from '../agents/roster';
import type { ProvidedCapability } from '../capabilities/vocabulary';
import { releasedToolName } from '../compatibility';
import type { ByAgent, Loads } from '../loading/customizations';
import { typedAs } from '../loading/names';
import type { Entry, Kind, Source } from '../manifest/manifest';
import { oneLine } from '../text/markdown';
import { conditionInWords } from '../workbench/conditions';
import { bindingsOf, keyLabel } from '../workbench/keys';
import { settingValue } from '../workbench/setting-value';
import type { Workbench } from '../workbench/workbench';
import type { Fit, Via } from './decide';
import type { Findable } from './listings';
import type { ItemRoute } from './routes/collect';

/** One answer to a need, in brief. */
export interface Candidate {
  readonly name: string;
  readonly kind: Kind;
  readonly description: string;
  readonly score: number;
  /** `off` includes a server that has not started, and what the calling harness does not get. */
  readonly state: 'on' | 'off' | 'not installed';
  readonly source: Source | { readonly type: 'catalog'; readonly name: string };
  readonly reason?: string;
  readonly fix?: string;
  readonly harnesses?: Loads;
  readonly capabilities?: readonly ProvidedCapability[];
  /** The names that agents give an editor's tool, where they differ from `name`. */
  readonly namesByAgent?: ByAgent<string>;
  /** False for a skill or agent that only the person can start. */
  readonly modelInvocable?: boolean;
  /** False for a custom agent that the person cannot pick. */
  readonly userInvocable?: boolean;
  /** What the person types to start a skill or prompt. */
  readonly slashCommand?: string;
  /** Who acts, and how well it fits. Both are absent for a near miss. */
  readonly route?: Via;
  readonly fit?: Fit;
  /** Why it cannot be promised to work, and a condition of its working that cannot be checked. */
  readonly doubt?: string;
  readonly caveat?: string;
  /** True when a person asks, who may use any of the agents in `harnesses`. */
  readonly isForPerson?: true;
  /** For a program or script: the line to run, the workspace folder to run it in, and what a script consists of. */
  readonly command?: string;
  readonly folder?: string;
  readonly body?: string;
  /** A command's key, and when it works, in plain words. */
  readonly key?: string;
  readonly keyWhen?: string;
  /** A setting's value, masked if it may be secret. */
  readonly value?: unknown;
  /** What the person would run to install it, in order. */
  readonly install?: readonly string[];
  readonly file?: string;
  readonly line?: number;
}

export const MAX_BRIEF_LENGTH = 200;
const EDITOR: Source = { type: 'editor', name: 'Editor' };

/** A route, or a near miss with what stands in its way. */
export type Scored = Pick<ItemRoute, 'item' | 'score' | 'obstacle'> & Partial<ItemRoute>;

export function candidateOf(
  { item, score, obstacle, via, fit, doubt }: Scored,
  workbench: Workbench | undefined,
  roster: Roster,
): Candidate {
  const brief = (name: string, description: string) => ({
    ...briefOf(item.kind, name, description, score),
    route: fit && via,
    fit,
    doubt,
  });
  if (item.kind === 'command') {
    const binding = workbench && bindingsOf(workbench, item.id).find(({ args }) => args === undefined);
    const keys = binding && { key: keyLabel(binding.key), keyWhen: binding.when && conditionInWords(binding.when) };
    return { ...brief(item.id, item.title), state: 'on', source: EDITOR, ...keys };
  }
  if (item.kind === 'setting') {
    const value = workbench && settingValue(item, workbench.inspect(item.id)).value;
    const description = item.deprecation ? `Deprecated: ${item.deprecation}` : item.description;
    return { ...brief(item.id, description), state: 'on', source: EDITOR, value };
  }
  const { description, source, harnesses, capabilities, caveat, file, line } = item;
  const names = toolNames(item, roster);
  return {
    ...brief(offeredName(item, roster), (item.kind === 'tool' && item.summary) || description),
    state: obstacle ? 'off' : 'on',
    ...obstacle,
    source,
    harnesses,
    capabilities,
    caveat,
    ...names,
    isForPerson: !roster.asking || undefined,
    userInvocable: item.kind === 'agent' ? item.userInvocable : undefined,
    modelInvocable: item.kind === 'skill' || item.kind === 'agent' ? item.modelInvocable : undefined,
    ...((item.kind === 'program' || item.kind === 'script') && { command: item.command, folder: item.folder }),
    slashCommand: slashCommandOf(item, roster),
    body: item.kind === 'script' ? item.body : undefined,
    file,
    line,
  };
}

export function slashCommandOf(entry: Entry, { subject }: Roster): string | undefined {
  const isTyped = (entry.kind === 'skill' || entry.kind === 'prompt') && entry.userInvocable;
  return isTyped ? typedAs(entry.slashNames[subject?.id ?? ''] ?? entry.name) : undefined;
}

/** The name that the asking agent's model knows an entry by. */
export function offeredName(entry: Entry, roster: Roster): string {
  if (entry.kind !== 'tool') return entry.name;
  const { asking } = roster;
  return (
    (asking && !asking.isEditorNative ? toolNames(entry, roster).namesByAgent?.[asking.id] : entry.modelName) ??
    entry.name
  );
}

export function briefOf(
  kind: Kind,
  name: string,
  description: string,
  score: number,
): Pick<Candidate, 'name' | 'kind' | 'description' | 'score'> {
  return {
    name,
    kind,
    description: oneLine(description.slice(0, 2 * MAX_BRIEF_LENGTH), MAX_BRIEF_LENGTH),
    score: Math.round(score * 1000) / 1000,
  };
}

/** The other names under which agents get one of the editor's tools. */
export function toolNames(item: Findable, { reported }: Roster): Pick<Candidate, 'namesByAgent'> {
  if (item.kind !== 'tool' || item.source.type === 'server' || item.source.type === 'agent') return {};
  const names = reported.flatMap(({ id, editor }) => {
    const name = item.harnesses[id] ? editor?.toolName?.(item) : undefined;
    return name && name !== item.name ? [[id, name] as const] : [];
  });
  const namesByAgent = Object.fromEntries(names);
  return names.length > 0 ? { namesByAgent, ...releasedToolName(namesByAgent) } : {};
}

/** The best matches, with room kept for the agent's own means among the thousands of commands and settings. */
export function shortlist(matches: readonly Scored[], limit: number): Scored[] {
  const share = Math.max(2, Math.floor(limit * 0.4));
  const varied: Scored[] = [];
  for (const match of matches) {
    const { item } = match;
    const kin = varied.flatMap((other) => ('id' in other.item && other.item.kind === item.kind ? other.item.id : []));
    if (!('id' in item) || (kin.length < share && !kin.some((id) => isVariant(item.id, id)))) varied.push(match);
  }
  return [...new Set([...varied, ...matches])].slice(0, limit);
}

/** `editor.formatOnSaveMode` and `notebook.formatOnSave` add little to a list that has `editor.formatOnSave`. */
function isVariant(id: string, of: string): boolean {
  const leaf = of.slice(of.lastIndexOf('.') + 1);
  return id.startsWith(of) || (/[A-Z]/.test(leaf) && id.endsWith(`.${leaf}`));
}
