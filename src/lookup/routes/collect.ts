import type { Roster } from '../../agents/roster';
import { BEYOND_A_SHELL } from '../../capabilities/vocabulary';
import type { Truth } from '../../installation/when';
import { entriesOf, type Kind, type Manifest, type ServerEntry } from '../../manifest/manifest';
import type { Shell } from '../../shell/shell';
import type { CommandInfo, Workbench } from '../../workbench/workbench';
import { FITS, isCertain, type Fit, type Route, type Via } from '../decide';
import { findableKey, type Findable } from '../listings';
import { hasWorkingNamesake, obstacleOf } from '../obstacle';
import { hasUnwanted, type Phrasing } from '../phrasing';
import type { Match } from '../ranker/match';
import type { ToolLimit } from './chat-limits';
import { shellFits } from './shell-routes';
import { declaredFit, isProjectsOwn, wordFits } from './word-fits';

export interface ItemRoute extends Route {
  readonly item: Findable;
}

/** All that decides which routes there are. */
export interface Surroundings {
  readonly manifest: Manifest;
  readonly roster: Roster;
  readonly workbench?: Workbench;
  readonly limit: ToolLimit;
  /** Whether the person can run a command. */
  readonly reach: (command: CommandInfo) => Truth;
  /** Absent where the caller has no terminal. */
  readonly terminal?: Pick<Route, 'obstacle' | 'doubt'> & { readonly shell: Shell };
}

/** Every way in which the need could be met, each with what stands in its way. */
export function collectRoutes(
  phrasing: Phrasing,
  kind: Kind | undefined,
  matches: readonly Match<Findable>[],
  surroundings: Surroundings,
): ItemRoute[] {
  const { manifest, roster, terminal } = surroundings;
  const fits = new Map<string, { item: Findable; fit: Fit }>();
  const offer = (item: Findable, best: Fit | undefined): void => {
    if (!best) return;
    const isUnwanted = item.kind === 'script' && hasUnwanted(phrasing, `${item.name} ${item.description} ${item.body}`);
    const fit = isUnwanted ? 'loose' : best;
    const key = findableKey(item);
    const isBetter = FITS.indexOf(fit) <= FITS.indexOf(fits.get(key)?.fit ?? 'loose');
    if (isBetter && isEligible(item, kind, surroundings)) fits.set(key, { item, fit });
  };
  const scope = terminal && { shell: terminal.shell, scripts: entriesOf(manifest, 'script'), agents: roster.reported };
  const inShell = scope ? shellFits(phrasing, scope) : [];
  // "List the files in the S3 bucket" is not for the tool that lists files.
  const namesProgram = inShell.some(({ isAskedFor }) => isAskedFor);
  const isPassedOver = (item: Findable): boolean => namesProgram && item.kind === 'tool' && item.isBuiltIn === true;
  for (const entry of manifest.entries) if (!isPassedOver(entry)) offer(entry, declaredFit(phrasing, entry));
  for (const { item, fit } of inShell) offer(item, fit);
  // Where the tables have found the command for a need, they have weighed its scripts better than words can.
  const isSettled = inShell.some(({ fit }) => isCertain(fit));
  const settled = new Set(isSettled ? inShell.map(({ item }) => findableKey(item)) : []);
  const hasChoreScript = inShell.some(({ fit }) => fit === 'named');
  const byWords = wordFits(phrasing, kind, matches, (item) => !obstacleOf(item, roster));
  const scores = new Map<string, number>();
  for (const [at, { item, score, sharedWords, isCapable }] of matches.entries()) {
    if (settled.has(findableKey(item)) || (hasChoreScript && item.kind === 'script' && item.chores.length > 0))
      continue;
    if (!isPassedOver(item)) offer(item, byWords[at]);
    // A shared verb alone does not tell two tools of one capability apart, so then the order of their table decides.
    if (!isCapable || sharedWords > 0) scores.set(findableKey(item), score);
  }

  // Beside what is made for just this need, a skill or script that only has its words is for something else.
  const has = (wanted: Fit): boolean => [...fits.values()].some(({ fit }) => fit === wanted);
  const isOutdone = (item: Findable): boolean => has('named') || (has('sure') && isProjectsOwn(item));
  return [...fits.values()].map(({ item, fit }) => ({
    item,
    fit: fit === 'close' && isOutdone(item) ? 'loose' : fit,
    score: scores.get(findableKey(item)) ?? 0,
    ...standingOf(item, surroundings),
  }));
}

/** Whether something can answer a need at all. A tool of the editor that the asking agent has its own for cannot. */
export function isEligible(item: Findable, kind: Kind | undefined, { manifest, roster, reach }: Surroundings): boolean {
  const { asking } = roster;
  if (hasWorkingNamesake(item, manifest, roster)) return false;
  if (item.kind === 'command') return (kind ?? item.kind) === item.kind && reach(item) !== false;
  if (item.kind === 'tool' && item.isBuiltIn) {
    if (asking && item.harnesses[asking.id] === false) return false;
    // Without its tool for reading or searching files, an agent still does that in the terminal.
    const isMissed = item.source.type === 'agent' && item.capabilities.some(({ id }) => BEYOND_A_SHELL.has(id));
    if (item.offered === false && !isMissed) return false;
  }
  // A model that asks for a tool wants any means of its own.
  const isMeans = item.kind === 'program' || item.kind === 'script' || (item.kind === 'server' && !item.started);
  if (kind === undefined) return item.kind !== 'instructions' && item.kind !== 'hook';
  return item.kind === kind || (kind === 'tool' && isMeans);
}

export function standingOf(item: Findable, surroundings: Surroundings): Pick<Route, 'via' | 'obstacle' | 'doubt'> {
  const { roster, limit, terminal } = surroundings;
  const via = viaOf(item);
  const { obstacle, doubt } = (via === 'shell' ? terminal : item.kind === 'tool' ? limit(item) : undefined) ?? {};
  const own = obstacleOf(item, roster);
  return own ? { via, obstacle: own } : { via, obstacle, doubt: doubt ?? doubtAbout(item, surroundings) };
}

function viaOf(item: Findable): Via {
  switch (item.kind) {
    case 'program':
    case 'script':
      return item.command ? 'shell' : 'person';
    case 'command':
    case 'setting':
    case 'prompt':
      return 'person';
    case 'skill':
    case 'agent':
      return item.modelInvocable ? 'direct' : 'person';
    default:
      return 'direct';
  }
}

function doubtAbout(item: Findable, { roster, reach }: Surroundings): string | undefined {
  if (item.kind === 'command') return reach(item) ? undefined : 'The Command Palette lists it only at times.';
  if (item.kind === 'server') return item.started ? undefined : unseenTools(item, roster);
  if (item.kind === 'tool' && item.offered === null) return item.caveat ?? 'No chat is known to be offered it.';
  const isUnknownThere = roster.isUnrecognized && (item.kind === 'skill' || item.kind === 'agent');
  return isUnknownThere ? 'Whether this client loads it is not known.' : undefined;
}

function unseenTools({ name }: ServerEntry, { subject }: Roster): string {
  const where = subject?.commands ? ` The person sees its state with ${subject.commands.listServers}.` : '';
  return `It is configured and sound, but its tools cannot be seen from here: look among your own for those of ${name}.${where}`;
}
