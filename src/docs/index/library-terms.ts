import { idf } from '../../text/bm25';
import type { CacheFile } from '../files/cache-file';
import type { Job } from '../job';
import type { DocsSource } from '../sources/source';

/** By a library's name and version: all its terms, with a line break before and after each. */
export type TermLists = Map<string, string>;

const MAX_LIBRARIES = 4;
/** A library is worth loading if it has this share of a query's terms, or a term that the other docs lack. */
const MIN_SHARE = 0.6;

/** Knows which libraries have which terms, so that a query that names none loads only the few that can answer it. */
export class LibraryTerms {
  private lists?: TermLists;

  /** `termsOf` indexes a library. It is called once for each version, since a published package never changes. */
  constructor(
    private readonly cache: CacheFile<TermLists>,
    private readonly termsOf: (library: DocsSource, job: Job) => Promise<readonly string[]>,
  ) {}

  async bestFor(
    terms: readonly { readonly term: string; readonly isMissing: boolean }[],
    libraries: readonly DocsSource[],
    job: Job,
  ): Promise<DocsSource[]> {
    if (libraries.length === 0) return [];
    const lists = await this.update(libraries, job);
    const rows = libraries.map((library) => ({
      library,
      list: lists.get(library.name) ?? '',
      score: 0,
      held: 0,
      isNeeded: false,
    }));
    for (const { term, isMissing } of terms) {
      const holders = rows.filter(({ list }) => list.includes(`\n${term}\n`));
      for (const row of holders) {
        row.score += idf(holders.length, rows.length);
        row.held += 1;
        row.isNeeded ||= isMissing && holders.length <= MAX_LIBRARIES;
      }
    }
    // Of libraries that have the same terms, the one with the fewest others is likeliest to be about them.
    return rows
      .filter(({ held, isNeeded }) => isNeeded || (held > 0 && held >= terms.length * MIN_SHARE))
      .sort((a, b) => b.score - a.score || a.list.length - b.list.length)
      .slice(0, MAX_LIBRARIES)
      .map(({ library }) => library);
  }

  private async update(libraries: readonly DocsSource[], job: Job): Promise<TermLists> {
    const lists = (this.lists ??= (await this.cache.read()) ?? new Map<string, string>());
    const missing = libraries.filter(({ name }) => !lists.has(name));
    for (const [done, library] of missing.entries()) {
      await job.pause({ source: 'installed libraries', done, total: missing.length });
      lists.set(library.name, `\n${(await this.termsOf(library, job)).join('\n')}\n`);
    }
    if (missing.length > 0) await this.cache.write(new Map(libraries.map(({ name }) => [name, lists.get(name) ?? ''])));
    return lists;
  }
}
