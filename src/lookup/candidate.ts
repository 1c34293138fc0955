import type { Roster } from '../agents/roster';
import type { ProvidedCapability } from '../capabilities/vocabulary';
import { releasedToolName } from '../compatibility';
import type { ByAgent, Loads } from '../loading/customizations';
import type { Kind, Source } from '../manifest/manifest';
import { oneLine } from '../text/markdown';
import { keyOf } from '../workbench/keys';
import { settingValue } from '../workbench/setting-value';
import type { Workbench } from '../workbench/workbench';
import type { Findable } from './listings';
import { obstacleOf } from './obstacle';
import type { Scored } from './verdict';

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
  /** A command's key. */
  readonly key?: string;
  /** A setting's value, masked if it may be secret. */
  readonly value?: unknown;
  /** What the person would run to install it, in order. */
  readonly install?: readonly string[];
  readonly file?: string;
  readonly line?: number;
}

export const MAX_BRIEF_LENGTH = 200;
const EDITOR: Source = { type: 'editor', name: 'Editor' };

export function candidateOf({ item, score }: Scored, workbench: Workbench | undefined, roster: Roster): Candidate {
  const brief = (name: string, description: string) => briefOf(item.kind, name, description, score);
  if (item.kind === 'command') {
    return { ...brief(item.id, item.title), state: 'on', source: EDITOR, key: workbench && keyOf(workbench, item.id) };
  }
  if (item.kind === 'setting') {
    const value = workbench && settingValue(item, workbench.inspect(item.id)).value;
    const description = item.deprecation ? `Deprecated: ${item.deprecation}` : item.description;
    return { ...brief(item.id, description), state: 'on', source: EDITOR, value };
  }
  const { name, description, source, harnesses, capabilities, file, line } = item;
  const obstacle = obstacleOf(item, roster);
  const state = obstacle ? 'off' : 'on';
  const use = {
    ...toolNames(item, roster),
    modelInvocable: item.kind === 'skill' || item.kind === 'agent' ? item.modelInvocable : undefined,
  };
  return { ...brief(name, description), state, ...obstacle, source, harnesses, capabilities, ...use, file, line };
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
  if (item.kind !== 'tool' || item.source.type === 'server') return {};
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
  const floor = (matches[0]?.score ?? 0) / 2;
  const varied: Scored[] = [];
  for (const match of matches.filter(({ score }) => score >= floor)) {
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
