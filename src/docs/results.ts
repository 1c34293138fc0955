// What the docs worker answers with. All of it is plain data, and all text in it is somebody else's.
import type { Problem } from '../problem';
import type { Skipped } from './files/scan';
import type { SourceKind } from './sources/source';

/** A section or page. */
export interface DocsLocation {
  /** What `read_docs` accepts. */
  readonly id: string;
  readonly source: string;
  /** Relative to the source's folder, with `/`. */
  readonly path: string;
  /** The absolute path. */
  readonly file: string;
  readonly line: number;
  readonly heading: string;
  /** The page's title and the headings above, outermost first. */
  readonly breadcrumb: readonly string[];
  /** For an agent's or a library's docs: the version that they are of, or when they were fetched. */
  readonly origin?: string;
  /** The address of a page that was downloaded. */
  readonly url?: string;
}

export interface Hit extends DocsLocation {
  /** Comparable only within one answer. */
  readonly score: number;
  readonly excerpt: string;
}

/** How much of the question one section holds. */
export type Coverage = 'good' | 'partial' | 'none';

export interface SearchResult {
  readonly coverage: Coverage;
  /** Empty when the docs do not cover the question. */
  readonly hits: readonly Hit[];
  /** Words of the question that no page has. */
  readonly unknownWords: readonly string[];
  /** What the docs do cover, unless the coverage is good. */
  readonly topics: readonly SourceTopics[];
  readonly skipped: readonly (Skipped & { readonly source: string })[];
  /** What else may hold the answer and was not searched, a phrase each. Empty when the coverage is good. */
  readonly notSearched: readonly string[];
}

export interface Passage extends DocsLocation {
  /** Markdown, with links to other docs turned into ids. */
  readonly text: string;
  readonly part: number;
  readonly parts: number;
  /** The id of the next part. */
  readonly next?: string;
}

export interface TopicRoute {
  readonly topic: string;
  /** The id of the page or section that it leads to. */
  readonly id: string;
  readonly source: string;
  readonly path: string;
  readonly file: string;
  readonly line: number;
  readonly title: string;
  /** A `topics.json` or an extension names it. The others are made from a page's title or front matter. */
  readonly isDeclared?: true;
}

export interface SourceTopics {
  readonly source: string;
  readonly kind: SourceKind;
  readonly title: string;
  readonly pages: number;
  /** Declared ones first, then those of the shallowest pages. A large source has more than are listed. */
  readonly routes: readonly TopicRoute[];
  readonly unlistedPages: number;
  /** What is wrong with each declared route that leads nowhere. */
  readonly brokenRoutes: readonly string[];
  readonly skipped: readonly Skipped[];
}

export interface SourceOutline {
  readonly source: string;
  readonly pages: readonly { readonly id: string; readonly path: string; readonly file: string }[];
  readonly skipped: readonly Skipped[];
}

export interface PageOutline {
  readonly title: string;
  /** In reading order. Level 0 is the text above the first heading. */
  readonly sections: readonly (DocsLocation & { readonly level: number })[];
}

export interface CheckedDocsFile {
  readonly file: string;
  readonly problems: readonly Problem[];
}
