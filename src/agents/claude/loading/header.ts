// How Claude Code reads front matter: as YAML, then once more with risky values in quotes, and else as no fields at all.
import type { TextFile } from '../../../loading/disk';
import { isUtf16, wrongEncoding } from '../../../loading/findings/encoding';
import { finding, type Finding } from '../../../loading/findings/finding';
import { readFrontMatter, type Field } from '../../../loading/markdown/front-matter';
import { closeFrontMatter, rewriteAsYaml } from '../../../loading/markdown/repairs';
import { missingFrontMatter } from '../../../loading/markdown/shared-findings';
import { parseStrictYaml } from '../../../loading/markdown/strict-yaml';

export interface Header {
  readonly data: Readonly<Record<string, unknown>>;
  readonly fields: readonly Field[];
  readonly body: string;
  /** Why no field is read. */
  readonly fault?: Finding;
}

/** The front matter ends at the next three hyphens, even in the middle of a line. */
const FRONT_MATTER = /^---[^\S\n]*\n([^]*?)---/;
/** A line at the margin that is no key, comment, item or closing bracket, which other parsers forgive. */
const STRAY_LINE = /^[^\s#\]}.-][^:]*$/;
const RISKY_VALUE = /[{}[\]*&#!|>%@`]|: /;

export function readHeader(file: TextFile): Header {
  const frontMatter = readFrontMatter(file.text);
  const fields = frontMatter?.fields ?? [];
  const [whole = '', source] = FRONT_MATTER.exec(file.text) ?? [];
  const unread = { data: {}, fields, body: file.text.slice(whole.length) };
  if (isUtf16(file)) return { ...unread, fault: wrongEncoding(file) };
  if (!frontMatter) return { ...unread, fault: missingFrontMatter(file) };
  if (file.hadBareReturns) {
    const message = 'Its lines end with a carriage return alone.';
    return { ...unread, fault: finding('wrong-encoding', { message, fix: 'Save it with LF or CRLF line ends.' }) };
  }
  if (source === undefined) {
    return { ...unread, fault: finding('unclosed-front-matter', { quickFix: closeFrontMatter(frontMatter) }) };
  }
  const lines = withoutEarlierDuplicates(source.split('\n'), fields);
  const stray = lines.findIndex((line) => STRAY_LINE.test(line));
  const asWritten = parseStrictYaml(lines.join('\n'));
  const parsed = 'data' in asWritten ? asWritten : parseStrictYaml(lines.map(repaired).join('\n'));
  if ('data' in parsed && stray !== -1) {
    const data = { cause: 'a value goes on in a line that is not indented' };
    return { ...unread, fault: finding('invalid-yaml', { data, line: stray + 2, fix: 'Indent this line.' }) };
  }
  if ('data' in parsed) return { ...unread, data: parsed.data };
  const particulars = { data: { cause: parsed.error }, line: parsed.line + 1, quickFix: rewriteAsYaml(frontMatter) };
  return { ...unread, fault: finding('invalid-yaml', particulars) };
}

function withoutEarlierDuplicates(lines: readonly string[], fields: readonly Field[]): string[] {
  const last = new Map(fields.map((field) => [field.key, field]));
  const kept = [...lines];
  for (const field of fields) if (last.get(field.key) !== field) kept.fill('', field.from - 2, field.to - 2);
  return kept;
}

function repaired(line: string): string {
  const [, key, value = ''] = /^([a-zA-Z_-]+):\s+(\S.*)$/.exec(line) ?? [];
  const isRisky = RISKY_VALUE.test(value) && !/^(["']).*\1$/.test(value);
  return key && isRisky ? `${key}: ${JSON.stringify(value)}` : line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
}
