import { Tokenizer } from '../../text/tokenizer';
import { NeedReader, pairsOf, type Concept, type Need } from './need';
import { Postings } from './postings';
import { partsOf, profileOf, type Listing } from './profile';
import type { Action } from './thesaurus';

export interface Match<Item> {
  readonly item: Item;
  readonly score: number;
  /** The share of the need, by the rarity of its words, that the listing speaks of. */
  readonly coverage: number;
  /** The share of the listing's name that the need speaks of. */
  readonly nameCoverage: number;
  /**
   * How much of the need its name and opening hold, over the square root of the need's size. A share would fail wordy
   * requests, and a sum would pass them all.
   */
  readonly strength: number;
  /** Whether it has a capability that the need asks for. */
  readonly isCapable: boolean;
  /** Whether it does something else than the need asks, such as deleting for listing. */
  readonly doesOtherwise: boolean;
}

/** What the second pass knows of a listing. */
interface Details {
  readonly names: readonly (readonly string[])[];
  readonly head: ReadonlySet<string>;
  readonly pairs: ReadonlySet<string>;
  readonly mainActions: readonly Action[];
  readonly allActions: readonly Action[];
}

const SHORTLIST = 60;
const RELATIVE_FIDELITY = 0.5;
/** Every tool gets or creates something: what tells them apart is the object. */
const VERB_WEIGHTS = { score: 0.7, coverage: 0.3 };
const PAIR_WEIGHT = 0.5;
const NAME_BONUS = 0.4;
const CAPABILITY_BONUS = 0.2;
const OTHER_ACTION_SCALE = 0.7;
/** A description names its action within its first few words. */
const VERB_REACH = 4;

/** Ranks listings for a need: BM25F over all of them, then a closer look at the best. */
export class Ranking<Item> {
  private readonly tokenizer = new Tokenizer();
  private readonly reader = new NeedReader(this.tokenizer);
  private readonly postings: Postings;
  private readonly details = new Map<Listing<Item>, Details>();

  constructor(private readonly listings: readonly Listing<Item>[]) {
    this.postings = new Postings(listings.map((listing) => profileOf(listing, this.tokenizer)));
  }

  search(text: string, accepts: (item: Item) => boolean = () => true): Match<Item>[] {
    const read = this.reader.read(text);
    const need = { ...read, concepts: read.concepts.map((concept) => this.withRelatives(concept)) };
    const scores = this.scoresFor(need);
    const found: { id: number; listing: Listing<Item>; score: number; rank: number }[] = [];
    for (const [id, listing] of this.listings.entries()) {
      const score = scores[id] ?? 0;
      // A listing that can do what is asked may share no word with the request.
      const bonus = isCapable(listing, need) ? 1 : 0;
      if (score + bonus > 0 && accepts(listing.item)) {
        found.push({ id, listing, score: score + bonus * CAPABILITY_BONUS, rank: (score + bonus) * listing.prior });
      }
    }
    return found
      .sort((a, b) => b.rank - a.rank)
      .slice(0, SHORTLIST)
      .map(({ id, listing, score }) => this.judge(need, listing, id, score))
      .sort((a, b) => b.score - a.score);
  }

  private withRelatives(concept: Concept): Concept {
    const relatives = this.postings.relatives(concept.term).map((term) => [term, RELATIVE_FIDELITY] as const);
    return { ...concept, forms: new Map([...relatives, ...concept.forms]) };
  }

  /** Each concept counts once for a listing, by the best of its forms there. */
  private scoresFor({ concepts }: Need): Float64Array {
    const scores = new Float64Array(this.listings.length);
    const best = new Float64Array(this.listings.length);
    for (const { term, weight, isVerb, forms } of concepts) {
      best.fill(0);
      for (const [form, fidelity] of forms) {
        const rarity = Math.min(this.postings.rarity(form), this.postings.rarity(term));
        const scale = weight * fidelity * rarity * (isVerb ? VERB_WEIGHTS.score : 1);
        this.postings.of(form).forEach((frequency, id) => {
          const gain = scale * frequency - (best[id] ?? 0);
          if (gain <= 0) return;
          best[id] = scale * frequency;
          scores[id] = (scores[id] ?? 0) + gain;
        });
      }
    }
    return scores;
  }

  private judge(need: Need, listing: Listing<Item>, id: number, wordScore: number): Match<Item> {
    const { names, head, pairs, mainActions, allActions } = this.detailsOf(listing);
    const rarity = (term: string): number => this.postings.rarity(term);
    const held = (has: (form: string) => boolean): number =>
      sum(need.concepts, ({ term, weight, isVerb, forms }) => {
        let fidelity = 0;
        for (const [form, each] of forms) if (each > fidelity && has(form)) fidelity = each;
        return fidelity * weight * rarity(term) * (isVerb ? VERB_WEIGHTS.coverage : 1);
      });
    const asked = (term: string): number =>
      need.concepts.reduce(
        (most, { forms, weight }) => Math.max(most, (forms.get(term) ?? 0) * Math.min(1, 2 * weight)),
        0,
      );

    const size = held(() => true) || 1;
    const shares = names.map((name) => sum(name, (term) => asked(term) * rarity(term)) / (sum(name, rarity) || 1));
    const nameCoverage = Math.max(0, ...shares);
    const pairScore = sum(need.pairs, (pair) => (pairs.has(pair) ? Math.min(...pair.split(' ').map(rarity)) : 0));
    const doesOtherwise = need.action !== undefined && mainActions.length > 0 && !allActions.includes(need.action);
    const capable = isCapable(listing, need);
    const bonus = (1 + NAME_BONUS * nameCoverage) * (capable ? 1 + CAPABILITY_BONUS : 1);
    return {
      item: listing.item,
      score: (wordScore + PAIR_WEIGHT * pairScore) * listing.prior * bonus * (doesOtherwise ? OTHER_ACTION_SCALE : 1),
      coverage: held((form) => this.postings.of(form).has(id)) / size,
      nameCoverage,
      strength: (held((form) => head.has(form)) * (1 + nameCoverage / 2)) / Math.sqrt(size),
      isCapable: capable,
      doesOtherwise,
    };
  }

  private detailsOf(listing: Listing<Item>): Details {
    let details = this.details.get(listing);
    if (details) return details;
    const { names, nameTerms, opening, text } = profileOf(listing, this.tokenizer);
    details = {
      names,
      head: new Set([...nameTerms, ...opening]),
      pairs: new Set([...names, partsOf(text, this.tokenizer)].flatMap(pairsOf)),
      mainActions: this.reader.actionsOf([...nameTerms, ...opening.slice(0, VERB_REACH)]),
      allActions: this.reader.actionsOf([...nameTerms, ...opening]),
    };
    this.details.set(listing, details);
    return details;
  }
}

function isCapable({ capabilities }: Listing<unknown>, need: Need): boolean {
  return need.capabilities.some((capability) => capabilities.includes(capability));
}

function sum<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}
