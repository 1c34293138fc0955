import { isSameList } from '../../is-same-list';
import type { CacheFile } from '../files/cache-file';
import type { DocsPage } from '../files/page';
import type { KnownFile, SourceCache, SourceSnapshot } from '../files/source-cache';
import type { Job } from '../job';
import { bestPages } from './best-pages';
import { linkAddressOf, termsOfPage, type PageTerms } from './page-terms';
import { invert, type DocsPostings, type Totals } from './postings';
import { TermDictionary, type SavedDictionary } from './term-dictionary';
import { TermReader } from './term-reader';

export interface SavedIndex {
  readonly files: readonly KnownFile[];
  readonly dictionary: SavedDictionary;
  readonly termsByKey: Map<string, PageTerms>;
  readonly inverted: Inverted;
}

interface Inverted {
  /** The keys of the pages, in the order in which the postings number them. */
  readonly keys: readonly string[];
  readonly postings: DocsPostings;
  /** By a page's address: how many pages link to it. */
  readonly linkCounts: ReadonlyMap<string, number>;
}

export interface CandidatePage {
  readonly page: DocsPage;
  readonly terms: PageTerms;
  /** How many pages of its source link to it. */
  readonly linkedFrom: number;
}

/** Fewer new pages than this share are quicker to read again at the next start than to save now. */
const SHARE_WORTH_SAVING = 0.05;

/** The index of one source: postings that find the best pages, and each page's terms for ranking its sections. */
export class SourceIndex {
  dictionary = new TermDictionary();
  private termsByKey = new Map<string, PageTerms>();
  private inverted: Inverted = { keys: [], postings: invert([], 0), linkCounts: new Map() };
  private pages: readonly DocsPage[] = [];
  private indexed?: SourceSnapshot;
  private unsavedPages = 0;

  constructor(
    readonly files: SourceCache,
    private readonly cache: CacheFile<SavedIndex>,
  ) {}

  get totals(): Totals {
    return this.inverted.postings.totals;
  }

  /** Indexes what changed on disk. The pages that a cancelled update has read are kept for the next. */
  async update(job: Job): Promise<SourceSnapshot> {
    const isNew = !this.indexed && this.termsByKey.size === 0;
    const snapshot = await this.files.snapshot(job, isNew ? await this.restore() : []);
    if (snapshot === this.indexed) return snapshot;
    const pages = [...snapshot.pages.values()];
    const keys = pages.map(({ key }) => key);
    if (!isSameList(keys, this.inverted.keys)) await this.reindex(pages, job);
    this.pages = pages;
    return (this.indexed = snapshot);
  }

  sectionsWith(term: string): number {
    return this.inverted.postings.sectionCounts[this.dictionary.find(term) ?? -1] ?? 0;
  }

  /** The pages that match these terms best. */
  candidates(terms: readonly string[], limit: number): CandidatePage[] {
    const { postings, linkCounts } = this.inverted;
    const ids = terms.flatMap((term) => this.dictionary.find(term) ?? []);
    return bestPages(postings, ids, limit).flatMap((number) => {
      const page = this.pages[number];
      const pageTerms = page && this.termsByKey.get(page.key);
      return pageTerms ? { page, terms: pageTerms, linkedFrom: linkCounts.get(linkAddressOf(page.path)) ?? 0 } : [];
    });
  }

  async save(): Promise<void> {
    if (!this.indexed || this.unsavedPages <= this.totals.pages * SHARE_WORTH_SAVING) return;
    this.unsavedPages = 0;
    const { files, dictionary, termsByKey, inverted } = this;
    await this.cache.write({ files: files.known, dictionary: dictionary.saved, termsByKey, inverted });
  }

  private async restore(): Promise<readonly KnownFile[]> {
    const saved = await this.cache.read();
    if (!saved) return [];
    this.dictionary = new TermDictionary(saved.dictionary);
    this.termsByKey = saved.termsByKey;
    this.inverted = saved.inverted;
    return saved.files;
  }

  private async reindex(pages: readonly DocsPage[], job: Job): Promise<void> {
    // The dictionary only grows, so it starts afresh once edits have left most of its terms unused.
    const { sectionCounts } = this.inverted.postings;
    if (sectionCounts.filter(Boolean).length < sectionCounts.length / 2) {
      this.dictionary = new TermDictionary();
      this.termsByKey = new Map();
      this.inverted = { keys: [], postings: invert([], 0), linkCounts: new Map() };
    }
    this.indexed = undefined;
    const missing = pages.filter(({ key }) => !this.termsByKey.has(key));
    const reader = new TermReader(this.dictionary);
    for (const [done, page] of missing.entries()) {
      await job.pause({ source: page.source.title, done, total: missing.length });
      this.termsByKey.set(page.key, termsOfPage(page, reader));
      this.unsavedPages += 1;
    }
    const keys = pages.map(({ key }) => key);
    const current = new Set(keys);
    for (const key of this.termsByKey.keys()) if (!current.has(key)) this.termsByKey.delete(key);
    const all = keys.flatMap((key) => this.termsByKey.get(key) ?? []);
    const linkCounts = new Map<string, number>();
    for (const address of all.flatMap(({ links }) => links))
      linkCounts.set(address, (linkCounts.get(address) ?? 0) + 1);
    this.inverted = { keys, postings: invert(all, this.dictionary.size), linkCounts };
  }
}
