import { isSameList } from '../../is-same-list';
import { idf } from '../../text/bm25';
import type { CacheFile } from '../files/cache-file';
import type { Job } from '../job';
import type { DocsSource } from '../sources/source';
import { invert, type DocsPostings } from './postings';
import { TermDictionary, type SavedDictionary } from './term-dictionary';

export interface SavedLibraryTerms {
  readonly dictionary: SavedDictionary;
  /** By a library's name and version: the ids of its terms. */
  readonly termsByName: Map<string, Uint32Array>;
}

const MAX_LIBRARIES = 4;
/** A library is worth loading if it has this share of a query's terms, or a term that the other docs lack. */
const MIN_SHARE = 0.6;

/** Knows which libraries have which terms, so that a query that names none loads only the few that can answer it. */
export class LibraryTerms {
  private dictionary = new TermDictionary();
  private termsByName = new Map<string, Uint32Array>();
  /** In the postings, each library counts as one page. */
  private inverted?: { readonly names: readonly string[]; readonly postings: DocsPostings };

  /** `termsOf` indexes a library. It is called once for each version, since a published package never changes. */
  constructor(
    private readonly cache: CacheFile<SavedLibraryTerms>,
    private readonly termsOf: (library: DocsSource, job: Job) => Promise<readonly string[]>,
  ) {}

  async bestFor(
    terms: readonly { readonly term: string; readonly isMissing: boolean }[],
    libraries: readonly DocsSource[],
    job: Job,
  ): Promise<DocsSource[]> {
    if (libraries.length === 0) return [];
    const { starts, pages, pageLengths } = await this.update(libraries, job);
    const rows = new Map<number, { score: number; held: number; isNeeded: boolean }>();
    for (const { term, isMissing } of terms) {
      const id = this.dictionary.find(term);
      const holders = id === undefined ? [] : pages.subarray(starts[id], starts[id + 1]);
      for (const number of holders) {
        const { score = 0, held = 0, isNeeded = false } = rows.get(number) ?? {};
        rows.set(number, {
          score: score + idf(holders.length, libraries.length),
          held: held + 1,
          isNeeded: isNeeded || (isMissing && holders.length <= MAX_LIBRARIES),
        });
      }
    }
    // Of libraries that have the same terms, the one with the fewest others is likeliest to be about them.
    return [...rows]
      .filter(([, { held, isNeeded }]) => isNeeded || held >= terms.length * MIN_SHARE)
      .sort(([a, first], [b, second]) => second.score - first.score || (pageLengths[a] ?? 0) - (pageLengths[b] ?? 0))
      .slice(0, MAX_LIBRARIES)
      .flatMap(([number]) => libraries[number] ?? []);
  }

  private async update(libraries: readonly DocsSource[], job: Job): Promise<DocsPostings> {
    const { inverted } = this;
    const names = libraries.map(({ name }) => name);
    if (inverted && isSameList(inverted.names, names)) return inverted.postings;
    const saved = this.termsByName.size === 0 ? await this.cache.read() : undefined;
    if (saved) [this.dictionary, this.termsByName] = [new TermDictionary(saved.dictionary), saved.termsByName];
    const { dictionary, termsByName } = this;
    const missing = libraries.filter(({ name }) => !termsByName.has(name));
    this.inverted = undefined;
    for (const [done, library] of missing.entries()) {
      await job.pause({ source: 'installed libraries', done, total: missing.length });
      const ids = (await this.termsOf(library, job)).map((term) => dictionary.intern(term));
      termsByName.set(library.name, Uint32Array.from(ids));
    }
    this.termsByName = new Map(names.map((name) => [name, termsByName.get(name) ?? new Uint32Array()]));
    if (missing.length > 0) await this.cache.write({ dictionary: dictionary.saved, termsByName: this.termsByName });
    const asPages = [...this.termsByName.values()].map((terms) => ({
      terms,
      ends: Uint32Array.of(0, 0, terms.length),
    }));
    this.inverted = { names, postings: invert(asPages, dictionary.size) };
    return this.inverted.postings;
  }
}
