import type { JSONPath } from 'jsonc-parser';
import { parse, TomlError } from 'smol-toml';
import { once } from '../once';
import type { JsonDocument } from './jsonc';

const KEY_PART = /[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g;
const DOTTED_KEY = String.raw`(?:${KEY_PART.source})(?:[ \t]*\.[ \t]*(?:${KEY_PART.source})){0,20}`;
const HEADER = new RegExp(String.raw`^[ \t]*(\[\[?)[ \t]*(${DOTTED_KEY})[ \t]*\]`);
const ASSIGNMENT = new RegExp(String.raw`^[ \t]*(${DOTTED_KEY})[ \t]*=`);
const LONG_STRING = /"""[^]*?"""|'''[^]*?'''/g;

/** Parses TOML into the shape of parsed JSON. Of a file with a syntax error, the value is what stands above it. */
export function parseToml(text: string): JsonDocument {
  const lines = once(() => linesByPath(text));
  const lineOf = (path: JSONPath, otherPath = path): number =>
    lines().get(path.join('\n')) ??
    lines().get(otherPath.join('\n')) ??
    (path.length > 0 ? lineOf(path.slice(0, -1)) : 1);
  const { value, error } = attempt(text);
  const above = error && attempt(text.split('\n', error.line - 1).join('\n')).value;
  return { value: value ?? above, tree: undefined, error, lineOf };
}

function attempt(text: string): Partial<Pick<JsonDocument, 'value' | 'error'>> {
  try {
    return { value: parse(text, { integersAsBigInt: 'asNeeded' }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the text, which may hold a secret.
    const [cause = ''] = error.message.replace('Invalid TOML document: ', '').split('\n');
    return { error: { line: error.line, cause } };
  }
}

/** The first line of each table and key, by its path. The parser keeps no positions. */
function linesByPath(text: string): Map<string, number> {
  const found = new Map<string, number>();
  const lastItems = new Map<string, number>();
  let table: JSONPath = [];
  const lines = text.replace(LONG_STRING, (string) => string.replace(/[^\n]/g, '')).split('\n');
  for (const [index, line] of lines.entries()) {
    const [, brackets, header] = HEADER.exec(line) ?? [];
    const written = header ?? ASSIGNMENT.exec(line)?.[1];
    const parts = written?.match(KEY_PART) ?? [];
    const path = header ? [] : [...table];
    const note = (step: string | number): void => {
      path.push(step);
      if (!found.has(path.join('\n'))) found.set(path.join('\n'), index + 1);
    };
    for (const [at, part] of parts.entries()) {
      note(part.replace(/^["']|["']$/g, ''));
      const key = path.join('\n');
      if (brackets === '[[' && at === parts.length - 1) lastItems.set(key, (lastItems.get(key) ?? -1) + 1);
      const item = lastItems.get(key);
      if (item !== undefined) note(item);
    }
    if (header) table = path;
  }
  return found;
}
