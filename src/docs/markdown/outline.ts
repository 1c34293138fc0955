import Slugger from 'github-slugger';
import { fold } from '../../text/tokenizer';
import { LIMITS } from '../limits';
import { blocksOf, type Block } from './blocks';
import { readFrontMatter, type FrontMatter } from './front-matter';
import { headingOf, readable } from './readable';

/** A heading and the text up to the next one. Text above the first heading is a section of level 0. */
export interface Section {
  readonly heading: string;
  readonly level: number;
  /** Unique in its page. Empty at level 0. */
  readonly anchor: string;
  /** The page's title and the headings above this one, outermost first. */
  readonly parents: readonly string[];
  readonly line: number;
  readonly start: number;
  /** Without the heading. */
  readonly blocks: Block[];
}

export interface Outline {
  readonly title: string;
  readonly frontMatter: FrontMatter;
  /** Never empty. */
  readonly sections: readonly Section[];
  readonly blocks: readonly Block[];
  /** Every name that a link may use after `#`. */
  readonly anchors: ReadonlyMap<string, Section>;
}

const WRITTEN_ANCHOR = /\s(?:id|name)=["']?([^\s"'<>]+)|\{:? *#([^\s{}]+)/g;

/** `path` is the page's path in its source, with `/`. */
export function outlineOf(text: string, path: string): Outline {
  const frontMatter = readFrontMatter(text);
  const blocks = blocksOf(text, frontMatter.length, /\.mdx$/i.test(path));
  const first = blocks.find(({ heading }) => heading?.nested === false)?.heading;
  const title = frontMatter.title ?? ((first?.level === 1 && headingOf(first.source).text) || titleOfPath(path));

  const slugger = new Slugger();
  const anchors = new Map<string, Section>();
  const line = blocks[0]?.line ?? 1;
  const top: Section = {
    heading: title,
    level: 0,
    anchor: '',
    parents: [],
    line,
    start: frontMatter.length,
    blocks: [],
  };
  const sections = [top];
  let trail: Section[] = [];
  for (const block of blocks) {
    let section = trail.at(-1) ?? top;
    const names: (string | undefined)[] = [];
    if (block.heading) {
      const { level, nested, source } = block.heading;
      const { text: heading, id } = headingOf(source);
      const anchor = id === undefined ? slugger.slug(heading) || slugger.slug('section') : slugger.slug(id, true);
      names.push(anchor, id);
      if (!nested && heading !== '' && sections.length <= LIMITS.pageSections) {
        trail = trail.filter((parent) => parent.level < level);
        const above = trail.map((parent) => parent.heading);
        const parents = (above[0] ?? heading) === title ? above : [title, ...above];
        section = { heading, level, anchor, parents, line: block.line, start: block.start, blocks: [] };
        trail.push(section);
        sections.push(section);
      }
    }
    if (section.level === 0 || section.start !== block.start) section.blocks.push(block);
    if (block.kind !== 'fence' && block.kind !== 'code') {
      for (const match of text.slice(block.start, block.end).matchAll(WRITTEN_ANCHOR)) names.push(match[1] ?? match[2]);
    }
    for (const name of names) if (name && !anchors.has(name)) anchors.set(name, section);
  }
  for (const section of sections) anchors.set(section.anchor, section);

  const hasIntroduction = top.blocks.some((block) => /[\p{L}\p{N}]/u.test(readable(block, text)));
  return {
    title,
    frontMatter,
    blocks,
    anchors,
    sections: hasIntroduction || trail.length === 0 ? sections : sections.slice(1),
  };
}

/** Site generators differ in how they turn a heading into an anchor, but they keep its letters and digits. */
export function sectionAt({ anchors }: Outline, anchor: string): Section | undefined {
  const letters = (name: string): string => fold(name).replace(/^user-content-|[^\p{L}\p{N}]/gu, '');
  const wanted = letters(anchor);
  return anchors.get(anchor) ?? [...anchors].find(([name]) => letters(name) === wanted)?.[1];
}

/** The sections below this one, at any depth. */
export function subsectionsOf({ sections }: Outline, section: Section): Section[] {
  const rest = sections.slice(sections.indexOf(section) + 1);
  const end = rest.findIndex(({ level }) => level <= section.level);
  return end === -1 ? rest : rest.slice(0, end);
}

function titleOfPath(path: string): string {
  const [name = '', folder] = path
    .replace(/\.\w+$/, '')
    .split('/')
    .reverse();
  return (/^(?:_?index|readme)$/i.test(name) ? (folder ?? name) : name).replace(/[-_]+/g, ' ');
}
