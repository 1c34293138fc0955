import MarkdownIt from 'markdown-it';
import type { RuleBlock } from 'markdown-it/lib/parser_block.mjs';

type State = Parameters<RuleBlock>[0];

const MAX_NESTING = 60;
const MAX_TOKENS = 200_000;
const ADMONITION_INDENT = 4;

/** MkDocs writes `!!! note`, `??? tip` and `=== "Tab"` above an indented body, which is prose and not code. */
const admonition: RuleBlock = (state, line, endLine, silent) => {
  if (isIndented(state, line) || !/^(?:(?:!!!|\?\?\?\+?) *\w|===[+!]* +")/.test(startOf(state, line))) return false;
  if (silent) return true;
  takeLines(state, 'paragraph_open', line, line + 1);
  state.blkIndent += ADMONITION_INDENT;
  state.push('admonition_open', '', 1);
  state.md.block.tokenize(state, line + 1, endLine);
  state.push('admonition_close', '', -1);
  state.blkIndent -= ADMONITION_INDENT;
  return true;
};

/** MDX has no HTML blocks, but a comment may still span paragraphs. */
const comment: RuleBlock = (state, line, endLine, silent) => {
  const opening = /^(?:<!--|\{\s*\/\*)/.exec(startOf(state, line))?.[0];
  if (opening === undefined) return false;
  if (silent) return true;
  const closing = opening === '<!--' ? '-->' : '*/';
  let last = line;
  while (last < endLine - 1 && !state.src.slice(state.bMarks[last], state.eMarks[last]).includes(closing)) last += 1;
  takeLines(state, 'html_block', line, last + 1);
  return true;
};

/** Absurd structure is kept as plain text. The parser would drop the rest of the page, or run out of memory. */
const tooMuch: RuleBlock = (state, line, endLine) => {
  const isFull = state.tokens.length > MAX_TOKENS;
  if (!isFull && state.level < MAX_NESTING) return false;
  takeLines(state, 'paragraph_open', line, isFull ? endLine : line + 1);
  return true;
};

function parser(): MarkdownIt {
  const markdown = new MarkdownIt({ html: true }).disable('table');
  markdown.block.ruler.before('code', 'too_much', tooMuch);
  markdown.block.ruler.before('fence', 'admonition', admonition, { alt: ['paragraph'] });
  return markdown;
}

export const MARKDOWN: MarkdownIt = parser();

export const MDX: MarkdownIt = parser().disable('html_block');
MDX.block.ruler.before('fence', 'comment', comment, { alt: ['paragraph'] });

/** Indentation means nothing in MDX, so the parser gets the same lines without it. */
export function withoutIndents(mdx: string): string {
  return mdx.replace(/^[ \t]*(?:[-+*]|\d+[.)]) +(?=```|~~~)|^[ \t]+/gm, '');
}

function isIndented(state: State, line: number): boolean {
  return (state.sCount[line] ?? 0) - state.blkIndent >= 4;
}

function startOf(state: State, line: number): string {
  const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
  return state.src.slice(start, Math.min(start + 12, state.eMarks[line] ?? 0));
}

function takeLines(state: State, type: string, line: number, endLine: number): void {
  state.push(type, '', 0).map = [line, endLine];
  state.line = endLine;
}
