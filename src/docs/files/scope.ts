import picomatch from 'picomatch';
import type { DocsSource } from '../sources/sources';

export const PAGE_EXTENSION = /\.(?:mdx?|markdown|mdown|mkd)$/i;
/** A docs folder declares its own routes in a file of this name. */
export const ROUTES_FILE = 'topics.json';

const IN_DOCS_FOLDER = /(?:^|\/)(?:docs?|documentation)(?:\/|$)/i;
const README = /(?:^|\/)readme[^/]*$/i;
const NEVER_DOCS = /(?:^|\/)(?:node_modules|bower_components|site-packages|__pycache__|\.(?!github$)[^/]*)$/;

/** Which paths belong to a source. Paths are relative to its folder, with `/`. */
export class Scope {
  private readonly include: readonly string[];
  private readonly globs: readonly ((path: string) => boolean)[];

  constructor(private readonly source: DocsSource) {
    this.include = source.include.map((entry) => entry.toLowerCase().replace(/\/$/, ''));
    this.globs = [
      ...source.exclude.flatMap((glob) => matcherOf(glob, true)),
      ...source.hidden.flatMap((glob) => matcherOf(glob, false)),
    ];
  }

  /** Whether everything at and below this path is docs. */
  covers(path: string): boolean {
    if (this.source.kind === 'workspace') return IN_DOCS_FOLDER.test(path);
    const lower = path.toLowerCase();
    return this.include.some((entry) => entry === '.' || entry === lower || lower.startsWith(`${entry}/`));
  }

  hasFile(path: string): boolean {
    if (path.endsWith(`/${ROUTES_FILE}`) || path === ROUTES_FILE) return this.covers(path);
    if (!PAGE_EXTENSION.test(path) && this.source.kind !== 'guide') return false;
    const isReadme = this.source.kind === 'workspace' && README.test(path);
    return (isReadme || this.covers(path)) && !this.isExcluded(path);
  }

  mayHoldDocs(folder: string): boolean {
    const prefix = `${folder.toLowerCase()}/`;
    const isNamed = this.include.some((entry) => `${entry}/`.startsWith(prefix));
    const isReached = (this.source.kind === 'workspace' || this.covers(folder)) && !NEVER_DOCS.test(folder);
    return (isNamed || isReached) && !this.isExcluded(folder);
  }

  private isExcluded(path: string): boolean {
    return this.globs.some((matches) => matches(path));
  }
}

function matcherOf(glob: string, nocase: boolean): ((path: string) => boolean)[] {
  try {
    return [picomatch(glob.replace(/^\.?\/|\/$/g, ''), { dot: true, nocase, nonegate: true, windows: false })];
  } catch {
    // An empty or overlong glob matches nothing.
    return [];
  }
}
