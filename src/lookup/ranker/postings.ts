import { idf, lengthNorm, saturate } from '../../text/bm25';
import type { ListingTerms } from './listing';

const FIELD_WEIGHTS = { name: 2.5, opening: 1.5, rest: 1 };
/** BM25's k1 and b. Descriptions differ in length by how wordy their authors are, so length counts for little. */
const K1 = 1.2;
const B = 0.4;
/** Among a handful of listings, a word that two of them share is still a rare word. */
const MIN_COLLECTION = 100;
const PREFIX_LENGTH = 4;

const NOWHERE: ReadonlyMap<number, number> = new Map();

/** For each term, the listings that hold it, with its BM25F frequency in each. */
export class Postings {
  private readonly byTerm = new Map<string, Map<number, number>>();
  private readonly byPrefix = new Map<string, string[]>();
  private readonly size: number;
  private readonly highestIdf: number;

  constructor(
    profiles: readonly ListingTerms[],
    private readonly idfFloor: number,
  ) {
    this.size = Math.max(profiles.length, MIN_COLLECTION);
    this.highestIdf = idf(1, this.size);
    const nameScale = scaleBy(profiles, ({ nameTerms }) => nameTerms.size);
    const textScale = scaleBy(profiles, ({ opening, rest }) => opening.length + rest.length);
    for (const [id, profile] of profiles.entries()) {
      const counts = new Map<string, number>();
      const count = (terms: Iterable<string>, weight: number): void => {
        for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + weight);
      };
      count(profile.nameTerms, FIELD_WEIGHTS.name * nameScale(profile));
      count(profile.opening, FIELD_WEIGHTS.opening * textScale(profile));
      count(profile.rest, FIELD_WEIGHTS.rest * textScale(profile));
      for (const [term, n] of counts) this.listOf(term).set(id, saturate(n, K1));
    }
  }

  of(term: string): ReadonlyMap<number, number> {
    return this.byTerm.get(term) ?? NOWHERE;
  }

  /** Inverse document frequency, scaled so that a term of one listing or none has 1 in a collection of any size. */
  scaledIdf(term: string): number {
    return this.idfFloor + ((1 - this.idfFloor) * idf(Math.max(1, this.of(term).size), this.size)) / this.highestIdf;
  }

  /** The known terms that `term` shortens or that shorten it, as `postgres` does `postgresql`. */
  relatives(term: string): string[] {
    return (this.byPrefix.get(term.slice(0, PREFIX_LENGTH)) ?? []).filter((other) => {
      const [short, long] = other.length < term.length ? [other, term] : [term, other];
      // Four letters and one or two more are mostly different words: `plan` and `plant`.
      return long.startsWith(short) && (short.length > PREFIX_LENGTH || long.length > PREFIX_LENGTH + 2);
    });
  }

  private listOf(term: string): Map<number, number> {
    let list = this.byTerm.get(term);
    if (list) return list;
    this.byTerm.set(term, (list = new Map<number, number>()));
    if (term.length >= PREFIX_LENGTH) {
      const prefix = term.slice(0, PREFIX_LENGTH);
      const terms = this.byPrefix.get(prefix) ?? [];
      this.byPrefix.set(prefix, terms);
      terms.push(term);
    }
    return list;
  }
}

function scaleBy(
  profiles: readonly ListingTerms[],
  lengthOf: (profile: ListingTerms) => number,
): (profile: ListingTerms) => number {
  const mean = profiles.reduce((sum, profile) => sum + lengthOf(profile), 0) / profiles.length || 1;
  return (profile) => lengthNorm(lengthOf(profile), mean, B);
}
