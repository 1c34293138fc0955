import { saturate } from '../../text/bm25';
import type { TermMatch } from './matcher';
import type { Query } from './query';

const BM25_K1 = 1.4;
const SYNONYM_WORTH = 0.4;
/** A pair's weight, as a share of the mean weight of its two terms. */
const PAIR_SHARE = 0.3;
/** An identifier's whole, or a small word, may stand between neighbours. */
const MAX_PAIR_DISTANCE = 3;

/** A running BM25 score over a query's terms, and over the pairs of them that are neighbours in the question. */
export class Bm25Accumulator {
  private readonly terms: number;
  /** The weights of the terms, then those of the pairs. */
  private readonly weights: number[];
  private readonly counts: Float64Array;
  /** By `first * terms + second`: the pair's position in `weights`, or zero. */
  private readonly pairs: Uint16Array;

  constructor(query: Query) {
    this.terms = query.terms.length;
    this.weights = query.terms.map(({ weight }) => weight);
    this.pairs = new Uint16Array(this.terms ** 2);
    for (const [first, second] of query.pairs) {
      const weight = (PAIR_SHARE * ((this.weights[first] ?? 0) + (this.weights[second] ?? 0))) / 2;
      this.pairs[first * this.terms + second] ||= this.weights.push(weight) - 1;
    }
    this.counts = new Float64Array(this.weights.length);
  }

  /** Counts each match as `worth` occurrences. */
  add(matches: readonly TermMatch[], worth: number): void {
    matches.forEach(({ slot, at, isSynonym }, index) => {
      const amount = isSynonym ? worth * SYNONYM_WORTH : worth;
      this.raise(slot, amount);
      for (let back = index - 1; back >= 0; back -= 1) {
        const earlier = matches[back];
        if (!earlier || at - earlier.at > MAX_PAIR_DISTANCE) break;
        const pair = this.pairs[earlier.slot * this.terms + slot];
        if (pair) this.raise(pair, earlier.isSynonym ? amount * SYNONYM_WORTH : amount);
      }
    });
  }

  /** Returns the score of what was added, and resets it. */
  take(): number {
    let score = 0;
    for (let slot = 0; slot < this.counts.length; slot += 1) {
      const count = this.counts[slot] ?? 0;
      score += (this.weights[slot] ?? 0) * saturate(count, BM25_K1);
      this.counts[slot] = 0;
    }
    return score;
  }

  private raise(slot: number, amount: number): void {
    this.counts[slot] = (this.counts[slot] ?? 0) + amount;
  }
}
