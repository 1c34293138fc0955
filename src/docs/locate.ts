import path from 'node:path';
import { InputError } from '../problem';
import { nearestNames } from '../text/nearest';
import type { Page } from './files/page';
import type { Contents } from './files/shelf';
import { idOf, type ParsedId } from './ids';
import type { Job } from './job';
import { pageAt } from './link-target';
import type { Section } from './markdown/outline';
import { topicName, topicsOf } from './topics';

export interface Located {
  readonly contents: Contents;
  readonly page: Page;
  /** Undefined for the whole page. */
  readonly section?: Section;
}

/**
 * Finds what an id names in the first source that has it. It only looks the id up among the pages that were listed,
 * so no id can reach any other file.
 */
export async function locate(id: ParsedId, sources: readonly (() => Promise<Contents>)[], job: Job): Promise<Located> {
  const written = path.posix.normalize(id.path.replaceAll('\\', '/'));
  const known: string[] = [];
  for (const load of sources) {
    const contents = await load();
    const { source, pages, skipped } = contents;
    const exact = pages.get(written);
    const topics = exact ? [] : await topicsOf(contents, job);
    const topic = /[./]/.test(id.path) ? undefined : topics.find(({ name }) => name === topicName(id.path));
    const page = exact ?? topic?.page ?? pageAt(written, pages) ?? pageAt(`docs/${written}`, pages);
    if (page) return { contents, page, section: id.anchor ? sectionIn(page, id.anchor) : topic?.section };
    const reason = skipped.find((entry) => entry.path === written)?.reason;
    if (reason) throw new InputError(`${idOf(source.name, written)} is left out of the docs: it ${reason}.`);
    for (const name of [...pages.keys(), ...topics.map((entry) => entry.name)]) known.push(idOf(source.name, name));
  }
  const byName = new Map(known.reverse().map((entry) => [entry.slice(entry.indexOf(':') + 1), entry]));
  const near = nearestNames(written, byName.keys()).map((name) => byName.get(name) ?? name);
  const advice = near.length > 0 ? `Did you mean ${near.join(' or ')}?` : 'Use an id from search_docs.';
  throw new InputError(`No page or topic of the docs is named "${id.path.slice(0, 200)}". ${advice}`);
}

function sectionIn(page: Page, anchor: string): Section {
  const section = page.anchors.find(anchor);
  if (section) return section;
  const anchors = page.outline.sections.map((entry) => page.anchors.nameOf(entry)).filter(Boolean);
  const near = nearestNames(anchor, anchors);
  const offered = (near.length > 0 ? near : anchors.slice(0, 10)).map((name) => `#${name}`);
  const advice = offered.length > 0 ? `It has ${offered.join(', ')}.` : 'It has no headings.';
  throw new InputError(`${page.place().id} has no section #${anchor.slice(0, 200)}. ${advice}`);
}
