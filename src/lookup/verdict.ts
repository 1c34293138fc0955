import type { Roster } from '../agents/roster';
import { capabilitiesOfProducts } from '../capabilities/infer';
import type { Entry } from '../manifest/manifest';
import { isForProducts, isOnPoint, isPlausible, isSure, leads } from './fit';
import { isInPalette, type Findable } from './listings';
import type { Match } from './match';
import { obstacleOf } from './obstacle';

export type Verdict = 'have' | 'maybe' | 'blocked' | 'installable' | 'none';

export interface Question {
  readonly need: string;
  /** Whether the need asks for a capability, and nothing provides it. */
  readonly isGap: boolean;
  /** A tool that runs shell commands, where a command-line program could fill the gap. */
  readonly shell?: Entry;
  readonly roster: Roster;
}

export type Scored = Pick<Match<Findable>, 'item' | 'score'>;

export interface Judgement {
  readonly verdict: Exclude<Verdict, 'installable'>;
  /** The matches again, led by the one that the verdict is about. */
  readonly matches: readonly Scored[];
  /** Whether the first fits so well that catalogs have nothing to add. */
  readonly isClose: boolean;
}

/** Judges what is installed. */
export function judge({ need, isGap, shell, roster }: Question, matches: readonly Match<Findable>[]): Judgement {
  const ledBy = ({ item }: { item: Findable }): Scored[] => [
    { item, score: matches[0]?.score ?? 0 },
    ...matches.filter((match) => match.item !== item),
  ];
  const isBlocked = ({ item }: Match<Findable>): boolean => obstacleOf(item, roster) !== undefined;
  const [first] = matches;

  if (first && isSure(first) && isForProducts(need, textOf(first.item)) && !isBlocked(first)) {
    const rival = matches.find(({ item }) => item !== first.item && item.kind === first.item.kind);
    return { verdict: leads(first, rival) && isAtHand(first.item) ? 'have' : 'maybe', matches, isClose: true };
  }
  const blocked = matches
    .filter((match) => match === first || (isGap && match.isCapable))
    .find((match) => isBlocked(match) && (isOnPoint(need, match, textOf) || isServerFor(need, match.item)));
  // A tool that works beats a server that has yet to start.
  const working = matches.find(
    (match) =>
      match.isCapable && match.item.kind === 'tool' && !isBlocked(match) && isForProducts(need, textOf(match.item)),
  );
  if (working && blocked?.item.kind === 'server' && blocked.item.state === 'on')
    return { verdict: 'maybe', matches: ledBy(working), isClose: true };
  if (blocked && !isReplaced(blocked.item, roster))
    return { verdict: 'blocked', matches: ledBy(blocked), isClose: true };
  if (shell) return { verdict: 'maybe', matches: ledBy({ item: shell }), isClose: false };
  // Something always shares a few words with a need, which does not fill a known gap.
  const isWorthReading = first && isPlausible(first) && (!isGap || isOnPoint(need, first, textOf));
  return { verdict: isWorthReading ? 'maybe' : 'none', matches, isClose: false };
}

/** Nothing is known of a server's tools before it starts, so a need that names its subject is taken to be for it. */
function isServerFor(need: string, item: Findable): boolean {
  if (item.kind !== 'server' || !isForProducts(need, textOf(item))) return false;
  return capabilitiesOfProducts(need).some((subject) => item.capabilities.some(({ id }) => id === subject));
}

/** A tool that the picker does not list, or a command that the palette does not, may be for internal use. */
function isAtHand(item: Findable): boolean {
  if (item.kind === 'command') return isInPalette(item);
  return item.kind !== 'tool' || item.offered === true;
}

/** Any agent but the editor's own has tools of its own in place of the editor's, and they cannot be seen. */
function isReplaced(item: Findable, { asking }: Roster): boolean {
  return (
    asking !== undefined &&
    !asking.isEditorNative &&
    item.kind === 'tool' &&
    item.state === 'on' &&
    item.source.type !== 'server'
  );
}

function textOf(item: Findable): string {
  if (item.kind === 'command') return `${item.id} ${item.title}`;
  if (item.kind === 'setting') return `${item.id} ${item.description}`;
  return `${item.name} ${item.source.name} ${item.description}`;
}
