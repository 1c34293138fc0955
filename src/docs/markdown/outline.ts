import { LIMITS } from '../limits';
import { blocksOf, type Block } from './blocks';
import { readPageMetadata, type PageMetadata } from './metadata';
import { headingOf, readable } from './readable';

/** A heading and the text up to the next one. Text above the first heading is a section of level 0. */
export interface Section {
  readonly heading: string;
  readonly level: number;
  /** The page's title and the headings above this one, outermost first. */
  readonly parents: readonly string[];
  readonly line: number;
  readonly start: number;
  /** The section's text, without its heading. */
  readonly blocks: Block[];
}

export interface Outline {
  readonly title: string;
  readonly frontMatter: PageMetadata;
  /** A page has at least one section. */
  readonly sections: readonly Section[];
  readonly blocks: readonly Block[];
}

/** VitePress replaces this variable in a heading with the page's title. */
const TITLE_VARIABLE = /\{\{ *\$frontmatter\.title *\}\}/;

/** `path` is the page's path in its source, with `/`. */
export function outlineOf(text: string, path: string): Outline {
  const frontMatter = readPageMetadata(text);
  const blocks = blocksOf(text, frontMatter.length, /\.mdx$/i.test(path));
  const title = frontMatter.title ?? (titleOfHeadings(blocks, path) || titleOfPath(path));

  const line = blocks[0]?.line ?? 1;
  const top: Section = { heading: title, level: 0, parents: [], line, start: frontMatter.length, blocks: [] };
  const sections: Section[] = [];
  let trail: Section[] = [];
  for (const block of blocks) {
    const { level = 0, nested = true, source = '' } = block.heading ?? {};
    const heading =
      nested || sections.length >= LIMITS.pageSections
        ? ''
        : headingOf(source).text.replace(TITLE_VARIABLE, () => title);
    if (heading === '') {
      (trail.at(-1) ?? top).blocks.push(block);
      continue;
    }
    trail = trail.filter((parent) => parent.level < level);
    const above = trail.map((parent) => parent.heading);
    const parents = heading === title || above.includes(title) ? above : [title, ...above];
    const section = { heading, level, parents, line: block.line, start: block.start, blocks: [] };
    trail.push(section);
    sections.push(section);
  }

  const hasIntroduction = top.blocks.some((block) => /[\p{L}\p{N}]/u.test(readable(block, text)));
  return {
    title,
    frontMatter,
    blocks,
    sections: hasIntroduction || sections.length === 0 ? [top, ...sections] : sections,
  };
}

/** The sections below this one, at any depth. */
export function subsectionsOf({ sections }: Outline, section: Section): Section[] {
  const rest = sections.slice(sections.indexOf(section) + 1);
  const end = rest.findIndex(({ level }) => level <= section.level);
  return end === -1 ? rest : rest.slice(0, end);
}

function titleOfHeadings(blocks: readonly Block[], path: string): string {
  const at = blocks.findIndex(({ heading }) => heading?.nested === false);
  const [first, next] = [blocks[at]?.heading, blocks[at + 1]?.heading];
  if (first?.level !== 1) return '';
  // Some projects put their own name as a banner above each page's title.
  const below = first.source.startsWith('<h1') && next ? headingOf(next.source).text : '';
  const isTitle = next?.level === 1 || below.toLowerCase() === titleOfPath(path).toLowerCase();
  return below && isTitle ? below : headingOf(first.source).text;
}

function titleOfPath(path: string): string {
  const [name = '', folder] = path
    .replace(/\.\w+$/, '')
    .split('/')
    .reverse();
  return (/^(?:_?index|readme)$/i.test(name) ? (folder ?? name) : name).replace(/[-_]+/g, ' ');
}
