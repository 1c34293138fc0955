import type { SourceSnapshot } from '../files/source-cache';
import { idOf } from '../ids';
import type { Job } from '../job';
import type { SourceOutline, SourceTopics } from '../results';
import { declaredTopics, routeOf, topicsOf } from './topics';

const LISTED_PAGES = 40;
export const LISTED_SKIPPED = 20;

export function pagesBySource(all: readonly SourceSnapshot[]): SourceOutline[] {
  return groupedByName(all).map((group) => ({
    source: group[0].source.name,
    pages: group.flatMap(({ source, pages }) =>
      Array.from(pages.values(), ({ path, file }) => ({ id: idOf(source.name, path), path, file })),
    ),
    skipped: group.flatMap(({ skipped }) => skipped),
  }));
}

export async function topicsBySource(all: readonly SourceSnapshot[], job: Job): Promise<SourceTopics[]> {
  const listed: SourceTopics[] = [];
  for (const group of groupedByName(all)) {
    // The first of the agent's folders is its guide, whose questions stand for the rest.
    const [first] = group;
    const { name, kind, title } = first.source;
    // Among many sources, only the topics that an extension has declared are worth a model's attention.
    const maxPages = (kind === 'extension' || kind === 'library') && all.length > 1 ? 0 : LISTED_PAGES;
    const pages = group.reduce((sum, { pages: { size } }) => sum + size, 0);
    listed.push({
      source: name,
      kind,
      title,
      pages,
      routes: (await topicsOf(first, job, maxPages)).map(routeOf),
      brokenRoutes: declaredTopics(first)
        .problems.map(({ message }) => message)
        .slice(0, LISTED_SKIPPED),
      unlistedPages: pages - Math.min(first.pages.size, maxPages),
      skipped: group.flatMap(({ skipped }) => skipped).slice(0, LISTED_SKIPPED),
    });
  }
  return listed;
}

/** The snapshots that have any file, with those of one name together. */
function groupedByName(all: readonly SourceSnapshot[]): [SourceSnapshot, ...SourceSnapshot[]][] {
  const groups = new Map<string, [SourceSnapshot, ...SourceSnapshot[]]>();
  for (const snapshot of all.filter(({ pages, skipped }) => pages.size + skipped.length > 0)) {
    const group = groups.get(snapshot.source.name);
    if (group) group.push(snapshot);
    else groups.set(snapshot.source.name, [snapshot]);
  }
  return [...groups.values()];
}
