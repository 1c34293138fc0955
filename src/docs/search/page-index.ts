import MiniSearch from 'minisearch';

const FIELD = 0;
/** A term on more than this share of the pages costs the most time, and hardly changes which pages lead. */
const COMMON_SHARE = 0.3;
const MIN_TERMS = 3;

/** A term, and how often a page has it. */
export type Counts = readonly (readonly [term: string, count: number])[];

/**
 * MiniSearch over whole pages, fed with counted terms. Its own `add` walks its tree once for each word of a page, and
 * its own `toJSON` takes hundreds of megabytes for a large index; filling it this way is quick enough to need neither.
 */
export class PageIndex extends MiniSearch<{ id: string }> {
  /** By term: how often each page has it. These are the very maps that the tree holds. */
  private readonly postings = new Map<string, Map<number, number>>();
  private totalLength = 0;

  constructor() {
    super({
      fields: ['text'],
      tokenize: (text) => text.split(' '),
      processTerm: (term) => term,
      searchOptions: { bm25: { k: 1.4, b: 0.5, d: 0 } },
    });
  }

  addPage(id: string, counts: Counts): void {
    const shortId = this._nextId;
    this.add({ id });
    for (const [term, count] of counts) {
      let pages = this.postings.get(term);
      if (!pages) {
        this.postings.set(term, (pages = new Map<number, number>()));
        this._index.set(term, new Map([[FIELD, pages]]));
      }
      pages.set(shortId, count);
    }
    this._fieldLength.set(shortId, [counts.length]);
    this.changeLength(counts.length);
  }

  removePage(id: string, counts: Counts): void {
    const shortId = this._idToShortId.get(id) ?? -1;
    this.remove({ id });
    for (const [term] of counts) {
      const pages = this.postings.get(term);
      if (!pages?.delete(shortId) || pages.size > 0) continue;
      this.postings.delete(term);
      this._index.delete(term);
    }
    this.changeLength(-counts.length);
  }

  /** The ids of the pages that match best. `terms` come rarest first. */
  bestPages(terms: readonly string[], limit: number): string[] {
    const isTelling = (term: string): boolean =>
      (this.postings.get(term)?.size ?? 0) <= Math.max(limit, this.documentCount * COMMON_SHARE);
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

  private changeLength(change: number): void {
    this.totalLength += change;
    this._avgFieldLength[FIELD] = this.totalLength / Math.max(1, this.documentCount);
  }
}
