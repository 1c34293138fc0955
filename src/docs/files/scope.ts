import picomatch from 'picomatch';
import { isPagePath } from '../formats/to-markdown';
import type { DocsSource } from '../sources/source';

/** A docs folder declares its own routes in a file of this name. */
export const ROUTES_FILE = 'topics.json';

const IN_DOCS_FOLDER = /(?:^|\/)(?:docs?|documentation|guides|handbook|runbooks|wiki|adrs?)(?:\/|$)/i;
/** The pages that a project keeps beside its code, at any depth and in any letter case. */
const USUAL_GUIDE =
  /(?:^|\/)(?:readme|contribut|security|develop|architecture|hacking|building|install|testing|releasing|deploy|setup|support|governance|maintain|code.of.conduct|style.?guide|conventions|troubleshoot|faq|upgrad|migrating|onboarding|runbook)[^/]*$/i;
/** At the root and in `.github`, a name in capitals marks a page for people. */
const GUIDE_IN_CAPITALS =
  /^(?:\.github\/)?(?!LICEN[CS]E|COPYING|NOTICE|CHANGES|HISTORY|NEWS|\w*TEMPLATE)[A-Z][A-Z\d_-]+\.\w+$/;
/** The folders of `.github` hold templates and an agent's files, which may be named like guides. */
const BELOW_GITHUB = /^\.github\/[^/]+\/(?!(?:.*\/)?readme)/i;
const NEVER_DOCS = /(?:^|\/)(?:node_modules|bower_components|site-packages|__pycache__|\.(?!github$)[^/]*)$/;

/** Which paths belong to a source. Paths are relative to its folder, with `/`. */
export class Scope {
  private readonly include: readonly string[];
  private readonly globs: readonly ((path: string) => boolean)[];

  constructor(private readonly source: DocsSource) {
    this.include = source.include.map((entry) => entry.toLowerCase().replace(/\/$/, ''));
    this.globs = [
      ...source.exclude.flatMap((glob) => matcherOf(glob, true)),
      ...(source.hidden ?? []).flatMap((glob) => matcherOf(glob, false)),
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
    const isNamed = this.source.kind === 'guide' || (this.source.kind === 'library' && path === 'METADATA');
    return (isNamed || isPagePath(path)) && this.isAmongDocs(path);
  }

  /** Whether a file lies where docs do, whatever its format. */
  isAmongDocs(path: string): boolean {
    const isGuide =
      this.source.kind === 'workspace' &&
      ((USUAL_GUIDE.test(path) && !BELOW_GITHUB.test(path)) || GUIDE_IN_CAPITALS.test(path));
    return (isGuide || this.covers(path)) && !this.isExcluded(path);
  }

  mayHoldDocs(folder: string): boolean {
    const prefix = `${folder.toLowerCase()}/`;
    const isNamed = this.include.some((entry) => `${entry}/`.startsWith(prefix));
    const isReached = (this.source.kind === 'workspace' || this.covers(folder)) && !NEVER_DOCS.test(folder);
    return (isNamed || isReached) && !this.isExcluded(folder);
  }

  isExcluded(path: string): boolean {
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
