import type { Tokenizer } from '../../text/tokenizer';
import type { Page } from '../files/page';
import { codeOf, type Block } from '../markdown/blocks';
import { subsectionsOf, type Section } from '../markdown/outline';
import { readable } from '../markdown/readable';
import type { Query } from './query';

/** A sentence, a table row or a line of code. */
interface Piece {
  readonly text: string;
  /** What stands between it and the piece before. */
  readonly gap: string;
  readonly block: Block;
  /** The lines that open and close its code block. */
  readonly fence?: { readonly open: string; readonly close: string };
  /** The header of its table. */
  readonly header?: string;
}

const MAX_PIECE_LENGTH = 300;
const SENTENCE = /[^]{1,300}?(?:[.!?](?= )|[。！？]|$)|[^]{1,300}(?= )|[^]{1,300}/gu;
const FENCE_LINE = /^\s*(?:`{3,}|~{3,})/;
const TABLE_HEADER = /^.*\|.*\n[ |:]*-[-|: ]*(?=\n)/;

/** The run of about `length` characters that holds most of the query. */
export function excerptOf(page: Page, section: Section, query: Query, tokenizer: Tokenizer, length: number): string {
  const pieces = section.blocks.flatMap((block) => piecesOf(block, page.text));
  if (pieces.length === 0) {
    const below = subsectionsOf(page.outline, section).map(({ heading }) => `- ${heading}`);
    return page.outline.frontMatter.description ?? below.slice(0, 10).join('\n');
  }
  const inHeadings = new Set(tokenizer.terms([...section.parents, section.heading].join(' ')));
  // The reader has the headings already, so the excerpt is for the rest of the question.
  const weights = new Map(query.terms.map(({ term, weight }) => [term, inHeadings.has(term) ? weight / 4 : weight]));
  const matches = pieces.map(({ text }) => [...new Set(tokenizer.terms(text).filter((term) => weights.has(term)))]);
  const weightOf = (terms: Iterable<string>): number =>
    [...terms].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  const sizeOf = (index: number): number => (pieces[index]?.text.length ?? Infinity) + 1;

  let best = { first: 0, end: 0, size: 0, score: 0 };
  for (const [first, own] of matches.entries()) {
    if (own.length === 0) continue;
    const found = new Set<string>();
    for (let end = first, size = sizeOf(end), densest = 0; size <= length; size += sizeOf((end += 1))) {
      const terms = matches[end] ?? [];
      if (terms.length === 0) continue;
      for (const term of terms) found.add(term);
      densest = Math.max(densest, weightOf(terms));
      const score = weightOf(found) + densest;
      if (score > best.score + 1e-9) best = { first, end: end + 1, size, score };
    }
  }

  let { first, end, size } = best;
  const fits = (index: number): boolean => size + sizeOf(index) <= length;
  const startSize = pieces.slice(0, first).reduce((sum, { text }) => sum + text.length + 1, 0);
  if (size + startSize <= length * 0.7) [first, size] = [0, size + startSize];
  while (fits(first - 1) && pieces[first]?.gap === '') size += sizeOf((first -= 1));
  while (fits(end)) size += sizeOf(end++);
  while (fits(first - 1)) size += sizeOf((first -= 1));
  return joined(pieces.slice(first, end), first > 0, end < pieces.length);
}

function piecesOf(block: Block, text: string): Piece[] {
  const code = block.kind === 'fence' || block.kind === 'code' ? codeOf(block, text) : undefined;
  const fence = code && { open: code.fence + code.info.trim().slice(0, 80), close: code.fence };
  const prose = code ? '' : tidy(readable(block, text));
  const header = TABLE_HEADER.exec(prose.slice(0, 2 * MAX_PIECE_LENGTH))?.[0];
  const pieces: Piece[] = [];
  let gap = /\n[ \t>]*\n$/.test(text.slice(Math.max(0, block.start - 20), block.start)) ? '\n\n' : '\n';
  for (const line of code?.lines ?? prose.split('\n')) {
    if (line.trim() === '') {
      if (code) gap = '\n\n';
      continue;
    }
    for (const part of line.length > MAX_PIECE_LENGTH ? (line.match(SENTENCE) ?? []) : [line]) {
      pieces.push({ text: part, gap, block, fence, header });
      gap = '';
    }
    gap = '\n';
  }
  return pieces;
}

/** Padding costs tokens, and indented prose would read as code. */
function tidy(prose: string): string {
  return prose
    .replace(/[ \t]+/g, ' ')
    .replace(/-{4,}/g, '---')
    .replace(/^ | $/gm, '');
}

function joined(pieces: readonly Piece[], isCutAbove: boolean, isCutBelow: boolean): string {
  const runs: Piece[][] = [];
  for (const piece of pieces) {
    const run = runs.at(-1);
    if (run?.[0]?.block === piece.block) run.push(piece);
    else runs.push([piece]);
  }
  const text = runs.map((run) => `${run[0]?.gap ?? ''}${runText(run)}`).join('');
  return `${isCutAbove ? '…\n' : ''}${text.trim()}${isCutBelow ? '\n…' : ''}`;
}

function runText(run: readonly Piece[]): string {
  const { fence, header } = run[0] ?? {};
  const lines = run
    .map(({ gap, text }, index) => (index > 0 ? gap : '') + text)
    .join('')
    .split('\n');
  // Only whole pairs of fence marks stay, and only inside code, where the outer fence makes them text.
  const marksStay = fence !== undefined && lines.filter((line) => FENCE_LINE.test(line)).length % 2 === 0;
  const text = lines.map((line) => (marksStay ? line : line.replace(/^(?:\s*(?:`{3,}|~{3,}))+/, ''))).join('\n');
  if (fence) return `${fence.open}\n${text}\n${fence.close}`;
  return header &&
    !text.includes(header.slice(header.indexOf('\n') + 1)) &&
    !header.startsWith(text) &&
    !FENCE_LINE.test(header)
    ? `${header}\n${text}`
    : text;
}
