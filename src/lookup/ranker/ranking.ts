import { Tokenizer } from '../../text/tokenizer';
import { listingTerms, partsOf, type Listing } from './listing';
import { capabilityFit, matcherFor, type Details, type Match } from './match';
import { NeedReader, pairsOf, type Concept, type Need } from './need';
import { Postings } from './postings';
import { IMPLIED } from './thesaurus';

/** The first pass says less of commands and settings, so more of them get the second. They crowd out no others. */
const SHORTLIST = { usual: 40, workbench: 120 };
/** Hundreds of commands have "chat" in their name, and a request among them still turns on that word. */
const COMMON_WORD = 0.3;
const RELATIVE_FIDELITY = 0.5;
const VERB_WEIGHT = 0.7;
/** A listing that can do what is asked may share no word with the request. */
const CAPABILITY_SCORE = 1;
/** A description names its action within its first few words. */
const VERB_REACH = 4;

interface Shortlisted<Item> {
  readonly listing: Listing<Item>;
  readonly score: number;
  /** Its score, scaled by its prior. */
  readonly rank: number;
}

/** Ranks listings for a need: BM25F over all of them, then a finer second pass over the best. */
export class Ranking<Item> {
  private readonly tokenizer = new Tokenizer();
  private readonly reader = new NeedReader(this.tokenizer);
  private readonly implied = new Set(this.tokenizer.terms(IMPLIED));
  private readonly details = new Map<Listing<Item>, Details>();
  private readonly postings: Postings;

  constructor(private readonly listings: readonly Listing<Item>[]) {
    this.postings = new Postings(
      listings.map((listing) => listingTerms(listing, this.tokenizer)),
      listings.some(({ isWorkbench }) => isWorkbench) ? COMMON_WORD : 0,
    );
  }

  search(text: string, accepts: (item: Item) => boolean = () => true): Match<Item>[] {
    const read = this.reader.read(text);
    const need = { ...read, concepts: read.concepts.map((concept) => this.withRelatives(concept)) };
    const scores = this.scoresFor(need);
    const [usual, workbench]: [Shortlisted<Item>[], Shortlisted<Item>[]] = [[], []];
    // Most listings share some word with a need, and keeping the best as they come is far cheaper than sorting all.
    this.listings.forEach((listing, id) => {
      const score = (scores[id] ?? 0) + CAPABILITY_SCORE * capabilityFit(listing, need);
      const rank = score * listing.prior;
      const best = listing.isWorkbench ? workbench : usual;
      const size = listing.isWorkbench ? SHORTLIST.workbench : SHORTLIST.usual;
      if (rank <= (best[size - 1]?.rank ?? 0) || !accepts(listing.item)) return;
      best.splice(best.findLastIndex((other) => other.rank >= rank) + 1, 0, { listing, score, rank });
      if (best.length > size) best.pop();
    });
    const matchOf = matcherFor<Item>(need, (term) => this.postings.scaledIdf(term), this.implied);
    return [...usual, ...workbench]
      .map(({ listing, score }) => matchOf(listing, this.detailsOf(listing), score))
      .sort((a, b) => b.score - a.score);
  }

  private withRelatives(concept: Concept): Concept {
    const relatives = this.postings.relatives(concept.term).map((term) => [term, RELATIVE_FIDELITY] as const);
    return { ...concept, forms: new Map([...relatives, ...concept.forms]) };
  }

  /** Each concept counts once for a listing, by the best of its forms there. */
  private scoresFor({ concepts }: Need): Float64Array {
    const scores = new Float64Array(this.listings.length);
    const counted = new Float64Array(this.listings.length);
    for (const { term, weight, isVerb, forms } of concepts) {
      counted.fill(0);
      for (const [form, fidelity] of forms) {
        const idf = Math.min(this.postings.scaledIdf(form), this.postings.scaledIdf(term));
        const scale = weight * fidelity * idf * (isVerb ? VERB_WEIGHT : 1);
        this.postings.of(form).forEach((frequency, id) => {
          const gain = scale * frequency - (counted[id] ?? 0);
          if (gain <= 0) return;
          counted[id] = scale * frequency;
          scores[id] = (scores[id] ?? 0) + gain;
        });
      }
    }
    return scores;
  }

  private detailsOf(listing: Listing<Item>): Details {
    let details = this.details.get(listing);
    if (details) return details;
    const { names, nameTerms, opening, rest, text } = listingTerms(listing, this.tokenizer);
    const [name = []] = names;
    const verbAt = name.findIndex((term) => this.reader.actionsOf([term]).length > 0);
    details = {
      names,
      objects: verbAt === -1 ? [] : name.slice(verbAt + 1),
      nameTerms,
      head: new Set([...nameTerms, ...opening]),
      all: new Set([...nameTerms, ...opening, ...rest]),
      pairs: new Set([...names, partsOf(text, this.tokenizer)].flatMap(pairsOf)),
      mainActions: this.reader.actionsOf([...nameTerms, ...opening.slice(0, VERB_REACH)]),
      allActions: this.reader.actionsOf([...nameTerms, ...opening]),
    };
    this.details.set(listing, details);
    return details;
  }
}
