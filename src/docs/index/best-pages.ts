import { idf, lengthNorm, saturate } from '../../text/bm25';
import type { DocsPostings } from './postings';

const BM25_K1 = 1.4;
const BM25_B = 0.5;

/** The numbers of the pages that match these term ids best, by BM25. */
export function bestPages(postings: DocsPostings, terms: readonly number[], limit: number): number[] {
  const { starts, pages, frequencies, pageLengths } = postings;
  const averageLength = pages.length / pageLengths.length;
  const scores = new Float64Array(pageLengths.length);
  for (const id of terms) {
    const [start = 0, end = 0] = starts.subarray(id, id + 2);
    const weight = idf(end - start, pageLengths.length);
    for (let at = start; at < end; at += 1) {
      const page = pages[at] ?? 0;
      const frequency = (frequencies[at] ?? 0) * lengthNorm(pageLengths[page] ?? 0, averageLength, BM25_B);
      scores[page] = (scores[page] ?? 0) + weight * saturate(frequency, BM25_K1);
    }
  }
  const least = scores.toSorted().at(-limit) ?? 0;
  const best: number[] = [];
  scores.forEach((score, page) => {
    if (score >= least && score > 0) best.push(page);
  });
  return best.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)).slice(0, limit);
}
