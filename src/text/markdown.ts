// Text from files, tools and people enters Markdown only through these functions, so that it stays text.

/** Control characters but tab and line feed, and the marks that break or reorder text on screen. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Text that cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '\ufffd');
}

/** One printable line of at most `maxLength` characters. */
export function oneLine(text: string, maxLength = Infinity): string {
  const line = printable(text.replace(/\s+/g, ' ').trim());
  if (line.length <= maxLength) return line;
  return `${line.slice(0, maxLength - 1).replace(/\s+\S{0,20}$|[\ud800-\udbff]$/, '')}…`;
}

/** One line of text, escaped so that it forms no link, image, HTML, emphasis or block. */
export function plain(text: string, maxLength?: number): string {
  return oneLine(text, maxLength)
    .replace(/[\\`*[\]<~|$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/^[#>+=-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** Somebody else's words within a line, in quotation marks that they cannot close. */
export function quoted(text: string, maxLength?: number): string {
  return `“${plain(text.replace(/[“”]/g, '"'), maxLength)}”`;
}

/** A name, id or path as inline code. */
export function code(text: string): string {
  const line = oneLine(text) || ' ';
  const ticks = '`'.repeat(longestTickRun(line) + 1);
  const padding = line.includes('`') ? ' ' : '';
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

/** Somebody else's lines, unchanged, in a fence that they cannot close. */
export function fenced(text: string, label = 'quoted'): string {
  const fence = '`'.repeat(Math.max(3, longestTickRun(text) + 1));
  return `${fence}${label}\n${printable(text)}\n${fence}`;
}

/** Joins the blocks that are there with blank lines. */
export function joinBlocks(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function bullets(items: readonly (string | false | undefined)[]): string {
  return items.flatMap((item) => (item ? [`- ${item}`] : [])).join('\n');
}

/** "3 tools", "1 tool". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

/** The first items joined by commas, and how many more there are. */
export function listed(items: readonly string[], max: number): string {
  const rest = items.length - max;
  return items.slice(0, max).join(', ') + (rest > 0 ? ` and ${rest.toLocaleString('en-US')} more` : '');
}

function longestTickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
