import { diffLines } from 'diff';

const MAX_LINES = 12;
const MAX_LINE_LENGTH = 600;
const LEAD_IN = 100;
/** Finding a longer diff takes too long. */
const MAX_EDITS = 2000;

/** The first lines that only one of two texts has, each led by `-` or `+`. */
export function changedLines(before: string, after: string): string {
  const diff = diffLines(before, after, { maxEditLength: MAX_EDITS });
  const only = (side: 'added' | 'removed', whole: string): string[] =>
    (diff?.flatMap((part) => (part[side] ? part.value : [])).join('') ?? whole)
      .split('\n')
      .filter((line) => line.trim());
  const [removed, added] = [only('removed', before), only('added', after)];
  return [...marked('-', removed, added), ...marked('+', added, removed)].join('\n');
}

function marked(sign: string, lines: readonly string[], others: readonly string[]): string[] {
  const shown = lines.slice(0, MAX_LINES).map((line) => `${sign} ${excerpt(line, others.slice(0, MAX_LINES))}`);
  return lines.length > MAX_LINES ? [...shown, `${sign} … and ${lines.length - MAX_LINES} more lines`] : shown;
}

/** A long line is shown from where it starts to differ, which in a paragraph may be its last sentence. */
function excerpt(line: string, others: readonly string[]): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const shared = others.map((other) => {
    let length = 0;
    while (length < line.length && line[length] === other[length]) length += 1;
    return length;
  });
  const start = Math.max(0, Math.max(0, ...shared) - LEAD_IN);
  const end = start + MAX_LINE_LENGTH;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).toWellFormed()}${end < line.length ? '…' : ''}`;
}
