import path from 'node:path';
import type { Problem } from '../../problem';
import { nearestNames } from '../../text/nearest';
import type { DocsPage } from '../files/page';
import type { SourceSnapshot } from '../files/source-cache';
import { MARKDOWN_EXTENSION } from '../formats/to-markdown';
import type { Link } from '../markdown/links';
import { foldersAbove, linkTarget, spellingsOfPath } from '../read/link-target';
import { FolderListings } from './folder-listings';

/** Includes, macros and API generators add headings that are not in the file. */
const GENERATES_HEADINGS =
  /^[ \t]*(?:--8<--|::: \w+\.\w|\{[%!]-? *include|<!-- *@include|import .*\.mdx?["'])|^#+ .*(?:\{\{|<!--)/m;
/** Anchors of browsers, GitHub, footnotes, tabs, routers and plugins. */
const MADE_ELSEWHERE = /^(?:top|readme|L\d+(?:-L\d+)?|(?:fn(?:ref)?[:-]|__|[/+:!]).*)?$/;
/** A site serves the files of these folders from its root. */
const STATIC_FOLDERS = ['public', 'static'];
const MAX_SUGGESTIONS = 200;

/** Judges the links of one source. It speaks only where a link is broken whatever builds the site. */
export class LinkChecker {
  private readonly isGenerated = new Map<DocsPage, boolean>();
  private readonly disk: FolderListings;
  private pageNames?: Set<string>;
  private suggestions = 0;

  constructor(private readonly snapshot: SourceSnapshot) {
    this.disk = new FolderListings(snapshot.source.folder);
  }

  problemOf({ url, line }: Link, from: DocsPage): Problem | undefined {
    const target = linkTarget(url, from, this.snapshot);
    if (!target) return undefined;
    const broken = (cause: string, fix: string): Problem => {
      return { code: 'broken-link', severity: 'error', line, message: `The link to ${url} is broken: ${cause}.`, fix };
    };
    const { page, anchor } = target;
    if (page) {
      if (MADE_ELSEWHERE.test(anchor) || page.anchors.find(anchor) || this.generates(page)) return undefined;
      const [near] = (this.suggestions += 1) <= MAX_SUGGESTIONS ? nearestNames(anchor, page.anchors.names) : [];
      return broken(
        `${page.path} has no such heading`,
        near ? `Did you mean #${near}?` : 'Link to a heading that exists.',
      );
    }

    const places = this.placesOf(target.path, url, from);
    // What Git ignores is made by a build.
    if (!places || places.some((place) => this.snapshot.scan.ignores.match(place))) return undefined;
    const files = places.flatMap(spellingsOfPath).map((file) => file.replace(/\/$/, ''));
    const found = files.flatMap((file) => this.disk.find(file) ?? []);
    const [actual] = found;
    if (actual === undefined) return broken('there is no such file', 'Correct the path, or remove the link.');
    if (found.some((file) => files.includes(file))) return undefined;
    const message = `The link to ${url} differs in letter case from ${actual}. It works on Windows and macOS, but not on GitHub or Linux.`;
    return { code: 'link-case', severity: 'warning', line, message, fix: 'Write the path as the file has it.' };
  }

  private generates(page: DocsPage): boolean {
    if (!this.isGenerated.has(page)) this.isGenerated.set(page, GENERATES_HEADINGS.test(page.text));
    return this.isGenerated.get(page) === true;
  }

  /** The paths at which a file would satisfy the link. Undefined if it may work without any. */
  private placesOf(target: string, url: string, from: DocsPage): string[] | undefined {
    const isFromRoot = target.startsWith('/');
    const isRoute = /^(?:\.html?|\.\d.*)?$/.test(path.posix.extname(target));
    // An added folder may be a site's `docs`, but the folder above a workspace is no part of it.
    const above = [...(this.snapshot.source.kind === 'workspace' ? [] : ['..']), ...foldersAbove(from.path)];
    const site = above.findLast((folder) => this.disk.isSiteRoot(folder));
    // A site may serve anything from its root, and GitHub serves `../../issues`.
    if (isFromRoot ? !MARKDOWN_EXTENSION.test(target) : isRoute && target.startsWith('..')) return undefined;
    // A site's code may build any route, and its rules, such as slugs and number prefixes, may move a page to one.
    if (isRoute && (site !== undefined || this.names().has(nameOf(target)))) return undefined;
    if (isFromRoot) return ['..', ...foldersAbove(from.path)].map((folder) => path.posix.join(folder, target));
    if (site === undefined || MARKDOWN_EXTENSION.test(target)) return [target];
    // A site serves `a/b.md` as `a/b/`, which is where its links to images and downloads then start.
    const written = url.replace(/[?#].*/, '');
    const served = STATIC_FOLDERS.map((folder) => path.posix.join(site, folder, path.posix.join('/', written)));
    return [target, path.posix.join(from.path, written), ...served];
  }

  private names(): Set<string> {
    const pages = [...this.snapshot.pages.values()];
    return (this.pageNames ??= new Set(
      pages.flatMap((page) => [page.path, ...page.outline.frontMatter.slugs].map(nameOf)),
    ));
  }
}

function nameOf(route: string): string {
  const bare = route
    .toLowerCase()
    .replace(/\.(?:mdx?|html?)$/, '')
    .replace(/\/(?:_?index|readme)?$/, '');
  return path.posix.basename(bare).replace(/^\d+[-_. ]+/, '');
}
