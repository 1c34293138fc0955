import MiniSearch from 'minisearch';
import type { Counts, TermDictionary } from './term-dictionary';

const FIELD = 0;
/** A term on more than this share of the pages costs the most time, and hardly changes which pages lead. */
const COMMON_SHARE = 0.3;
const MIN_TERMS = 3;

/**
 * MiniSearch over whole pages, fed with counted terms. Its own `add` walks its tree once for each word of a page, and
 * its own `toJSON` takes hundreds of megabytes for a large index; filling it this way is quick enough to need neither.
 */
export class PageIndex extends MiniSearch<{ id: string }> {
  /** By term id. `pages` is the very map that the tree holds: how often each page has the term. */
  private readonly postings = new Map<number, { readonly term: string; readonly pages: Map<number, number> }>();
  private added: { readonly shortId: number; readonly counts: Counts }[] = [];
  private totalLength = 0;

  constructor(private readonly dictionary: TermDictionary) {
    super({
      fields: ['text'],
      tokenize: (text) => text.split(' '),
      processTerm: (term) => term,
      searchOptions: { bm25: { k: 1.4, b: 0.5, d: 0 } },
    });
  }

  /** The page is found after the next `commit`. */
  addPage(id: string, counts: Counts): void {
    const shortId = this._nextId;
    this.add({ id });
    this.added.push({ shortId, counts });
    this._fieldLength.set(shortId, [counts.ids.length]);
    this.changeLength(counts.ids.length);
  }

  /** Fills the maps term by term, which is several times faster than page by page. */
  commit(): void {
    const next = new Uint32Array(this.dictionary.terms.length + 1);
    for (const { counts } of this.added) for (const id of counts.ids) next[id + 1] = (next[id + 1] ?? 0) + 1;
    for (let id = 1; id < next.length; id += 1) next[id] = (next[id] ?? 0) + (next[id - 1] ?? 0);
    const [pages, amounts] = [new Uint32Array(next.at(-1) ?? 0), new Uint32Array(next.at(-1) ?? 0)];
    for (const { shortId, counts } of this.added) {
      counts.ids.forEach((id, index) => {
        const at = next[id] ?? 0;
        next[id] = at + 1;
        pages[at] = shortId;
        amounts[at] = counts.amounts[index] ?? 0;
      });
    }
    let at = 0;
    next.forEach((end, id) => {
      const map = at < end ? this.pagesWith(id) : undefined;
      for (; at < end; at += 1) map?.set(pages[at] ?? 0, amounts[at] ?? 0);
    });
    this.added = [];
  }

  /** The page must have been committed. */
  removePage(id: string, { ids }: Counts): void {
    const shortId = this._idToShortId.get(id) ?? -1;
    this.remove({ id });
    for (const termId of ids) {
      const posting = this.postings.get(termId);
      if (!posting?.pages.delete(shortId) || posting.pages.size > 0) continue;
      this.postings.delete(termId);
      this._index.delete(posting.term);
    }
    this.changeLength(-ids.length);
  }

  /** The ids of the pages that match best. `terms` come rarest first. */
  bestPages(terms: readonly string[], limit: number): string[] {
    const maxPages = Math.max(limit, this.documentCount * COMMON_SHARE);
    const isTelling = (term: string): boolean => (this._index.get(term)?.get(FIELD)?.size ?? 0) <= maxPages;
    return (
      this.search(terms.filter((term, position) => position < MIN_TERMS || isTelling(term)).join(' '))
        // MiniSearch multiplies a score by the number of terms matched, which favours long pages.
        .map(({ id, score, queryTerms }) => ({ id: id as string, score: score / queryTerms.length }))
        .sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1))
        .slice(0, limit)
        .map(({ id }) => id)
    );
  }

  /** The terms that begin with `prefix`. */
  completions(prefix: string): string[] {
    return [...this._index.atPrefix(prefix).keys()];
  }

  private pagesWith(id: number): Map<number, number> {
    let posting = this.postings.get(id);
    if (!posting) {
      posting = { term: this.dictionary.terms[id] ?? '', pages: new Map() };
      this.postings.set(id, posting);
      this._index.set(posting.term, new Map<number, Map<number, number>>().set(FIELD, posting.pages));
    }
    return posting.pages;
  }

  private changeLength(change: number): void {
    this.totalLength += change;
    this._avgFieldLength[FIELD] = this.totalLength / Math.max(1, this.documentCount);
  }
}
