import MiniSearch, { type AsPlainObject, type Options } from 'minisearch';
import type { DocsPostings } from './postings';

export const PAGE_SEARCH: Options = { fields: ['text'], searchOptions: { bm25: { k: 1.4, b: 0.5, d: 0 } } };

/** A term on more than this share of the pages costs the most time, and hardly changes which pages lead. */
const COMMON_SHARE = 0.15;
const MIN_TERMS = 2;

/** The numbers of the pages that match best. `terms` are term ids, rarest first. */
export function bestPages(postings: DocsPostings, terms: readonly number[], limit: number): number[] {
  const { starts, totals } = postings;
  const maxPages = Math.max(limit, totals.pages * COMMON_SHARE);
  const telling = terms.filter((id, rank) => rank < MIN_TERMS || (starts[id + 1] ?? 0) - (starts[id] ?? 0) <= maxPages);
  return (
    searchIndexFor(postings, telling)
      .search(telling.join(' '))
      // MiniSearch multiplies a score by the number of terms matched, which favours long pages.
      .map(({ id, score, queryTerms }) => ({ page: id as number, score: score / queryTerms.length }))
      .sort((a, b) => b.score - a.score || a.page - b.page)
      .slice(0, limit)
      .map(({ page }) => page)
  );
}

/**
 * A MiniSearch index of these terms alone, which scores them as an index of all terms would. Filling one with all the
 * terms of a large source would take most of the time and memory of a start.
 */
export function searchIndexFor(postings: DocsPostings, terms: readonly number[]): MiniSearch {
  const { starts, pages, frequencies, pageLengths } = postings;
  const documentIds: AsPlainObject['documentIds'] = {};
  const fieldLength: AsPlainObject['fieldLength'] = {};
  const index = terms.map((id): AsPlainObject['index'][number] => {
    const frequencyByPage: Record<number, number> = {};
    for (let at = starts[id] ?? 0; at < (starts[id + 1] ?? 0); at += 1) {
      const page = pages[at] ?? 0;
      frequencyByPage[page] = frequencies[at] ?? 0;
      documentIds[page] = page;
      fieldLength[page] = [pageLengths[page] ?? 0];
    }
    return [String(id), { 0: frequencyByPage }];
  });
  const saved: AsPlainObject = {
    serializationVersion: 2,
    documentCount: pageLengths.length,
    nextId: pageLengths.length,
    fieldIds: { text: 0 },
    averageFieldLength: [pages.length / pageLengths.length],
    storedFields: {},
    documentIds,
    fieldLength,
    index,
  };
  return MiniSearch.loadJS(saved, PAGE_SEARCH);
}
