import path from 'node:path';
import { detached, fold, spellings } from '../../text/tokenizer';
import type { DocsPage } from '../files/page';
import type { Section } from '../markdown/outline';
import { readable } from '../markdown/readable';
import guideKeywords from './guide-keywords.json';
import type { TermReader } from './term-reader';
import { UintList } from './uint-list';

/** A page as numbered terms, in reading order. */
export interface PageTerms {
  readonly terms: Uint32Array;
  /** For each section, where its context, its heading and its body end. */
  readonly ends: Uint32Array;
  /** The addresses of the other pages that it links to. */
  readonly links: readonly string[];
}

export interface SectionTerms {
  /** The page's path and title, the keywords of the page and the section, and the headings above. */
  readonly context: Uint32Array;
  readonly heading: Uint32Array;
  readonly body: Uint32Array;
}

/** Other words that people use for each question of the agents' guides, which share their headings. */
const GUIDE_KEYWORDS: ReadonlyMap<string, string> = new Map(Object.entries(guideKeywords));

const MAX_EXACT_LENGTH = 80;
const MAX_KEYWORDS_LENGTH = 500;

export function termsOfPage(page: DocsPage, reader: TermReader): PageTerms {
  const { text, outline } = page.parse();
  const { sections, frontMatter, title } = outline;
  const terms = new UintList(new Uint32Array());
  const ends: number[] = [];
  const add = (words: string): void => {
    reader.read(words, terms);
  };
  const keywords = [...frontMatter.topics, ...frontMatter.keywords].join(' ').slice(0, MAX_KEYWORDS_LENGTH);
  // A question on a library names it, which its pages seldom do.
  const owner = page.source.kind === 'library' ? page.source.title : '';
  const place = `${owner} ${page.path.replace(/\.\w+$/, '').replaceAll('/', ' ')} ${keywords}`;
  for (const section of sections) {
    const own = (page.source.isFaq && GUIDE_KEYWORDS.get(section.heading)) || keywordsOf(section, text);
    add(`${place} ${(section.parents.length > 0 ? section.parents : [title]).join(' ')} ${own}`);
    ends.push(terms.length);
    add(section.heading);
    const exact = exactTerm(section.heading);
    if (exact) terms.push(reader.dictionary.intern(exact));
    ends.push(terms.length);
    const body = section.blocks.map((block) =>
      block.kind === 'fence' || block.kind === 'code' ? text.slice(block.start, block.end) : readable(block, text),
    );
    add([section === sections[0] ? frontMatter.description : '', own, ...body].join('\n'));
    ends.push(terms.length);
  }
  return { terms: terms.view().slice(), ends: new Uint32Array(ends), links: linkedAddresses(page.path, text) };
}

/** Other words for a section's subject, from a `<!-- keywords: … -->` comment right below its heading. */
function keywordsOf({ blocks: [first] }: Section, text: string): string {
  const opening = first?.kind === 'html' ? text.slice(first.start, first.end) : '';
  return /^<!-- *keywords:([^>]*)-->/.exec(opening)?.[1]?.slice(0, MAX_KEYWORDS_LENGTH) ?? '';
}

/** A page's path without what a link to it may leave out. */
export function linkAddressOf(pagePath: string): string {
  return pagePath.replace(/\.(?:mdx?|html)$/, '').replace(/\/(?:index|README)?$/, '');
}

/** The pages that a page links to, found by a pattern: counting links does not need the slow parse of `links.ts`. */
function linkedAddresses(from: string, text: string): string[] {
  const written = new Set(
    Array.from(text.matchAll(/\](?:\(|: )([\w.][\w./-]{0,200})[#)\s]/g), ([, link = '']) => link),
  );
  const folder = from.slice(0, from.lastIndexOf('/') + 1);
  const resolved = (link: string): string => (link.includes('./') ? path.posix.join(folder, link) : folder + link);
  const addresses = new Set([...written].map((link) => linkAddressOf(resolved(link))));
  addresses.delete(linkAddressOf(from));
  return [...addresses].map(detached);
}

/** One term for a whole heading, so that a heading is found by its very words, even a stop word such as `with`. */
export function exactTerm(text: string): string | undefined {
  const words = text.length <= MAX_EXACT_LENGTH ? spellings(text) : [];
  return words.length > 0 ? `=${fold(words.join('_'))}` : undefined;
}

export function sectionsOf({ terms, ends }: Omit<PageTerms, 'links'>): SectionTerms[] {
  const sections: SectionTerms[] = [];
  for (let at = 0; at < ends.length; at += 3) {
    const start = ends[at - 1] ?? 0;
    sections.push({
      context: terms.subarray(start, ends[at]),
      heading: terms.subarray(ends[at], ends[at + 1]),
      body: terms.subarray(ends[at + 1] ?? 0, ends[at + 2]),
    });
  }
  return sections;
}
