/** A top-level `key: value` of front matter, read line by line and forgivingly, as people mean it. */
export interface Field {
  readonly key: string;
  /** Its first line, and the line after its last, counted from 1. */
  readonly from: number;
  readonly to: number;
  /** Undefined for a nested mapping. */
  readonly value: string | readonly string[] | undefined;
  /** The value as it is written, on one line. */
  readonly raw: string;
  /** It comes after a line that is no `key: value`, or is a block indented with tabs: a forgiving parser stops there. */
  readonly isOutOfReach: boolean;
}

export interface FrontMatter {
  /** Its lines, from the opening `---` up to the closing one. */
  readonly lines: readonly string[];
  /** The line of the closing `---`; undefined when there is none, and the rest of the file is front matter. */
  readonly closedAt: number | undefined;
  readonly fields: readonly Field[];
}

export const MAX_FRONT_MATTER_LENGTH = 64 * 1024;

const KEY = /^([ \t]*)(["']?)([^\s"'#:[{-][^:]{0,200}?)\2[ \t]{0,20}:(?:[ \t]+|$)/;
const QUOTED = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')/;
const LIST_ITEM = /"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s,[\]][^,[\]]*/g;
const BLOCK_SCALAR = /^[|>][+\d-]*\s*(#.*)?$/;

export function readFrontMatter(text: string): FrontMatter | undefined {
  if (!/^---[^\S\n]*(\n|$)/.test(text)) return undefined;
  const close = text.search(/\n---[^\S\n]*(\n|$)/);
  const end = close === -1 ? text.length : close;
  const lines = text.slice(0, end).split('\n');
  return {
    lines,
    closedAt: close === -1 ? undefined : lines.length + 1,
    fields: readFields(text.slice(0, Math.min(end, MAX_FRONT_MATTER_LENGTH)).split('\n')),
  };
}

export function fieldOf(fields: readonly Field[] | undefined, key: string): Field | undefined {
  return fields?.find((field) => field.key === key);
}

export function textOf(fields: readonly Field[] | undefined, key: string): string | undefined {
  const value = fieldOf(fields, key)?.value;
  return typeof value === 'string' ? value : undefined;
}

/** The items of a list, or of a text that commas separate. Commas inside braces or brackets belong to the item. */
export function itemsOf(value: Field['value']): string[] {
  const items = [value ?? []]
    .flat()
    .flatMap((text) => text.match(/(?:\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|\[[^[\]]*\]|[^,])+/g) ?? []);
  return items.map((item) => item.trim()).filter(Boolean);
}

export function bodyOf(text: string): string {
  const frontMatter = readFrontMatter(text);
  return text
    .split('\n')
    .slice(frontMatter?.closedAt ?? 0)
    .join('\n');
}

function readFields(lines: readonly string[]): Field[] {
  const fields: Field[] = [];
  let isOutOfReach = false;
  for (let at = 1; at < lines.length;) {
    const line = lines[at] ?? '';
    const [lead, indent = '', , key] = KEY.exec(line) ?? [];
    if (lead === undefined || key === undefined) {
      isOutOfReach ||= !isBlank(line);
      at += 1;
      continue;
    }
    const first = line.slice(lead.length).replace(/^#.*/, '');
    const end = endOfValue(lines, at, indent.length, first);
    const rest = lines.slice(at + 1, end).map((more) => more.trim());
    const { value, raw, trailed = false } = readValue(first.trim(), rest);
    isOutOfReach ||= BLOCK_SCALAR.test(first) && lines[at + 1]?.startsWith('\t') === true;
    fields.push({ key, from: at + 1, to: end + 1, value, raw, isOutOfReach });
    isOutOfReach ||= trailed;
    at = end;
  }
  return fields;
}

function isBlank(line: string): boolean {
  return /^\s*(#|$)/.test(line);
}

/** The index after the last line of the value that starts on the line at `start`. */
function endOfValue(lines: readonly string[], start: number, indent: number, first: string): number {
  const isPlain = first !== '' && !/^["'[{]/.test(first) && !BLOCK_SCALAR.test(first);
  const closer = /^["']/.test(first) ? first[0] : first.startsWith('[') && ']';
  let awaited = closer && !first.includes(closer, 1) && closer;
  let end = start + 1;
  for (let at = end; at < lines.length; at += 1) {
    const line = lines[at] ?? '';
    if (line.trim() === '' || (line.startsWith('#') && !awaited)) continue;
    const depth = line.length - line.trimStart().length;
    const isItem = first === '' && depth === indent && /^\s*-(\s|$)/.test(line);
    if (!awaited && ((depth <= indent && !isItem) || (isPlain && KEY.test(line)))) break;
    if (awaited && line.includes(awaited)) awaited = false;
    end = at + 1;
  }
  return end;
}

function readValue(first: string, rest: readonly string[]): Pick<Field, 'value' | 'raw'> & { trailed?: boolean } {
  if (BLOCK_SCALAR.test(first)) {
    const value = rest.join(first.startsWith('|') ? '\n' : ' ');
    return { value, raw: value };
  }
  const parts = [first, ...rest].filter((part) => !isBlank(part));
  const raw = parts.join(' ');
  if (/^-(\s|$)/.test(raw)) {
    return { value: parts.filter((part) => part.startsWith('-')).map((part) => scalar(part.slice(1))), raw };
  }
  if (raw.startsWith('{') || (first === '' && KEY.test(raw))) {
    return { value: undefined, raw, trailed: raw.startsWith('{') && !isBlank(raw.slice(raw.lastIndexOf('}') + 1)) };
  }
  if (raw.startsWith('[')) {
    const list = parts.map(withoutComment).join(' ');
    const end = list.includes(']') ? list.lastIndexOf(']') : list.length;
    const value = (list.slice(1, end).match(LIST_ITEM) ?? []).map(scalar);
    return { value, raw, trailed: !isBlank(list.slice(end + 1)) };
  }
  const quoted = QUOTED.exec(raw)?.[0];
  if (quoted) return { value: scalar(quoted), raw, trailed: !isBlank(raw.slice(quoted.length)) };
  return { value: parts.map(withoutComment).join(' '), raw };
}

function scalar(written: string): string {
  const [quoted, double, single] = QUOTED.exec(written.trim()) ?? [];
  if (quoted === undefined) return withoutComment(written);
  return double?.replace(/\\n/g, '\n').replace(/\\(["\\])/g, '$1') ?? single?.replaceAll("''", "'") ?? '';
}

function withoutComment(text: string): string {
  return text.replace(/\s#.*/, '').trim();
}
