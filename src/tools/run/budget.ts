import { joinBlocks, counted } from '../../text/markdown';

export interface Budget {
  readonly tokens: number;
  readonly count: (text: string) => number | PromiseLike<number>;
}

/** A line is cut in the middle only when dropping it whole would waste more characters than this. */
const MAX_WASTED_CHARACTERS = 400;

/** The longest start of `markdown` that fits, with a note of what was left out and how to get it. */
export async function fitToBudget(markdown: string, howToGetMore: string, budget?: Budget): Promise<string> {
  if (!budget) return markdown;
  const fits = async (text: string): Promise<boolean> => (await budget.count(text)) <= budget.tokens;
  if (await fits(markdown)) return markdown;

  let best: string | undefined;
  for (let low = 0, high = markdown.length - 1; low <= high;) {
    const length = Math.floor((low + high) / 2);
    const candidate = cut(markdown, length, howToGetMore);
    if (await fits(candidate)) [best, low] = [candidate, length + 1];
    else high = length - 1;
  }
  if (best !== undefined) return best;
  const bareNote = 'Left out: no token budget.';
  return (await fits(bareNote)) ? bareNote : '';
}

function cut(markdown: string, length: number, howToGetMore: string): string {
  const start = markdown.slice(0, length);
  const lineStart = start.lastIndexOf('\n') + 1;
  const partLine = start.slice(lineStart);
  const wholeLines = start.slice(0, lineStart).trimEnd();
  const fence = openFence(wholeLines);
  // Half a code span would let the text in it act as Markdown.
  const safePart = (fence ? partLine : partLine.replace(/`.*/, '')).replace(/[\\\ud800-\udbff]+$/, '');
  const kept = safePart.length > MAX_WASTED_CHARACTERS ? `${start.slice(0, lineStart)}${safePart}…` : wholeLines;
  const linesLeft = markdown.slice(lineStart).split('\n').filter(Boolean).length;
  const note = `(${counted(linesLeft, 'more line')} left out to fit the token budget. ${howToGetMore}`.trimEnd();
  return joinBlocks(fence ? `${kept}\n${fence}` : kept, `${note})`);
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
