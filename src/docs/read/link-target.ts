import path from 'node:path';
import type { DocsPage } from '../files/page';
import { MARKDOWN_EXTENSION } from '../formats/to-markdown';
import type { SourceSnapshot } from '../files/source-cache';
import { decode } from '../ids';

export interface LinkTarget {
  /** Where it points, relative to the source's folder. A link from the root of a site keeps its `/`. */
  readonly path: string;
  readonly page?: DocsPage;
  readonly anchor: string;
}

/** A link to another site, a bundler's alias, or a template's placeholder. */
const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/|www\.|[@~$])|\{\{|\{%|\$\{/i;
const ENDINGS = ['.md', '.mdx', '/index.md', '/index.mdx', '/README.md', '/readme.md', '/_index.md'];

/** Where a link in `from` leads, as GitHub or a site generator would have it. Undefined if it leads to the web. */
export function linkTarget(url: string, from: DocsPage, { pages }: SourceSnapshot): LinkTarget | undefined {
  if (EXTERNAL.test(url)) return undefined;
  const [, written = '', fragment = ''] = /^([^?#]*)[^#]*#?(.*)/s.exec(url) ?? [];
  const [target, anchor] = [decode(written).replaceAll('\\', '/'), decode(fragment)];
  if (target === '') return { path: from.path, page: from, anchor };

  const folder = path.posix.dirname(from.path);
  const isFromRoot = target.startsWith('/');
  // A site serves `a/b.md` as `a/b/`, and its root may be any folder above the page.
  const bases = isFromRoot ? foldersAbove(from.path) : [folder];
  if (!isFromRoot && !MARKDOWN_EXTENSION.test(target)) bases.push(from.path.replace(MARKDOWN_EXTENSION, ''));
  const page = bases.map((base) => pageAt(path.posix.join(base, target), pages)).find(Boolean);
  return { path: isFromRoot ? target : path.posix.join(folder, target), page, anchor };
}

export function pageAt(written: string, pages: SourceSnapshot['pages']): DocsPage | undefined {
  return spellingsOfPath(written)
    .map((file) => pages.get(file))
    .find(Boolean);
}

/** The files that a path may stand for. */
export function spellingsOfPath(written: string): string[] {
  const base = written.replace(/\.html?$|\/$/, '');
  // Packaging an extension turns README.md into readme.md.
  return [written, written.replace(/README\.md$/, 'readme.md'), base, ...ENDINGS.map((ending) => base + ending)].map(
    (file) => path.posix.normalize(file),
  );
}

/** The folders that hold a file, outermost first. */
export function foldersAbove(file: string): string[] {
  const names = file.split('/');
  return names.map((_, count) => names.slice(0, count).join('/') || '.');
}
