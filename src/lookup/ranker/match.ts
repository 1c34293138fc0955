import type { Listing } from './listing';
import type { Need } from './need';
import type { Verb } from './thesaurus';

export interface Match<Item> {
  readonly item: Item;
  readonly score: number;
  /** The share of the need, by the IDF of its words, that the listing speaks of. */
  readonly coverage: number;
  /** The same, of its name and the opening of its description alone. */
  readonly headCoverage: number;
  /** The share of the listing's name that the need speaks of. */
  readonly nameCoverage: number;
  /**
   * How much of the need its name and opening hold, lessened a little by the need's size. A share would fail wordy
   * requests, and a sum would pass them all.
   */
  readonly strength: number;
  /** How many of the need's words it has, other than common verbs. */
  readonly sharedWords: number;
  /** Whether it has the need's first word, or that word only asks to run it or for an action that it has. */
  readonly holdsVerb: boolean;
  /** Whether it has a capability that the need asks for. */
  readonly isCapable: boolean;
  readonly isWorkbench: boolean;
  /** Whether it does something else than the need asks, such as deleting for listing. */
  readonly doesOtherwise: boolean;
  /** Whether its name says what it acts on, and the need is about something else: `create_issue` for a repository. */
  readonly actsOnOther: boolean;
}

/** What the second pass, over the shortlist, knows of a listing. */
export interface Details {
  readonly names: readonly (readonly string[])[];
  readonly nameTerms: ReadonlySet<string>;
  /** The terms of its names and opening. */
  readonly head: ReadonlySet<string>;
  readonly all: ReadonlySet<string>;
  readonly pairs: ReadonlySet<string>;
  /** The terms after the verb in its own name. */
  readonly objects: readonly string[];
  readonly mainActions: readonly Verb[];
  readonly allActions: readonly Verb[];
}

type TermWeight = (term: string) => number;

/** Every tool gets or creates something: what tells them apart is the object. */
const VERB_WEIGHT = 0.3;
const SIZE_EFFECT = 0.2;
const PAIR_WEIGHT = 0.5;
const NAME_BONUS = 0.4;
const CAPABILITY_BONUS = 0.4;
const OTHER_ACTION_SCALE = 0.7;
/** A need of up to this many concepts is short. */
const SHORT_NEED = 3;

const WORKBENCH = {
  /** Repeats mean nothing in so few words, so a word counts by where it stands. */
  inName: 0.5,
  inHead: 0.9,
  anywhere: 0.5,
  impliedWord: 0.15,
};

/** How far a capability that both have speaks for a listing, up to 1: much in a short need, little in a long one. */
export function capabilityFit({ capabilities }: Listing<unknown>, need: Need): number {
  const isShared = capabilities.length > 0 && need.capabilities.some((wanted) => capabilities.includes(wanted));
  return isShared ? Math.min(1, SHORT_NEED / need.concepts.length) ** 2 : 0;
}

/** Prepares the second pass over listings that the first pass gave a `wordScore`. A name may have `implied` words unasked. */
export function matcherFor<Item>(
  need: Need,
  idf: TermWeight,
  implied: ReadonlySet<string>,
): (listing: Listing<Item>, details: Details, wordScore: number) => Match<Item> {
  const { size, heldBy, askedShareOf, pairsIn } = weighed(need, idf);
  const unaskedWeight = (term: string): number => (implied.has(term) ? WORKBENCH.impliedWord : 1);
  return (listing, details, wordScore) => {
    const { item, prior, isWorkbench = false, isPassive } = listing;
    const [inHead, anywhere] = [heldBy(details.head), heldBy(details.all)];
    const coverage = anywhere / size;
    const held = need.concepts.map(({ forms }) => [...forms.keys()].some((form) => details.all.has(form)));
    const nameCoverage = Math.max(
      0,
      ...details.names.map((name) => askedShareOf(name, isWorkbench ? unaskedWeight : () => 1)),
    );
    const capable = capabilityFit(listing, need);
    const bothAct = !isPassive && need.actions.length > 0 && details.mainActions.length > 0;
    const doesOtherwise = bothAct && !need.actions.some((action) => details.allActions.includes(action));

    const words = isWorkbench
      ? WORKBENCH.inName * heldBy(details.nameTerms) + WORKBENCH.inHead * inHead + WORKBENCH.anywhere * anywhere
      : wordScore;
    const wholeness = isWorkbench
      ? (0.2 + 1.2 * nameCoverage) * (0.8 + 0.2 * coverage)
      : (1 + NAME_BONUS * nameCoverage) * (capable > 0 ? 1 : 0.6 + 0.4 * (inHead / size));
    const aptness = (1 + CAPABILITY_BONUS * capable) * (doesOtherwise ? OTHER_ACTION_SCALE : 1);
    return {
      item,
      score: (words + PAIR_WEIGHT * pairsIn(details.pairs)) * wholeness * aptness * prior,
      coverage,
      headCoverage: inHead / size,
      nameCoverage,
      strength: inHead / size ** SIZE_EFFECT,
      sharedWords: need.concepts.filter(({ isVerb }, at) => held[at] && !isVerb).length,
      holdsVerb:
        held[0] === true || (need.concepts[0]?.isVerb === true && doesAction(need.actions[0], details.allActions)),
      isCapable: capable > 0,
      isWorkbench,
      doesOtherwise,
      actsOnOther: capable === 0 && details.objects.length > 0 && askedShareOf(details.objects, () => 1) === 0,
    };
  };
}

/** A script or skill that names no action of its own is run to make something. */
function doesAction(wanted: Verb | undefined, own: readonly Verb[]): boolean {
  return wanted === 'run' || own.some((action) => action === wanted) || (wanted === 'create' && own.length === 0);
}

/** A need with each part weighed once, to be held against many listings. */
function weighed(need: Need, idf: TermWeight) {
  const concepts = need.concepts.map(({ term, weight, isVerb, forms }) => ({
    weight: weight * idf(term) * (isVerb ? VERB_WEIGHT : 1),
    forms: [...forms].sort(([, a], [, b]) => b - a),
  }));
  const pairs = need.pairs.map((pair) => ({ pair, weight: Math.min(...pair.split(' ').map(idf)) }));
  const asked = new Map<string, number>();
  for (const { forms, weight } of need.concepts) {
    for (const [form, fidelity] of forms) {
      asked.set(form, Math.max(asked.get(form) ?? 0, fidelity * Math.min(1, 2 * weight)));
    }
  }
  return {
    size: sum(concepts, ({ weight }) => weight) || 1,
    heldBy: (terms: ReadonlySet<string>): number =>
      sum(concepts, ({ weight, forms }) => weight * (forms.find(([form]) => terms.has(form))?.[1] ?? 0)),
    pairsIn: (own: ReadonlySet<string>): number => sum(pairs, ({ pair, weight }) => (own.has(pair) ? weight : 0)),
    askedShareOf: (name: readonly string[], unaskedWeight: TermWeight): number =>
      sum(name, (term) => idf(term) * (asked.get(term) ?? 0)) /
      (sum(name, (term) => idf(term) * (asked.has(term) ? 1 : unaskedWeight(term))) || 1),
  };
}

function sum<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}
