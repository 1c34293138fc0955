import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Problem } from '../../problem';
import { nearestNames } from '../../text/nearest';
import type { DocsPage } from '../files/page';
import { MARKDOWN_EXTENSION } from '../formats/to-markdown';
import type { SourceSnapshot } from '../files/source-cache';
import { foldersAbove, linkTarget, spellingsOfPath } from '../read/link-target';
import type { Link } from '../markdown/links';

/** Includes, macros and API generators add headings that are not in the file. */
const GENERATES_HEADINGS =
  /^[ \t]*(?:--8<--|::: \w+\.\w|\{[%!]-? *include|<!-- *@include|import .*\.mdx?["'])|^#+ .*(?:\{\{|<!--)/m;
/** Anchors of browsers, GitHub, footnotes, tabs, routers and plugins. */
const MADE_ELSEWHERE = /^(?:top|readme|L\d+(?:-L\d+)?|(?:fn(?:ref)?[:-]|__|[/+:!]).*)?$/;
const MAX_SUGGESTIONS = 200;

/** Judges the links of one source. It speaks only where a link is broken whatever builds the site. */
export class LinkChecker {
  private readonly isGenerated = new Map<DocsPage, boolean>();
  private pageNames?: Set<string>;
  private suggestions = 0;

  constructor(private readonly snapshot: SourceSnapshot) {}

  problemOf({ url, line }: Link, from: DocsPage): Problem | undefined {
    const target = linkTarget(url, from, this.snapshot);
    const broken = (cause: string, fix: string): Problem => {
      return { code: 'broken-link', severity: 'error', line, message: `The link to ${url} is broken: ${cause}.`, fix };
    };
    if (!target) return undefined;
    const { page, anchor } = target;
    if (!page) {
      return this.isMissing(target.path, from)
        ? broken('there is no such file', 'Correct the path, or remove the link.')
        : undefined;
    }
    if (MADE_ELSEWHERE.test(anchor) || page.anchors.find(anchor) || this.generates(page)) return undefined;
    const [near] = (this.suggestions += 1) <= MAX_SUGGESTIONS ? nearestNames(anchor, page.anchors.names) : [];
    return broken(
      `${page.path} has no such heading`,
      near ? `Did you mean #${near}?` : 'Link to a heading that exists.',
    );
  }

  private generates(page: DocsPage): boolean {
    if (!this.isGenerated.has(page)) this.isGenerated.set(page, GENERATES_HEADINGS.test(page.text));
    return this.isGenerated.get(page) === true;
  }

  private isMissing(target: string, from: DocsPage): boolean {
    const isFromRoot = target.startsWith('/');
    const isRoute = /^(?:\.html?|\.\d.*)?$/.test(path.posix.extname(target));
    // A site may serve anything from its root, and GitHub serves `../../issues`.
    if (isFromRoot ? !MARKDOWN_EXTENSION.test(target) : isRoute && target.startsWith('..')) return false;
    // A site's own rules, such as slugs and number prefixes, may put a page of that name there.
    if (isRoute && this.names().has(nameOf(target))) return false;
    const places = isFromRoot
      ? ['..', ...foldersAbove(from.path)].map((folder) => path.posix.join(folder, target))
      : [target];
    // What Git ignores is made by a build.
    return !places.some(
      (place) =>
        this.snapshot.scan.ignores.match(place) ||
        spellingsOfPath(place).some((file) => existsSync(path.join(this.snapshot.source.folder, file))),
    );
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
