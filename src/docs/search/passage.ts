import type { TermMatch } from './matcher';

/**
 * The most weight of distinct terms within `length` terms of a section's body, read below its headings. `weights` are
 * by the terms' positions in the query. Synonyms do not count.
 */
export function bestPassage(
  above: readonly TermMatch[],
  body: readonly TermMatch[],
  weights: readonly number[],
  length: number,
): number {
  const inside = weights.map(() => 0);
  let weight = 0;
  const move = ({ slot, isSynonym }: TermMatch, change: 1 | -1): void => {
    if (isSynonym) return;
    const before = inside[slot] ?? 0;
    inside[slot] = before + change;
    if (before === 0 || before + change === 0) weight += change * (weights[slot] ?? 0);
  };
  for (const match of above) move(match, 1);
  let best = weight;
  let first = 0;
  for (const match of body) {
    move(match, 1);
    for (let old = body[first]; old && match.at - old.at >= length; old = body[(first += 1)]) move(old, -1);
    best = Math.max(best, weight);
  }
  return best;
}
