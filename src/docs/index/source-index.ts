import type { DocsPage } from '../files/page';
import type { SourceSnapshot } from '../files/source-cache';
import type { Job } from '../job';
import type { CacheFile } from '../files/cache-file';
import { PageIndex } from './best-pages';
import { addressOf, sectionsOf, termsOfPage, type PageTerms } from './page-terms';
import { TermReader } from '../search/term-reader';
import { TermDictionary, type Counts } from './term-dictionary';

export interface Totals {
  pages: number;
  sections: number;
  bodyTerms: number;
}

/** The slow part of indexing is reading pages into terms, so that is what is kept. */
export interface SavedTerms {
  readonly dictionary: readonly string[];
  /** By the hash of a page's content. */
  readonly pages: ReadonlyMap<string, PageTerms>;
}

export interface CandidatePage {
  readonly page: DocsPage;
  readonly terms: PageTerms;
  /** How many pages of its source link to it. */
  readonly linkedFrom: number;
}

/** Fewer new pages than this share are quicker to read again at the next start than to save now. */
const SHARE_WORTH_SAVING = 0.05;

/** The index of one source. MiniSearch finds the best pages, whose terms are kept for ranking their sections. */
export class SourceIndex {
  readonly dictionary = new TermDictionary();
  readonly totals: Totals = { pages: 0, sections: 0, bodyTerms: 0 };
  readonly pageIndex = new PageIndex(this.dictionary);
  private readonly termsByKey = new Map<string, PageTerms>();
  private readonly linkCounts = new Map<string, number>();
  private pagesByKey = new Map<string, DocsPage>();
  private indexed?: SourceSnapshot;
  private wasEverComplete = false;
  private unsavedPages = 0;

  constructor(private readonly cache: CacheFile<SavedTerms>) {}

  /** Indexes what changed. What a cancelled update has done is kept for the next. */
  async update(snapshot: SourceSnapshot, job: Job): Promise<void> {
    if (snapshot === this.indexed) return;
    // The last update may have been cancelled halfway.
    if (!this.indexed) this.pageIndex.commit();
    this.indexed = undefined;
    this.pagesByKey = new Map([...snapshot.pages.values()].map((page) => [page.key, page]));
    for (const [key, terms] of this.termsByKey) {
      if (this.pagesByKey.has(key)) continue;
      this.remove(key, terms);
      await job.pause();
    }
    const missing = [...this.pagesByKey.values()].filter(({ key }) => !this.termsByKey.has(key));
    const saved = this.wasEverComplete || missing.length === 0 ? undefined : await this.cache.read();
    const renumber = this.dictionary.renumbering(saved?.dictionary ?? []);
    const reader = new TermReader(this.dictionary);
    for (const [done, page] of missing.entries()) {
      await job.pause({ source: snapshot.source.title, done, total: missing.length });
      const known = saved?.pages.get(page.key);
      if (!known) this.unsavedPages += 1;
      this.add(
        page.key,
        known ? { ...known, terms: renumber(known.terms), ends: known.ends.slice() } : termsOfPage(page, reader),
      );
    }
    this.pageIndex.commit();
    this.indexed = snapshot;
    this.wasEverComplete = true;
  }

  /** The pages that match these terms best. */
  candidates(terms: readonly string[], limit: number): CandidatePage[] {
    return this.pageIndex.bestPages(terms, limit).flatMap((key) => {
      const [page, pageTerms] = [this.pagesByKey.get(key), this.termsByKey.get(key)];
      return page && pageTerms
        ? { page, terms: pageTerms, linkedFrom: this.linkCounts.get(addressOf(page.path)) ?? 0 }
        : [];
    });
  }

  async save(): Promise<void> {
    if (!this.indexed || this.unsavedPages <= this.totals.pages * SHARE_WORTH_SAVING) return;
    this.unsavedPages = 0;
    await this.cache.write({ dictionary: this.dictionary.terms, pages: this.termsByKey });
  }

  private add(key: string, terms: PageTerms): void {
    this.termsByKey.set(key, terms);
    this.pageIndex.addPage(key, this.count(terms, 1));
  }

  private remove(key: string, terms: PageTerms): void {
    this.termsByKey.delete(key);
    this.pageIndex.removePage(key, this.count(terms, -1));
  }

  /** Counts a page into the totals, or out of them. */
  private count(terms: PageTerms, change: 1 | -1): Counts {
    const sections = sectionsOf(terms);
    this.totals.pages += change;
    this.totals.sections += change * sections.length;
    for (const { body } of sections) this.totals.bodyTerms += change * body.length;
    for (const address of terms.links) {
      const count = (this.linkCounts.get(address) ?? 0) + change;
      if (count > 0) this.linkCounts.set(address, count);
      else this.linkCounts.delete(address);
    }
    return this.dictionary.countPage(sections, change);
  }
}
