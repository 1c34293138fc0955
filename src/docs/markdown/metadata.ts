import { parse as parseToml, TomlError } from 'smol-toml';
import { parse as parseYaml, YAMLParseError } from 'yaml';
import { lineAt } from '../../files/jsonc';
import { isRecord } from '../../is-record';
import { messageOf } from '../../problem';
import { oneLine } from '../../text/markdown';
import { nestingDepth } from '../../text/nesting';
import { LIMITS } from '../limits';

/** What a page's front matter says. */
export interface PageMetadata {
  /** How many characters the front matter takes up at the top of the page. */
  readonly length: number;
  readonly title?: string;
  readonly description?: string;
  readonly topics: readonly string[];
  readonly keywords: readonly string[];
  /** Names that a site generator serves the page under. */
  readonly slugs: readonly string[];
  readonly error?: { readonly line: number; readonly cause: string };
}

const YAML_BLOCK = /^(\n{0,3}---[ \t]*\n)((?:[^]*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const TOML_BLOCK = /^(\n{0,3}\+\+\+[ \t]*\n)((?:[^]*?\n)??)\+\+\+[ \t]*(?:\n|$)/;
const OPENS_WITH_KEY = /^(?:[ \t]*(?:#.*)?\n){0,50}[ \t]*["']?[\w$.-]+["']?[ \t]*:/;
const NONE: PageMetadata = { length: 0, topics: [], keywords: [], slugs: [] };

export function readPageMetadata(text: string): PageMetadata {
  const toml = TOML_BLOCK.exec(text);
  const [block, opening = '', body = ''] = toml ?? YAML_BLOCK.exec(text) ?? [];
  if (block === undefined) return NONE;
  // Text between two rules is part of the page.
  if (!toml && body.trim() !== '' && !OPENS_WITH_KEY.test(body)) return NONE;
  try {
    return { ...fieldsOf(parse(body, toml !== null)), length: block.length };
  } catch (error) {
    const line = lineAt(text, opening.length) + lineOfError(error) - 1;
    const cause = oneLine(messageOf(error).replace(/( at line \d|\n)[^]*/, ''), 200);
    const title = /^title *[:=](.*)/m.exec(body)?.[1]?.replace(/^\s*["']|["']$/g, '');
    return { ...fieldsOf({ title }), length: block.length, error: { line, cause } };
  }
}

function parse(body: string, isToml: boolean): unknown {
  if (body.length > LIMITS.frontMatterCharacters) {
    throw new Error(`it is longer than the limit of ${LIMITS.frontMatterCharacters} characters`);
  }
  if (nestingDepth(body) > LIMITS.frontMatterDepth) {
    throw new Error(`it is nested deeper than the limit of ${LIMITS.frontMatterDepth} levels`);
  }
  if (isToml) return parseToml(body);
  // The failsafe schema keeps a title such as 1.10 as it is written.
  return parseYaml(body, {
    schema: 'failsafe',
    maxAliasCount: LIMITS.yamlAliases,
    uniqueKeys: false,
    logLevel: 'error',
  });
}

function lineOfError(error: unknown): number {
  if (error instanceof YAMLParseError) return error.linePos?.[0].line ?? 1;
  return error instanceof TomlError ? error.line : 1;
}

function fieldsOf(data: unknown): Omit<PageMetadata, 'length'> {
  const texts = (...keys: string[]): string[] =>
    keys
      .flatMap((key) => (isRecord(data) ? data[key] : undefined))
      .flatMap((value) => (typeof value === 'string' && value.trim() !== '' ? [oneLine(value, 500)] : []));
  return {
    title: texts('title')[0],
    description: texts('description', 'summary')[0],
    topics: texts('topic', 'topics').flatMap((names) => names.split(',')),
    keywords: texts('keywords', 'tags'),
    slugs: texts('id', 'slug', 'permalink'),
  };
}
