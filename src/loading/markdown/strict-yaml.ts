import { parseDocument, type ErrorCode, type YAMLError } from 'yaml';
import { lineAt } from '../../files/jsonc';
import { isRecord } from '../../is-record';
import { nestingDepth } from '../../text/nesting';
import { MAX_FRONT_MATTER_LENGTH } from './front-matter';

export type StrictYaml =
  | { readonly data: Readonly<Record<string, unknown>> }
  | { readonly error: string; readonly line: number; readonly code?: ErrorCode | 'PAST_LIMIT' };

const MAX_NESTING = 50;
const MAX_ALIASES = 100;

const UNQUOTED_COLON = 'a value holds a colon and a space, but is not in quotes';
const CAUSES: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: UNQUOTED_COLON,
  MULTILINE_IMPLICIT_KEY: 'a line is not of the form “key: value”',
  MISSING_CHAR: 'a quote, a bracket or the space after a colon is missing',
  TAB_AS_INDENT: 'a line is indented with a tab',
  BAD_INDENT: 'a line is wrongly indented',
  BAD_DQ_ESCAPE: 'a backslash in double quotes starts no known escape',
  BAD_SCALAR_START: 'a value starts with a reserved character, but is not in quotes',
  DUPLICATE_KEY: 'a key appears twice',
};
const NOT_YAML = 'a value is not in quotes, and does not read as plain text';

/** Parses as libyaml does, which differs from the `yaml` package in two ways. Lines count from the first of `source`. */
export function parseStrictYaml(source: string): StrictYaml {
  const limit = limitPassed(source);
  if (limit) return { error: limit, line: 1, code: 'PAST_LIMIT' };
  const control = source.search(/(?![\t\n\x85])\p{Cc}/u);
  if (control !== -1) return { error: 'it holds a control character', line: lineAt(source, control) };

  let document = parseDocument(source, { prettyErrors: false, logLevel: 'silent' });
  if (isUnindentedContinuation(document.errors[0])) {
    const indented = parseDocument(source.replace(/^(?![\w-]+:(\s|$))/gm, ' '.repeat(16)), { logLevel: 'silent' });
    if (indented.errors.length === 0) document = indented;
  }
  const [error] = document.errors;
  if (error) return { error: CAUSES[error.code] ?? NOT_YAML, line: lineAt(source, error.pos[0]), code: error.code };
  try {
    const data: unknown = document.toJS({ maxAliasCount: MAX_ALIASES }) ?? {};
    return isRecord(data) ? { data } : { error: 'it is not a set of “key: value” lines', line: 1 };
  } catch (thrown) {
    if (String(thrown).includes('Excessive')) {
      return { error: `expands more than ${MAX_ALIASES} aliases`, line: 1, code: 'PAST_LIMIT' };
    }
    const alias = Math.max(0, source.search(/[\s[,]\*/) + 1);
    return { error: 'a value starts with “*”, but is not in quotes', line: lineAt(source, alias) };
  }
}

/** libyaml lets a quoted text or a bracketed list go on at any indentation. */
function isUnindentedContinuation(error: YAMLError | undefined): boolean {
  return /^Missing closing|sufficiently indented/.test(error?.message ?? '');
}

/** The parser recurses, so size and depth are measured before it runs. */
function limitPassed(source: string): string | undefined {
  if (source.length > MAX_FRONT_MATTER_LENGTH) return `is longer than ${MAX_FRONT_MATTER_LENGTH / 1024} KB`;
  return nestingDepth(source) > MAX_NESTING ? `is nested deeper than ${MAX_NESTING} levels` : undefined;
}
