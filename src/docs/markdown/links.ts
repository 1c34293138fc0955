import type { Nodes } from 'mdast';
import { remark } from 'remark';
import type { Block } from './blocks';

export interface Link {
  readonly url: string;
  readonly isImage: boolean;
  /** Where the destination is written in the page. */
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

const PARSER = remark().freeze();
const MAY_HOLD_LOCAL_LINK = /(?:\]\(|\]: *|href=["'])(?! |https?:)|\]\( /;
/** remark takes quadratic time on some input, so it gets a long block line by line. */
const MAX_CHUNK_LENGTH = 3000;
const CHUNK = new RegExp(`.{1,${MAX_CHUNK_LENGTH}}`, 'g');

/** A short run of a page's text. */
export interface TextChunk {
  readonly text: string;
  readonly start: number;
  readonly line: number;
}

/** The chunks of these blocks that may hold a link to another file or heading. */
export function chunksWithLinks(blocks: readonly Block[], text: string): TextChunk[] {
  return blocks
    .flatMap(({ kind, start, end, line }): TextChunk[] => {
      const source = text.slice(start, end);
      if (kind === 'fence' || kind === 'code' || kind === 'hidden' || /^\s*(?:<!--|\{\s*\/\*)/.test(source)) return [];
      if (source.length <= MAX_CHUNK_LENGTH) return [{ text: source, start, line }];
      let next = start;
      return source.split('\n').flatMap((row, index) => {
        const rowStart = next;
        next += row.length + 1;
        return Array.from(row.matchAll(CHUNK), (match) => ({
          text: match[0],
          start: rowStart + match.index,
          line: line + index,
        }));
      });
    })
    .filter((chunk) => MAY_HOLD_LOCAL_LINK.test(chunk.text));
}

/** The links of a chunk, in reading order. */
export function linksIn({ text, start: offset, line: firstLine }: TextChunk): Link[] {
  // Out of its list or admonition, an indented paragraph would read as code.
  const source = text.trimStart();
  const links: Link[] = [];
  const add = (link: Pick<Link, 'url' | 'isImage'>, at: number, length: number): void => {
    const start = offset + text.length - source.length + at;
    const line = firstLine + text.slice(0, start - offset).split('\n').length - 1;
    links.push({ ...link, start, end: start + length, line });
  };

  const pending: Nodes[] = [PARSER.parse(source)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ('children' in node) pending.push(...node.children);
    const from = node.position?.start.offset ?? 0;
    const written = source.slice(from, node.position?.end.offset);
    if (node.type === 'html' && !written.startsWith('<!--')) {
      for (const { 0: match, 1: url = '', index } of written.matchAll(/\shref=["']([^"'<>]+)/g)) {
        add({ url, isImage: false }, from + index + match.length - url.length, url.length);
      }
    } else if ('url' in node && written.includes(']')) {
      const label = node.type === 'definition' ? node.identifier : undefined;
      const at = (label === undefined ? written.lastIndexOf('](') : written.indexOf(']:')) + 2;
      const [, space = '', destination = ''] =
        /^(\s*)(<[^>]*>|\S*)/.exec(written.slice(at, label === undefined ? -1 : undefined)) ?? [];
      const isFootnote = label?.startsWith('^') === true;
      if (!isFootnote)
        add({ url: node.url, isImage: node.type === 'image' }, from + at + space.length, destination.length);
    }
  }
  return links.sort((a, b) => a.start - b.start);
}
