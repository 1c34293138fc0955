import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type JSONPath,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { once } from '../once';
import type { LocatedProblem } from '../problem';
import { MEGABYTE, readText } from './read-text';

export interface JsonDocument {
  /** All that could be read, even past a syntax error. Undefined for an empty file. */
  readonly value: unknown;
  readonly tree: Node | undefined;
  /** The first syntax error. It never quotes the text, which may hold a secret. */
  readonly error?: { readonly line: number; readonly cause: string };
  /** The line of the value at `path` or else at `otherPath`, or of the nearest parent that exists. */
  readonly lineOf: (path: JSONPath, otherPath?: JSONPath) => number;
}

export interface JsonFile extends JsonDocument {
  readonly exists: boolean;
  readonly problems: readonly LocatedProblem[];
}

const MAX_JSON_BYTES = 16 * MEGABYTE;
const MAX_JSON_DEPTH = 100;

/** Parses JSON as the editor does: comments and trailing commas are allowed. */
export function parseJsonc(text: string): JsonDocument {
  const tooDeepAt = offsetPastDepthLimit(text);
  if (tooDeepAt !== undefined) {
    const error = { line: lineAt(text, tooDeepAt), cause: `nested deeper than the limit of ${MAX_JSON_DEPTH} levels` };
    return { value: undefined, tree: undefined, error, lineOf: () => 1 };
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  // A file may be asked for thousands of lines, so it is scanned for them once.
  const lineStarts = once(() => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]);
  const lineOf = (path: JSONPath, otherPath = path): number => {
    const node = tree && (findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, otherPath));
    if (node) return countUpTo(lineStarts(), node.parent?.type === 'property' ? node.parent.offset : node.offset);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  return {
    value: tree && (getNodeValue(tree) as unknown),
    tree,
    error: first && { line: lineAt(text, first.offset), cause: describe(first) },
    lineOf,
  };
}

/** Reads a JSON file. A missing file has no value and no problem; any other failure is a problem. */
export async function readJsonc(file: string): Promise<JsonFile> {
  const read = await readText(file, MAX_JSON_BYTES);
  if ('failure' in read) {
    const exists = read.failure !== 'missing';
    const message = `The file ${read.reason}.`;
    const problem = fileError(file, 'unreadable-file', 1, message, 'Replace it with a readable JSON file.');
    return { ...parseJsonc(''), exists, problems: exists ? [problem] : [] };
  }
  const document = parseJsonc(read.text);
  const { error } = document;
  const problems = error
    ? [fileError(file, 'invalid-json', error.line, `Invalid JSON: ${error.cause}.`, 'Correct the JSON at this line.')]
    : [];
  return { ...document, exists: true, problems };
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line += 1;
  return line;
}

/** How many of the ascending numbers are at most `limit`. */
function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function fileError(file: string, code: string, line: number, message: string, fix: string): LocatedProblem {
  return { file, code, severity: 'error', line, message, fix };
}

function describe({ error }: ParseError): string {
  return printParseErrorCode(error)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase();
}

/** The parser recurses, so depth is measured before it runs. */
function offsetPastDepthLimit(text: string): number | undefined {
  const scanner = createScanner(text, true);
  let depth = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text[scanner.getTokenOffset()];
    if (first === '}' || first === ']') depth = Math.max(0, depth - 1);
    else if ((first === '{' || first === '[') && ++depth > MAX_JSON_DEPTH) return scanner.getTokenOffset();
  }
  return undefined;
}
