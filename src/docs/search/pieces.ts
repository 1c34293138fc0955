import { codeOf, type Block } from '../markdown/blocks';
import { readable } from '../markdown/readable';

/** A sentence, a table row or a line of code. Any run of pieces joins into Markdown that leaves no fence open. */
export interface Piece {
  readonly text: string;
  /** What stands between it and the piece before. */
  readonly gap: string;
  /** Undefined for the description in a page's front matter. */
  readonly block?: Block;
  /** The lines that open and close its code block. */
  readonly fence?: { readonly open: string; readonly close: string };
  /** The header of the table that it is a row of. */
  readonly header?: string;
}

const MAX_PIECE_LENGTH = 300;
const MAX_FENCE_LENGTH = 80;
const SENTENCE = /.{1,300}?(?:[.!?](?= )|[。！？]|$)|.{1,300}(?= )|.{1,300}/gsu;
const FENCE_MARK = /^(?:[\s>*+-]*(?:\d+[.)] +)?(?:`{3,}|~{3,}))+/;
const TABLE_HEADER = /^[^\n|]*\|.*\n[ |:]*-[-|: ]*(?=\n)/;

export function piecesOf(block: Block, text: string): Piece[] {
  const code = block.kind === 'fence' || block.kind === 'code' ? codeOf(block, text) : undefined;
  const fence = code && { open: code.fence + code.info.trim().slice(0, MAX_FENCE_LENGTH), close: code.fence };
  const prose = code ? '' : tidy(readable(block, text));
  const header = TABLE_HEADER.exec(prose.slice(0, 2 * MAX_PIECE_LENGTH))?.[0];
  const pieces: Piece[] = [];
  let gap = /\n[ \t>]*\n$/.test(text.slice(Math.max(0, block.start - 20), block.start)) ? '\n\n' : '\n';
  for (const [number, line] of (code?.lines ?? prose.split('\n')).entries()) {
    if (line.trim() === '') {
      if (code && pieces.length > 0) gap = '\n\n';
      continue;
    }
    for (const part of line.length > MAX_PIECE_LENGTH ? (line.match(SENTENCE) ?? []) : [line.trimEnd()]) {
      pieces.push({ text: part, gap, block, fence, header: number >= 2 ? header : undefined });
      gap = '';
    }
    gap = '\n';
  }
  return pieces;
}

export function piecesOfDescription(description = ''): Piece[] {
  return (description.match(SENTENCE) ?? []).map((text) => ({ text, gap: '' }));
}

export function joinPieces(pieces: readonly Piece[]): string {
  const runs: Piece[][] = [];
  for (const piece of pieces) {
    const run = runs.at(-1);
    if (run && run[0]?.block === piece.block) run.push(piece);
    else runs.push([piece]);
  }
  return runs
    .map((run) => `${run[0]?.gap ?? ''}${textOfRun(run)}`)
    .join('')
    .trim();
}

function withoutFenceMark(line: string): string {
  return line.replace(FENCE_MARK, '');
}

/** Padding costs tokens, and indented prose would read as code. A nested item stays nested. */
function tidy(prose: string): string {
  return prose
    .replace(/[ \t]{2,}|\t/g, ' ')
    .replace(/-{4,}/g, '---')
    .replace(/^ | $/gm, '')
    .replace(/^/, /^[ \t]{2,}(?:[-+*]|\d+[.)]) /.test(prose) ? '  ' : '');
}

function textOfRun(run: readonly Piece[]): string {
  const { fence, header } = run[0] ?? {};
  const text = run.map((piece, index) => (index > 0 ? piece.gap : '') + piece.text).join('');
  const lines = (header ? `${header}\n${text}` : text).split('\n');
  // Fence marks stay only in pairs, and only inside a longer fence, which makes them text.
  const marks = lines.filter((line) => /^\s*(?:```|~~~)/.test(line));
  const marksStay = fence && marks.length % 2 === 0 && !marks.some((line) => line.includes(fence.close));
  const body = (marksStay ? lines : lines.map(withoutFenceMark)).join('\n');
  return fence ? `${fence.open}\n${body}\n${fence.close}` : body;
}
