import path from 'node:path';
import pLimit from 'p-limit';
import { Tokenizer } from '../../text/tokenizer';
import { checkSource } from '../checks/check';
import { SourceCache, type SourceSnapshot } from '../files/source-cache';
import { idOf, parseId } from '../ids';
import type { Job } from '../job';
import { locate } from '../read/locate';
import { passageOf } from '../read/passage';
import type { CheckedDocsFile, PageOutline, Passage, SearchResult, SourceOutline, SourceTopics } from '../results';
import { CacheFile, removeOldCacheFiles } from '../files/cache-file';
import { search } from '../search/search';
import { SourceIndex } from '../index/source-index';
import { sourcesNamed, type DocsSource } from '../sources/sources';
import { declaredTopics, routeOf, topicsOf } from '../read/topics';

/** Where a request finds its docs. */
export interface Setup {
  readonly sources: readonly DocsSource[];
  readonly cache: string;
}

/** What the worker can be asked. `source` narrows a request to the sources of that name or kind. */
export interface Requests {
  search: { input: { query: string; limit: number; source?: string }; output: SearchResult };
  read: { input: { id: string }; output: Passage };
  topics: { input: { source?: string }; output: SourceTopics[] };
  pages: { input: { source?: string }; output: SourceOutline[] };
  sections: { input: { id: string }; output: PageOutline };
  check: { input: { sources: readonly string[] }; output: CheckedDocsFile[] };
}

export type Handlers = {
  readonly [Name in keyof Requests]: (input: Requests[Name]['input']) => Promise<Requests[Name]['output']>;
};

const LISTED_PAGES = 40;
const LISTED_SKIPPED = 20;

/** Everything that the worker keeps between requests. */
export class DocsService {
  private readonly tokenizer = new Tokenizer();
  /** A search reads several indexes, and none of them may change meanwhile. */
  private readonly searches = pLimit(1);
  private held = new Map<string, SourceIndex>();
  private cacheFolder?: string;
  private isTidied = false;

  /** `build` changes whenever the code does. */
  constructor(private readonly build: string) {}

  handlers(setup: Setup, job: Job): Handlers {
    const held = this.hold(setup);
    const chosen = (name?: string): SourceIndex[] => {
      const names = (name ? sourcesNamed(name, setup.sources) : setup.sources).map((source) => source.name);
      return held.filter(({ files }) => names.includes(files.source.name));
    };
    const load = async (list: readonly SourceIndex[]): Promise<SourceSnapshot[]> => {
      const all: SourceSnapshot[] = [];
      for (const { files } of list) all.push(await files.snapshot(job));
      return all;
    };
    const find = (id: string): ReturnType<typeof locate> => {
      const parsed = parseId(id);
      return locate(
        parsed,
        chosen(parsed.source).map(({ files }) => files),
        job,
      );
    };

    return {
      search: ({ query, limit, source }) => this.searches(() => this.search(query, limit, chosen(source), job)),
      read: async ({ id }) => passageOf(await find(id), parseId(id).part),
      topics: async ({ source }) => topicsBySource(await load(chosen(source)), job),
      pages: async ({ source }) => (await load(chosen(source))).filter(hasFiles).map(outlineOfSource),
      sections: async ({ id }) => {
        const { page } = await find(id);
        const { title, sections } = page.outline;
        return { title, sections: sections.map((section) => ({ ...page.locationOf(section), level: section.level })) };
      },
      check: async ({ sources }) => {
        const checked: CheckedDocsFile[][] = [];
        const wanted = held.filter(({ files }) => sources.includes(files.source.name));
        for (const snapshot of await load(wanted)) checked.push(await checkSource(snapshot, job));
        return checked.flat();
      },
    };
  }

  /** Writes the indexes that have changed enough. It never fails. */
  async save(): Promise<void> {
    for (const index of this.held.values()) await index.save();
    if (this.isTidied || !this.cacheFolder) return;
    this.isTidied = true;
    await removeOldCacheFiles(this.cacheFolder);
  }

  /** Keeps what is known of these sources, and forgets the others. */
  private hold({ sources, cache }: Setup): SourceIndex[] {
    const folder = path.join(cache, 'docs');
    this.cacheFolder = folder;
    const earlier = this.held;
    this.held = new Map(
      sources.map((source) => {
        const key = JSON.stringify([folder, source]);
        const name = JSON.stringify([source.folder, source.include]);
        return [
          key,
          earlier.get(key) ?? new SourceIndex(new SourceCache(source), new CacheFile(folder, name, this.build)),
        ];
      }),
    );
    return [...this.held.values()];
  }

  private async search(query: string, limit: number, held: readonly SourceIndex[], job: Job): Promise<SearchResult> {
    const all: SourceSnapshot[] = [];
    for (const index of held) all.push(await index.update(job));
    const found = search(query, limit, held, this.tokenizer);
    const skipped = all.flatMap((snapshot) =>
      snapshot.skipped.slice(0, LISTED_SKIPPED).map((entry) => ({ source: snapshot.source.name, ...entry })),
    );
    return { ...found, topics: found.hits.length > 0 ? [] : await topicsBySource(all, job), skipped };
  }
}

function hasFiles({ pages, skipped }: SourceSnapshot): boolean {
  return pages.size + skipped.length > 0;
}

function outlineOfSource({ source, pages, skipped }: SourceSnapshot): SourceOutline {
  const listed = [...pages.values()].map((page) => ({
    id: idOf(source.name, page.path),
    path: page.path,
    file: page.file,
  }));
  return { source: source.name, pages: listed, skipped };
}

async function topicsBySource(all: readonly SourceSnapshot[], job: Job): Promise<SourceTopics[]> {
  const listed: SourceTopics[] = [];
  for (const snapshot of all.filter(hasFiles)) {
    const { source, pages, skipped } = snapshot;
    // Among many extensions, only what one has declared is worth a model's attention.
    const maxPages = source.kind === 'extension' && all.length > 1 ? 0 : LISTED_PAGES;
    listed.push({
      source: source.name,
      kind: source.kind,
      title: source.title,
      pages: pages.size,
      routes: (await topicsOf(snapshot, job, maxPages)).map(routeOf),
      brokenRoutes: declaredTopics(snapshot)
        .problems.map(({ message }) => message)
        .slice(0, LISTED_SKIPPED),
      unlistedPages: Math.max(0, pages.size - maxPages),
      skipped: skipped.slice(0, LISTED_SKIPPED),
    });
  }
  return listed;
}
