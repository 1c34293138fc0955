// The three factors of BM25, which docs search and capability lookup share. Each chooses its own `k1` and `b`.

/** Inverse document frequency of a term that `matching` of `total` documents hold. It is always above zero. */
export function idf(matching: number, total: number): number {
  return Math.log((Math.max(total, matching) + 1) / (matching + 0.5));
}

/** What one occurrence counts as in a text of this length. With `b` at 0, length makes no difference. */
export function lengthNorm(length: number, averageLength: number, b: number): number {
  return 1 / (1 - b + (b * length) / (averageLength || 1));
}

/** A term frequency with diminishing returns: 1 for one occurrence, and never above `k1 + 1`. */
export function saturate(frequency: number, k1: number): number {
  return (frequency * (k1 + 1)) / (frequency + k1);
}
