import { sectionsOf, type PageTerms, type SectionTerms } from './page-terms';
import type { Query } from './query';
import type { Totals } from './source-index';
import type { Vocabulary } from './vocabulary';

export interface SectionScore {
  /** The section's position in its page. */
  readonly index: number;
  readonly score: number;
  /** For each term of the query, whether the section or its context has it. */
  readonly matched: readonly boolean[];
}

export const W = {
  k: 1.2,
  b: 0.75,
  heading: 2,
  context: 1,
  pair: 0.25,
  gap: 2,
  passage: 0.3,
  window: 30,
  page: 0.5,
  pageB: 0.75,
  fit: 0,
  pageHead: 1,
  pagePair: 0,
};

/** Scores the sections of one source's pages for one query. */
export class Scorer {
  /** By term id, the term's position in the query plus one. */
  private readonly slots: Uint8Array;
  private readonly weights: readonly number[];
  /** By `first * terms + second`, the pair's position in `pairWeights` plus one. */
  private readonly pairSlots: Uint16Array;
  private readonly pairWeights: number[] = [];

  constructor(
    query: Query,
    vocabulary: Vocabulary,
    private readonly totals: Totals,
  ) {
    this.weights = query.terms.map(({ weight }) => weight);
    this.slots = new Uint8Array(vocabulary.terms.length);
    for (const [slot, { term }] of query.terms.entries()) this.slots[vocabulary.find(term) ?? -1] = slot + 1;
    this.pairSlots = new Uint16Array(this.weights.length ** 2);
    for (const [first, second] of query.pairs) {
      const weight = ((this.weights[first] ?? 0) + (this.weights[second] ?? 0)) / 2;
      this.pairSlots[first * this.weights.length + second] ||= this.pairWeights.push(weight);
    }
  }

  score(page: PageTerms): SectionScore[] {
    const pageCounts = this.weights.map(() => 0);
    const pagePairs = this.pairWeights.map(() => 0);
    let pageLength = 0;
    const scores = sectionsOf(page).flatMap((section, index) => {
      pageLength += section.body.length;
      const scored = this.scoreSection(section, pageCounts, pagePairs, index === 0);
      return scored ? [{ index, ...scored }] : [];
    });
    const norm = lengthNorm(pageLength, this.totals.bodyTerms / this.totals.pages, W.pageB);
    const pageScore =
      bm25(
        pageCounts.map((c) => c / norm),
        this.weights,
      ) +
      W.pagePair *
        bm25(
          pagePairs.map((c) => c / norm),
          this.pairWeights,
        );
    return scores.map((section) => ({ ...section, score: section.score + W.page * pageScore }));
  }

  private scoreSection(
    { context, heading, body }: SectionTerms,
    pageCounts: number[],
    pagePairs: number[],
    isFirst: boolean,
  ) {
    const inBody = this.matchesIn(body);
    const inHeading = this.matchesIn(heading);
    const inContext = this.matchesIn(context);
    if (inBody.length + inHeading.length === 0 && !(isFirst && inContext.length > 0)) return undefined;
    const counts = this.weights.map(() => 0);
    const pairs = this.pairWeights.map(() => 0);
    this.tally(inHeading, W.heading, counts, pairs);
    for (const slot of new Set(inContext.map((m) => m.slot))) counts[slot]! += W.context;
    this.tally(inContext, W.context / 2, [], pairs);
    const above = counts.map((c) => (c > 0 ? 1 : 0));
    this.tally(inBody, 1 / lengthNorm(body.length, this.totals.bodyTerms / this.totals.sections, W.b), counts, pairs);
    this.tally(inBody, 1, pageCounts, pagePairs);
    this.tally(inHeading, W.pageHead, pageCounts, pagePairs);
    if (isFirst) this.tally(inContext, W.pageHead, pageCounts, pagePairs);
    const fit =
      (inHeading.length / Math.max(1, heading.length - 1)) *
      [...new Set(inHeading.map((m) => m.slot))].reduce((s, slot) => s + this.weights[slot]!, 0);
    const score =
      bm25(counts, this.weights) +
      W.pair * bm25(pairs, this.pairWeights) +
      W.passage * this.bestPassage(inBody, above) +
      W.fit * fit;
    return { score, matched: counts.map((c) => c > 0) };
  }

  private matchesIn(terms: Uint32Array): { slot: number; at: number }[] {
    const matches = [];
    for (let at = 0; at < terms.length; at += 1) {
      const slot = this.slots[terms[at] ?? 0];
      if (slot) matches.push({ slot: slot - 1, at });
    }
    return matches;
  }

  private tally(matches: { slot: number; at: number }[], worth: number, counts: number[], pairs: number[]): void {
    for (const [index, { slot, at }] of matches.entries()) {
      counts[slot]! += worth;
      for (let back = index - 1; back >= 0 && at - matches[back]!.at <= W.gap; back -= 1) {
        const pair = this.pairSlots[matches[back]!.slot * this.weights.length + slot];
        if (pair) pairs[pair - 1]! += worth;
      }
    }
  }

  private bestPassage(matches: { slot: number; at: number }[], inside: number[]): number {
    let weight = inside.reduce((s, c, slot) => s + c * this.weights[slot]!, 0);
    let best = weight;
    let first = 0;
    for (const { slot, at } of matches) {
      if (inside[slot]!++ === 0) weight += this.weights[slot]!;
      for (; at - matches[first]!.at >= W.window; first += 1) {
        const gone = matches[first]!.slot;
        if (--inside[gone]! === 0) weight -= this.weights[gone]!;
      }
      best = Math.max(best, weight);
    }
    return best;
  }
}

function lengthNorm(length: number, average: number, b: number): number {
  return 1 - b + (b * length) / (average || 1);
}

function bm25(counts: readonly number[], weights: readonly number[]): number {
  return counts.reduce((sum, count, slot) => sum + ((weights[slot] ?? 0) * count * (W.k + 1)) / (count + W.k), 0);
}
