import MiniSearch, { type Options } from 'minisearch';
import type { Tokenizer } from '../../text/tokenizer';
import type { Page } from '../files/page';
import type { Contents } from '../files/shelf';
import type { Job } from '../job';
import type { CacheFile } from './cache';
import { addressOf, sectionsOf, termsOfPage, type PageTerms } from './page-terms';
import { Vocabulary } from './vocabulary';

export interface Totals {
  pages: number;
  sections: number;
  bodyTerms: number;
}

export interface SavedIndex {
  readonly terms: string[];
  readonly sectionCounts: number[];
  readonly pages: Map<string, PageTerms>;
  readonly linkCounts: Map<string, number>;
  readonly totals: Totals;
  readonly miniSearch: string;
}

export interface Candidate {
  readonly page: Page;
  readonly terms: PageTerms;
  /** How many pages of its source link to it. */
  readonly linkedFrom: number;
}

interface Document {
  readonly id: string;
  readonly headings: string;
  readonly body: string;
}

const OPTIONS: Options<Document> = {
  fields: ['headings', 'body'],
  tokenize: (text) => (text ? text.split(' ') : []),
  processTerm: (term) => term,
  searchOptions: { bm25: { k: 1.2, b: 0.5, d: 0 } },
};
/** Fewer changed pages than this share are quicker to index again at the next start than to save now. */
const SHARE_WORTH_SAVING = 0.05;

/** The index of one source. MiniSearch finds the best pages, whose terms are kept for ranking their sections. */
export class SourceIndex {
  vocabulary = new Vocabulary();
  totals: Totals = { pages: 0, sections: 0, bodyTerms: 0 };
  private miniSearch = new MiniSearch(OPTIONS);
  private termsByKey = new Map<string, PageTerms>();
  private pagesByKey = new Map<string, Page>();
  private linkCounts = new Map<string, number>();
  private indexed?: Contents;
  private unsavedPages = 0;

  constructor(private readonly cache: CacheFile<SavedIndex>) {}

  /** Indexes what changed. What a cancelled update has done is kept for the next. */
  async update(contents: Contents, tokenizer: Tokenizer, job: Job): Promise<void> {
    if (contents === this.indexed) return;
    this.indexed = undefined;
    if (this.termsByKey.size === 0 && contents.pages.size > 0) this.restore(await this.cache.read());
    this.pagesByKey = new Map([...contents.pages.values()].map((page) => [page.key, page]));
    for (const [key, terms] of this.termsByKey) {
      if (this.pagesByKey.has(key)) continue;
      this.remove(key, terms);
      await job.pause();
    }
    const missing = [...this.pagesByKey.values()].filter(({ key }) => !this.termsByKey.has(key));
    for (const [done, page] of missing.entries()) {
      await job.pause({ source: contents.source.title, done, total: missing.length });
      this.add(page.key, termsOfPage(page, tokenizer, this.vocabulary));
    }
    this.indexed = contents;
  }

  /** The pages that match these terms best. */
  candidates(terms: readonly string[], limit: number): Candidate[] {
    return this.miniSearch
      .search(terms.join(' '))
      .map(({ id, score, queryTerms }) => ({ key: id as string, score: score / queryTerms.length }))
      .sort((a, b) => b.score - a.score || (a.key < b.key ? -1 : 1))
      .slice(0, limit)
      .flatMap(({ key }) => {
        const [page, pageTerms] = [this.pagesByKey.get(key), this.termsByKey.get(key)];
        return page && pageTerms
          ? { page, terms: pageTerms, linkedFrom: this.linkCounts.get(addressOf(page.path)) ?? 0 }
          : [];
      });
  }

  /** Terms that begin with this one. */
  completions(prefix: string): string[] {
    return this.miniSearch.search(prefix, { prefix: true }).flatMap(({ terms }) => terms);
  }

  async save(): Promise<void> {
    if (this.unsavedPages <= this.totals.pages * SHARE_WORTH_SAVING) return;
    this.unsavedPages = 0;
    const { terms, sectionCounts } = this.vocabulary;
    const miniSearch = JSON.stringify(this.miniSearch);
    await this.cache.write({
      terms,
      sectionCounts,
      pages: this.termsByKey,
      linkCounts: this.linkCounts,
      totals: this.totals,
      miniSearch,
    });
  }

  private restore(saved: SavedIndex | undefined): void {
    if (!saved) return;
    this.miniSearch = MiniSearch.loadJSON(saved.miniSearch, OPTIONS);
    this.vocabulary = new Vocabulary(saved.terms, saved.sectionCounts);
    this.termsByKey = saved.pages;
    this.linkCounts = saved.linkCounts;
    this.totals = saved.totals;
  }

  private add(key: string, terms: PageTerms): void {
    this.termsByKey.set(key, terms);
    this.miniSearch.add(this.documentOf(key, terms));
    this.count(terms, 1);
  }

  private remove(key: string, terms: PageTerms): void {
    this.termsByKey.delete(key);
    this.miniSearch.remove(this.documentOf(key, terms));
    this.count(terms, -1);
  }

  private count(terms: PageTerms, change: 1 | -1): void {
    this.unsavedPages += 1;
    this.totals.pages += change;
    for (const address of terms.links) {
      const count = (this.linkCounts.get(address) ?? 0) + change;
      if (count > 0) this.linkCounts.set(address, count);
      else this.linkCounts.delete(address);
    }
    for (const { all, body } of sectionsOf(terms)) {
      this.vocabulary.count(all, change);
      this.totals.sections += change;
      this.totals.bodyTerms += change * body.length;
    }
  }

  private documentOf(id: string, terms: PageTerms): Document {
    const sections = sectionsOf(terms);
    const headings = sections.flatMap(({ context, heading }, index) => (index === 0 ? [context, heading] : [heading]));
    return { id, headings: this.fieldOf(headings), body: this.fieldOf(sections.map(({ body }) => body)) };
  }

  /** Each occurrence costs MiniSearch a walk down its tree, so it gets only the 1st, 2nd, 4th, 8th and so on. */
  private fieldOf(runs: readonly Uint32Array[]): string {
    const counts = new Map<number, number>();
    const kept: (string | undefined)[] = [];
    for (const run of runs) {
      for (const id of run) {
        const earlier = counts.get(id) ?? 0;
        counts.set(id, earlier + 1);
        if ((earlier & (earlier + 1)) === 0) kept.push(this.vocabulary.terms[id]);
      }
    }
    return kept.join(' ');
  }
}
