import { parse, type ParseError } from 'jsonc-parser';
import { lineAt, parseJsonc, type JsonDocument } from '../../files/jsonc';
import { parseToml } from '../../files/toml';
import type { QuickFix } from '../../problem';
import type { Disk, TextFile } from '../disk';
import { byteOrderMark, isUtf16, wrongEncoding } from '../findings/encoding';
import { finding, type Finding } from '../findings/finding';

const MAX_EDITED_LENGTH = 64 * 1024;

export type ParsedJsonFile = TextFile & JsonDocument;

/** A `.toml` file is parsed as TOML, into the same shape. */
export function asJson(file: TextFile): ParsedJsonFile {
  return { ...file, ...(file.file.endsWith('.toml') ? parseToml : parseJsonc)(file.text) };
}

/** Undefined for a file that is missing or cannot be read. */
export async function readAsJson(file: string, disk: Disk): Promise<ParsedJsonFile | undefined> {
  const text = await disk.read(file);
  return 'failure' in text ? undefined : asJson(text);
}

/** Why a parser that allows comments and trailing commas rejects the file. */
export function jsoncFault(file: ParsedJsonFile): Finding | undefined {
  if (isUtf16(file)) return wrongEncoding(file);
  if (!file.error) return undefined;
  return finding('invalid-json', { data: { cause: file.error.cause }, line: file.error.line, editorReports: true });
}

/** Why a TOML parser rejects the file. */
export function tomlFault(file: ParsedJsonFile): Finding | undefined {
  if (file.encoding !== 'utf-8') return wrongEncoding(file);
  return file.error && finding('invalid-toml', { data: { cause: file.error.cause }, line: file.error.line });
}

/** Why a parser of plain JSON rejects the file. */
export function strictJsonFault(file: ParsedJsonFile, { allowsComments = false } = {}): Finding | undefined {
  const fault = jsoncFault(file) ?? (file.hadBom ? byteOrderMark() : undefined);
  if (fault) return fault;
  const errors: ParseError[] = [];
  parse(file.text, errors, { disallowComments: !allowsComments, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return undefined;
  if (allowsComments) {
    const line = lineAt(file.text, file.text.lastIndexOf(',', first.offset));
    return finding('invalid-json', { message: 'It has a comma after the last item.', fix: 'Remove that comma.', line });
  }
  const extra = file.text[first.offset] === '/' ? 'a comment' : 'a comma after the last item';
  return finding('invalid-json', {
    message: `It must be plain JSON, and has ${extra}.`,
    fix: 'Remove comments and trailing commas.',
    line: lineAt(file.text, first.offset),
  });
}

export function replaceInLine(text: string, line: number, old: string, replacement: string): QuickFix | undefined {
  if (text.length > MAX_EDITED_LENGTH) return undefined;
  const written = text.split('\n', line).at(-1) ?? '';
  if (!written.includes(old)) return undefined;
  const edit = { from: line, to: line + 1, text: `${written.replace(old, () => replacement)}\n` };
  return { title: `Change ${old} to ${replacement}`, edit };
}
