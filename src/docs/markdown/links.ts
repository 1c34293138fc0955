import type { Nodes } from 'mdast';
import { remark } from 'remark';
import type { Block } from './blocks';

export interface Link {
  readonly url: string;
  /** The label of a definition such as `[label]: url`. */
  readonly label?: string;
  readonly isImage: boolean;
  /** Where the destination is written in the page. */
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

const PARSER = remark().freeze();
const MAY_HOLD_LINK = /\][(:]|href=/;
/** The parser slows down more than in step with its input, so it gets a long block line by line. */
const MAX_PIECE_LENGTH = 3000;
const PIECE = new RegExp(`.{1,${MAX_PIECE_LENGTH}}`, 'g');

/** The links in these blocks, in order. */
export function linksOf(blocks: readonly Block[], text: string): Link[] {
  return blocks.flatMap(({ kind, start, end, line }) => {
    const source = text.slice(start, end);
    if (kind === 'fence' || kind === 'code' || kind === 'hidden') return [];
    if (source.length <= MAX_PIECE_LENGTH || /^\s*<!--/.test(source)) return linksIn(source, start, line);
    let offset = start;
    return source.split('\n').flatMap((text, index) => {
      const lineStart = offset;
      offset += text.length + 1;
      return [...text.matchAll(PIECE)].flatMap((piece) => linksIn(piece[0], lineStart + piece.index, line + index));
    });
  });
}

function linksIn(piece: string, offset: number, firstLine: number): Link[] {
  if (!MAY_HOLD_LINK.test(piece) || /^\s*\{\s*\/\*/.test(piece)) return [];
  // Out of its list or admonition, an indented paragraph would read as code.
  const source = piece.trimStart();
  const links: Link[] = [];
  const add = (link: Pick<Link, 'url' | 'label' | 'isImage'>, at: number, length: number): void => {
    const start = offset + piece.length - source.length + at;
    const line = firstLine + piece.slice(0, start - offset).split('\n').length - 1;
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
        add({ url: node.url, label, isImage: node.type === 'image' }, from + at + space.length, destination.length);
    }
  }
  return links.sort((a, b) => a.start - b.start);
}
