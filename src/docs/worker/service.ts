import path from 'node:path';
import pLimit from 'p-limit';
import { checkSource } from '../checks/check';
import type { SourceSnapshot } from '../files/source-cache';
import { parseId } from '../ids';
import type { Job } from '../job';
import { pagesBySource, topicsBySource } from '../read/listings';
import { locate, type Located } from '../read/locate';
import { passageOf } from '../read/passage';
import type { CheckedDocsFile, PageOutline, Passage, SearchResult, SourceOutline, SourceTopics } from '../results';
import { dependencyReader } from '../sources/dependencies';
import { isProjectSource, type DocsSource } from '../sources/source';
import { Indexes } from './indexes';
import { RequestSources, type Setup, type WorkerState } from './request-sources';
import { searchRequest, type SearchInput } from './search-request';

/** What the worker can be asked. `source` narrows a request to the sources of that name or kind. */
export interface Requests {
  search: { input: SearchInput; output: SearchResult };
  read: { input: { id: string }; output: Passage };
  topics: { input: { source?: string }; output: SourceTopics[] };
  pages: { input: { source?: string }; output: SourceOutline[] };
  sections: { input: { id: string }; output: PageOutline };
  /** Checks the docs that the person's team writes. */
  check: { input: object; output: CheckedDocsFile[] };
}

export type Handlers = {
  readonly [Name in keyof Requests]: (input: Requests[Name]['input']) => Promise<Requests[Name]['output']>;
};

/** Answers the worker's requests. */
export class DocsService {
  /** A search reads several indexes, and none of them may change meanwhile. */
  private readonly oneSearchAtATime = pLimit(1);
  private state?: WorkerState;
  private sourcesInUse = 0;

  /** `build` changes whenever the code does. */
  constructor(private readonly build: string) {}

  handlers(setup: Setup, job: Job): Handlers {
    const state = this.stateFor(setup);
    const { indexes } = state;
    const sources = new RequestSources(setup, state, job);
    const load = async (list: readonly DocsSource[]): Promise<SourceSnapshot[]> => {
      const all: SourceSnapshot[] = [];
      for (const source of list) all.push(await indexes.of(source).files.snapshot(job));
      return all;
    };
    const find = async (id: string): Promise<Located> => {
      const parsed = parseId(id);
      const files = (await sources.named(parsed.source)).map((source) => indexes.of(source).files);
      return locate(parsed, files, job);
    };

    return {
      search: (input) => this.oneSearchAtATime(() => searchRequest(input, sources, indexes, job)),
      read: async ({ id }) => passageOf(await find(id), parseId(id).part),
      topics: async ({ source }) => topicsBySource(await load(await sources.named(source)), job),
      pages: async ({ source }) => pagesBySource(await load(await sources.named(source))),
      sections: async ({ id }) => {
        const { page } = await find(id);
        const { title, sections } = page.outline;
        return { title, sections: sections.map((section) => ({ ...page.locationOf(section), level: section.level })) };
      },
      check: async () => {
        const checked: CheckedDocsFile[][] = [];
        for (const snapshot of await load(setup.sources.filter(isProjectSource)))
          checked.push(await checkSource(snapshot, job));
        return checked.flat();
      },
    };
  }

  async save(): Promise<void> {
    await this.state?.indexes.save(this.sourcesInUse);
  }

  private stateFor({ cache, sources }: Setup): WorkerState {
    const folder = path.join(cache, 'docs');
    this.sourcesInUse = sources.length;
    if (this.state?.indexes.folder !== folder) {
      this.state = {
        indexes: new Indexes(folder, this.build),
        dependenciesOf: dependencyReader(),
        helpFailures: new Map(),
      };
    }
    return this.state;
  }
}
