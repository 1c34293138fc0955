import { counted, joinBlocks } from '../../text/markdown';

export interface Budget {
  readonly tokens: number;
  readonly count: (text: string) => number | PromiseLike<number>;
}

/** Agents put a tool's result of over 8,192 bytes in a file, and show the model only its first 500 characters. */
export const MAX_ANSWER_BYTES = 7900;

/** A line is cut in the middle only when dropping it whole would waste more characters than this. */
const MAX_WASTED_CHARACTERS = 400;

export interface Fitting {
  /** A sentence on a narrower question that gives the rest. */
  readonly whenCut?: string;
  readonly budget?: Budget;
  /** Where an earlier answer was cut. */
  readonly offset?: number;
}

/** As much of `markdown` as a model can be given, with a note of what was left out and how to get it. */
export async function fitToBudget(markdown: string, { whenCut = '', budget, offset = 0 }: Fitting): Promise<string> {
  const fits = async (text: string): Promise<boolean> =>
    Buffer.byteLength(text) <= MAX_ANSWER_BYTES && (!budget || (await budget.count(text)) <= budget.tokens);
  const { start, lead } = resumption(markdown, offset);
  const rest = lead + markdown.slice(start);
  if (await fits(rest)) return rest;

  let best: string | undefined;
  for (let low = lead.length, high = Math.min(rest.length - 1, MAX_ANSWER_BYTES); low <= high;) {
    const length = Math.floor((low + high) / 2);
    const { kept, end } = cut(rest, length);
    const left = counted(rest.slice(end).split('\n').filter(Boolean).length, 'more line');
    const next = `Call again with the same input and "offset": ${start + Math.max(0, end - lead.length)}.`;
    const candidate = joinBlocks(kept, `(${`${left} left out. ${next} ${whenCut}`.trimEnd()})`);
    if (await fits(candidate)) [best, low] = [candidate, length + 1];
    else high = length - 1;
  }
  if (best !== undefined) return best;
  const bareNote = 'Left out: no token budget.';
  return (await fits(bareNote)) ? bareNote : '';
}

/** Where an answer goes on, and what must lead it there so that quoted text is still quoted. */
function resumption(markdown: string, offset: number): { start: number; lead: string } {
  if (offset === 0) return { start: 0, lead: '' };
  if (offset >= markdown.length) return { start: markdown.length, lead: 'The answer ends before this offset.' };
  const lineStart = markdown.lastIndexOf('\n', offset - 1) + 1;
  const fence = openFence(markdown.slice(0, lineStart));
  // The answer may have changed since it was cut, so the offset may be anywhere.
  const start = lineStart + safeStart(markdown.slice(lineStart, offset), fence).length;
  return { start, lead: (fence ? `${fence}\n` : '') + (start > lineStart ? '…' : '') };
}

/** The start of the text, up to `end`, as Markdown that is whole. */
function cut(markdown: string, length: number): { kept: string; end: number } {
  const start = markdown.slice(0, length);
  const lineStart = start.lastIndexOf('\n') + 1;
  const wholeLines = start.slice(0, lineStart);
  const fence = openFence(wholeLines);
  const part = safeStart(start.slice(lineStart), fence);
  const isPartKept = part.length > MAX_WASTED_CHARACTERS;
  const kept = isPartKept ? `${wholeLines}${part}…` : wholeLines.trimEnd();
  return { kept: fence ? `${kept}\n${fence}` : kept, end: lineStart + (isPartKept ? part.length : 0) };
}

/** The start of a line up to where it can be split: half a code span or escape would let text act as Markdown. */
function safeStart(line: string, fence: string | undefined): string {
  const [wholeSpans = ''] = fence ? [line] : (/^(?:\\.|[^`\\]|(`+)(?!`).*?(?<!`)\1(?=[^`]))*/.exec(line) ?? []);
  return wholeSpans.replace(/[\ud800-\udbff]$/, '');
}

/** The fence, with its indent, that the text opens and does not close. */
function openFence(markdown: string): string | undefined {
  let open: string | undefined;
  for (const [, fence = '', rest = ''] of markdown.matchAll(/^( *`{3,})([^`\n]*)$/gm)) {
    if (!open) open = fence;
    else if (rest.trim() === '' && fence.trim().length >= open.trim().length) open = undefined;
  }
  return open;
}
