import type Token from 'markdown-it/lib/token.mjs';
import { MARKDOWN, MDX, withoutIndents } from './dialects';

/** Whole lines of a page that belong together. */
export interface Block {
  /** `code` is indented code, and `hidden` is what a reader of the rendered page never sees. */
  readonly kind: 'prose' | 'html' | 'heading' | 'fence' | 'code' | 'hidden';
  readonly start: number;
  readonly end: number;
  readonly line: number;
  /** `source` is its text as written. A heading inside a list, quote or admonition is `nested`. */
  readonly heading?: { readonly level: number; readonly source: string; readonly nested: boolean };
}

const MODULE_CODE = /^(?:import [^]{0,500}?["'][^"'\n]+["'];?$|export (?:const|default|function|let|\{))/m;
const TABLE_RULE = /^ *\|? *:?-+:? *\|/m;
const HTML_HEADING = /<h([1-6])\b[^<>]*>([^]{0,1000}?)<\/h\1>/gi;

/** The blocks of a page, in order. `from` is where its front matter ends. */
export function blocksOf(text: string, from: number, isMdx: boolean): Block[] {
  const body = text.slice(from);
  const firstLine = text.slice(0, from).split('\n').length;
  const starts = [from];
  for (let at = text.indexOf('\n', from); at !== -1; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const lines = (kind: Block['kind'], first: number, after: number): Block => ({
    kind,
    start: starts[first] ?? text.length,
    end: (starts[after] ?? text.length + 1) - 1,
    line: firstLine + first,
  });

  const tokens: Token[] = [];
  const parser = isMdx ? MDX : MARKDOWN;
  parser.block.parse(isMdx ? withoutIndents(body) : body, parser, {}, tokens);

  const blocks: Block[] = [];
  let covered = 0;
  /** Link definitions get no token. */
  const addDefinitionsUpTo = (line: number): void => {
    for (; covered < line; covered += 1) {
      const block = lines('prose', covered, covered + 1);
      if (block.end > block.start && text.slice(block.start, block.end).includes(']:')) blocks.push(block);
    }
  };

  for (const [index, token] of tokens.entries()) {
    const kind = kindOf(token, tokens[index + 1]?.content ?? '');
    if (!kind || !token.map) continue;
    addDefinitionsUpTo(token.map[0]);
    covered = token.map[1];
    const isMdxFence = token.type === 'fence' && kind === 'html';
    const block = isMdxFence
      ? lines(kind, token.map[0] + 1, token.map[0] + token.content.split('\n').length)
      : lines(kind, ...token.map);
    const nested = token.level > 0;
    if (kind === 'heading') {
      const source = tokens[index + 1]?.content ?? '';
      blocks.push({ ...block, heading: { level: Number(token.tag.slice(1)), source, nested } });
    } else if (!nested && (kind === 'html' || (isMdx && kind === 'prose'))) {
      for (const piece of splitAtHtmlHeadings(block, text)) blocks.push(piece);
    } else blocks.push(block);
  }
  addDefinitionsUpTo(starts.length);
  return blocks;
}

function kindOf(token: Token, inline: string): Block['kind'] | undefined {
  switch (token.type) {
    case 'paragraph_open':
      return token.level === 0 && /^(?:im|ex)port /.test(inline) && MODULE_CODE.test(inline) ? 'hidden' : 'prose';
    case 'heading_open':
      // A rule right below a table is no underline.
      return token.markup === '-' && TABLE_RULE.test(inline) ? 'prose' : 'heading';
    case 'html_block':
      return /^\s*<(?:script|style)\b/i.test(token.content) ? 'hidden' : 'html';
    case 'fence':
      // Docusaurus runs this fence as MDX.
      if (token.info.trim() !== 'mdx-code-block') return 'fence';
      return token.content.includes('<') && token.content.endsWith('\n') ? 'html' : 'hidden';
    case 'code_block':
      return 'code';
    default:
      return undefined;
  }
}

/** Many READMEs centre their title with `<h1 align="center">`. */
function splitAtHtmlHeadings(block: Block, text: string): Block[] {
  const source = text.slice(block.start, block.end);
  if (/^\s*(?:<!--|\{\s*\/\*|<pre\b)|`<h\d/i.test(source)) return [block];
  const pieces: Block[] = [];
  let { start, line } = block;
  const takeUpTo = (end: number, fields: Partial<Block> = {}): void => {
    const taken = text.slice(start, end);
    if (taken.trim() !== '') pieces.push({ kind: block.kind, start, end, line, ...fields });
    line += taken.split('\n').length - 1;
    start = end;
  };
  for (const match of source.matchAll(HTML_HEADING)) {
    takeUpTo(block.start + match.index);
    takeUpTo(start + match[0].length, {
      kind: 'heading',
      heading: { level: Number(match[1]), source: match[0], nested: false },
    });
  }
  takeUpTo(block.end);
  return pieces;
}

/** A code block's fence line and its code, without the indent or quote marks that they stand behind. */
export function codeOf(block: Block, text: string): { fence: string; info: string; lines: string[] } {
  const lines = text.slice(block.start, block.end).split('\n');
  const opening = block.kind === 'fence' ? /(`{3,}|~{3,})(.*)/.exec(lines.shift() ?? '') : null;
  const [, fence = '```', info = ''] = opening ?? [];
  const last = lines.at(-1)?.replace(/^[\s>]+/, '') ?? '';
  if (opening && last.startsWith(fence) && /^(?:`+|~+)\s*$/.test(last)) lines.pop();
  const indent = opening ? opening.index : (/^[ \t>]*/.exec(lines[0] ?? '')?.[0].length ?? 0);
  if (indent === 0) return { fence, info, lines };
  const margin = new RegExp(
    `^[ \\t${text.slice(block.start, block.start + indent).includes('>') ? '>' : ''}]{0,${indent}}`,
  );
  return { fence, info, lines: lines.map((line) => line.replace(margin, '')) };
}
