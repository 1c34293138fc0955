import path from 'node:path';
import { isInside, posixRelative } from '../../files/paths';
import { InputError } from '../../problem';
import { nearestNames } from '../../text/nearest';
import type { DocsPage } from '../files/page';
import type { SourceSnapshot, SourceCache } from '../files/source-cache';
import { idOf, type ParsedId } from '../ids';
import type { Job } from '../job';
import { pageAt } from './link-target';
import type { Section } from '../markdown/outline';
import { topicName, topicsOf } from './topics';

export interface Located {
  readonly snapshot: SourceSnapshot;
  readonly page: DocsPage;
  /** Undefined for the whole page. */
  readonly section?: Section;
}

/**
 * Finds what an id names in the first source that has it. It only looks the id up among the pages that were listed,
 * so no id can reach any other file.
 */
export async function locate(id: ParsedId, sources: readonly SourceCache[], job: Job): Promise<Located> {
  const isPath = /[./\\]/.test(id.path);
  // A bare topic is most likely the manual's, and a bare path such as README.md least likely.
  const rankOf = ({ source }: SourceCache): number => Number(isPath && source.kind === 'manual');
  const idsByName = new Map<string, string>();
  for (const files of sources.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const snapshot = await files.snapshot(job);
    const { source, pages, skipped } = snapshot;
    const written = relativePath(id.path, source.folder);
    const topics = isPath ? [] : await topicsOf(snapshot, job);
    const topic = topics.find(({ name }) => name === id.path) ?? topics.find(({ name }) => name === topicName(id.path));
    const page = topic?.page ?? pageNamed(written, snapshot);
    if (page) return { snapshot, page, section: id.anchor ? sectionIn(page, id.anchor) : topic?.section };
    const reason = skipped.find((entry) => entry.path === written)?.reason;
    if (reason) throw new InputError(`${idOf(source.name, written)} is left out of the docs: it ${reason}.`);
    for (const name of isPath ? pages.keys() : topics.map((entry) => entry.name)) {
      if (!idsByName.has(name)) idsByName.set(name, idOf(source.name, name));
    }
  }
  const near = nearestNames(id.path, idsByName.keys()).map((name) => idsByName.get(name) ?? name);
  const advice = near.length > 0 ? `Did you mean ${near.join(' or ')}?` : 'Search the docs for an id.';
  throw new InputError(`No page or topic of the docs is named "${id.path.slice(0, 200)}". ${advice}`);
}

function relativePath(written: string, folder: string): string {
  if (path.isAbsolute(written) && isInside(folder, written)) return posixRelative(folder, written);
  return path.posix.normalize(written.replaceAll('\\', '/'));
}

/** A source's own name stands for its first page, such as the guide or an extension's README. */
function pageNamed(written: string, { source, pages }: SourceSnapshot): DocsPage | undefined {
  const [first] = written === source.name ? pages.values() : [];
  return pageAt(written, pages) ?? pageAt(`docs/${written}`, pages) ?? first;
}

function sectionIn(page: DocsPage, anchor: string): Section {
  const section = page.anchors.find(anchor);
  if (section) return section;
  const anchors = page.outline.sections.map((entry) => page.anchors.nameOf(entry)).filter(Boolean);
  const near = nearestNames(anchor, anchors);
  const offered = (near.length > 0 ? near : anchors.slice(0, 10)).map((name) => `#${name}`);
  const advice = offered.length > 0 ? `It has ${offered.join(', ')}.` : 'It has no headings.';
  throw new InputError(`${page.locationOf().id} has no section #${anchor.slice(0, 200)}. ${advice}`);
}
