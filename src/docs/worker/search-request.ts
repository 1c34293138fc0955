import { counted, listed } from '../../text/markdown';
import type { SourceSnapshot } from '../files/source-cache';
import type { SourceIndex } from '../index/source-index';
import type { Job } from '../job';
import { LISTED_SKIPPED, topicsBySource } from '../read/listings';
import type { SearchResult } from '../results';
import { isAboutProject, termsOfQuestion } from '../search/query';
import { search } from '../search/search';
import { AGENT_SOURCE } from '../sources/agent-sources';
import { namedIn, sourcesOf, type Dependency } from '../sources/dependencies';
import type { DocsSource } from '../sources/source';
import type { Indexes } from './indexes';
import { ALL_LIBRARIES, type RequestSources } from './request-sources';

export interface SearchInput {
  readonly query: string;
  readonly limit: number;
  readonly source?: string;
  /** The question is on a usual chore, whose words an agent's guide has too, in another sense. */
  readonly isOrdinaryWork?: boolean;
}

/**
 * Searches the docs at hand and the libraries that the query names. Only if those do not cover it does it pay for the
 * rest: running the agent's help, and looking for its words among all libraries.
 */
export async function searchRequest(
  { query, limit, source = '', isOrdinaryWork = false }: SearchInput,
  sources: RequestSources,
  indexes: Indexes,
  job: Job,
): Promise<SearchResult> {
  const snapshots = new Map<SourceIndex, SourceSnapshot>();
  const add = async (more: readonly DocsSource[]): Promise<void> => {
    for (const index of more.map((each) => indexes.of(each))) {
      if (!snapshots.has(index)) snapshots.set(index, await index.update(job));
    }
  };
  const isEverywhere = /^(?:all)?$/i.test(source.trim());
  const isAmongLibraries = ALL_LIBRARIES.test(source.trim());
  const run = (): ReturnType<typeof search> =>
    search(query, [...snapshots.keys()], { limit, isEverywhere, isOrdinaryWork });

  if (!isAmongLibraries) await add(await sources.named(source));
  const dependencies =
    isEverywhere || isAmongLibraries ? await sources.dependencies([...snapshots.values()]) : undefined;
  const named = namedIn(query, dependencies?.all ?? []);
  await add(sourcesOf(named));
  let found = run();
  const widen = async (more: readonly DocsSource[]): Promise<void> => {
    const before = snapshots.size;
    await add(more);
    if (snapshots.size > before) found = run();
  };

  const mayBeElsewhere = (): boolean => found.coverage !== 'good' && !isAboutProject(query);
  if (dependencies && mayBeElsewhere()) {
    const terms = termsOfQuestion(query).map((term) => ({
      term,
      isMissing: [...snapshots.keys()].every((index) => index.sectionsWith(term) === 0),
    }));
    const libraries = dependencies.installed(indexes.namesInUse);
    await widen(await indexes.libraryTerms(sources.workspaces).bestFor(terms, libraries, job));
  }
  const notSearched: (string | undefined)[] = [];
  if (((isEverywhere && !isOrdinaryWork) || source === AGENT_SOURCE) && mayBeElsewhere()) {
    notSearched.push(await sources.cacheHelp());
    await widen(await sources.named(source));
  }

  const all = [...snapshots.values()];
  const skipped = all.flatMap(({ source: { name }, skipped }) =>
    skipped.slice(0, LISTED_SKIPPED).map((entry) => ({ source: name, ...entry })),
  );
  if (found.coverage === 'good') return { ...found, topics: [], skipped, notSearched: [] };
  notSearched.push(...all.flatMap(passedOver), uninstalled(named, all));
  return {
    ...found,
    topics: await topicsBySource(all, job),
    skipped,
    notSearched: notSearched.filter((phrase) => phrase !== undefined),
  };
}

/** What lies among a source's docs, or beside them, and is not searched. */
function passedOver({
  source,
  scan: { otherFormats, strayPages, hasPlugAndPlay },
}: SourceSnapshot): (string | undefined)[] {
  if (source.kind === 'agent' || source.kind === 'manual' || source.kind === 'extension') return [];
  return [
    otherFormats.length > 0
      ? `${counted(otherFormats.length, 'file')} of ${source.name} in a format that is not read (${listed(otherFormats, 3)})`
      : undefined,
    strayPages.length > 0
      ? `${counted(strayPages.length, 'page')} of ${source.name} outside its docs folders (${listed(strayPages, 3)}), which selfKnowledge.docs.folders can add`
      : undefined,
    hasPlugAndPlay ? 'the packages that Yarn Plug’n’Play keeps in archives' : undefined,
  ];
}

function uninstalled(named: readonly Dependency[], searched: readonly SourceSnapshot[]): string | undefined {
  const names = new Set(named.map(({ name }) => name));
  for (const { source } of searched) names.delete(source.title);
  return names.size > 0 ? `${listed([...names], 3)}, of which no copy is in node_modules` : undefined;
}
