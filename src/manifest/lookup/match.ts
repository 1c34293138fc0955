import type { Need } from './need';
import type { Listing } from './profile';
import type { Action } from './thesaurus';

export interface Match<Item> {
  readonly item: Item;
  readonly score: number;
  /** The share of the need, by the rarity of its words, that the listing speaks of. */
  readonly coverage: number;
  /** The same, of its name and the opening of its description alone. */
  readonly headCoverage: number;
  /** The share of the listing's name that the need speaks of. */
  readonly nameCoverage: number;
  /**
   * How much of the need its name and opening hold, over the cube root of the need's size. A share would fail wordy
   * requests, and a sum would pass them all.
   */
  readonly strength: number;
  /** Whether it has a capability that the need asks for. */
  readonly isCapable: boolean;
  readonly isTerse: boolean;
  /** Whether it does something else than the need asks, such as deleting for listing. */
  readonly doesOtherwise: boolean;
}

/** What the closer look knows of a listing. */
export interface Details {
  readonly names: readonly (readonly string[])[];
  readonly nameTerms: ReadonlySet<string>;
  /** The terms of its names and opening. */
  readonly head: ReadonlySet<string>;
  readonly all: ReadonlySet<string>;
  readonly pairs: ReadonlySet<string>;
  readonly mainActions: readonly Action[];
  readonly allActions: readonly Action[];
}

/** How much terms weigh in one collection. */
export interface Scales {
  readonly rarity: (term: string) => number;
  /** Whether a name can have it without the need saying so, as `showPreview` has "show". */
  readonly isImplied: (term: string) => boolean;
}

/** Every tool gets or creates something: what tells them apart is the object. */
const VERB_WEIGHT = 0.3;
const IMPLIED_WEIGHT = 0.15;
/** Hundreds of commands have "chat" in their name, and a request for one of them still turns on that word. */
const COMMON_WEIGHT = 0.3;
const PAIR_WEIGHT = 0.5;
const NAME_BONUS = 0.4;
const CAPABILITY_BONUS = 0.4;
/** In concepts. */
const SHORT_NEED = 3;
const OTHER_ACTION_SCALE = 0.7;
/** For a terse listing: what a word counts for by where it stands, since repeats mean nothing in so few words. */
const TERSE_WEIGHTS = { name: 0.5, head: 0.9, anywhere: 0.5 };

/** How far a capability that both have speaks for a listing, up to 1. It says much of a short need and little of a long one. */
export function capabilityFit({ capabilities }: Listing<unknown>, need: Need): number {
  const isShared = need.capabilities.some((capability) => capabilities.includes(capability));
  return isShared ? Math.min(1, SHORT_NEED / need.concepts.length) ** 2 : 0;
}

/** Looks closely at a listing that the first pass gave `wordScore`. */
export function matchOf<Item>(
  need: Need,
  listing: Listing<Item>,
  details: Details,
  wordScore: number,
  given: Scales,
): Match<Item> {
  const { item, prior, isTerse = false, isPassive } = listing;
  const scales = isTerse
    ? { ...given, rarity: (term: string) => COMMON_WEIGHT + (1 - COMMON_WEIGHT) * given.rarity(term) }
    : given;
  const size = held(need, undefined, scales) || 1;
  const [inName, inHead, anywhere] = [details.nameTerms, details.head, details.all].map((terms) =>
    held(need, terms, scales),
  ) as [number, number, number];
  const nameCoverage = Math.max(0, ...details.names.map((name) => askedShare(need, name, isTerse, scales)));
  const coverage = anywhere / size;
  const pairs = sum(need.pairs, (pair) =>
    details.pairs.has(pair) ? Math.min(...pair.split(' ').map(scales.rarity)) : 0,
  );
  const { mainActions, allActions } = details;
  const doesOtherwise =
    !isPassive &&
    need.actions.length > 0 &&
    mainActions.length > 0 &&
    !need.actions.some((action) => allActions.includes(action));
  const capable = capabilityFit(listing, need);

  const terseScore = TERSE_WEIGHTS.name * inName + TERSE_WEIGHTS.head * inHead + TERSE_WEIGHTS.anywhere * anywhere;
  const words = (isTerse ? terseScore : wordScore) + PAIR_WEIGHT * pairs;
  const wholeness = isTerse ? (0.2 + 1.2 * nameCoverage) * (0.8 + 0.2 * coverage) : 1 + NAME_BONUS * nameCoverage;
  const score = words * wholeness * prior * (1 + CAPABILITY_BONUS * capable) * (doesOtherwise ? OTHER_ACTION_SCALE : 1);
  const strength = inHead / Math.cbrt(size);
  return {
    item,
    score,
    coverage,
    headCoverage: inHead / size,
    nameCoverage,
    strength,
    isCapable: capable > 0,
    isTerse,
    doesOtherwise,
  };
}

/** The weight of the need's concepts that these terms express; with no terms, of them all. */
function held({ concepts }: Need, terms: ReadonlySet<string> | undefined, { rarity }: Scales): number {
  return sum(concepts, ({ term, weight, isVerb, forms }) => {
    let fidelity = terms ? 0 : 1;
    for (const [form, each] of forms) if (each > fidelity && terms?.has(form)) fidelity = each;
    return fidelity * weight * rarity(term) * (isVerb ? VERB_WEIGHT : 1);
  });
}

function askedShare(
  { concepts }: Need,
  name: readonly string[],
  isTerse: boolean,
  { rarity, isImplied }: Scales,
): number {
  const asked = (term: string): number =>
    concepts.reduce((most, { forms, weight }) => Math.max(most, (forms.get(term) ?? 0) * Math.min(1, 2 * weight)), 0);
  const weightOf = (term: string): number =>
    rarity(term) * (isTerse && isImplied(term) && !asked(term) ? IMPLIED_WEIGHT : 1);
  return sum(name, (term) => asked(term) * weightOf(term)) / (sum(name, weightOf) || 1);
}

function sum<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}
