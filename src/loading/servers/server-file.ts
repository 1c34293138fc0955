import { findNodeAtLocation, type JSONPath } from 'jsonc-parser';
import type * as z from 'zod';
import { lineAt } from '../../files/jsonc';
import { isRecord } from '../../is-record';
import { MASK, readsAsWords } from '../../text/secrets';
import { keyMeantBy, misspeltKey } from '../content/keys';
import { finding, type Finding } from '../findings/finding';
import { replaceInLine, type ParsedJsonFile } from '../json/json-file';

const TOP_KEYS = ['servers', 'mcpServers', 'mcp_servers', 'mcp-servers'] as const;

/** Where a file keeps its servers. `none` is at the top, with no key around them. */
export type TopKey = (typeof TOP_KEYS)[number] | 'mcp.servers' | 'none';

/** A text in a server's configuration, which may be a secret. */
export interface ConfigValue {
  readonly path: JSONPath;
  readonly text: string;
}

/** A `${…}` in a value. */
export interface VariableReference {
  /** `env`, `input` and the like; undefined in `${NAME}`. */
  readonly prefix: string | undefined;
  /** People paste a token here by mistake, so show `shownName`. */
  readonly name: string;
  readonly shownName: string;
  readonly hasDefault: boolean;
  readonly path: JSONPath;
}

export interface ServerConfig {
  readonly name: string;
  readonly topKey: TopKey;
  readonly file: ParsedJsonFile;
  readonly config: Readonly<Record<string, unknown>>;
  readonly values: readonly ConfigValue[];
  readonly references: readonly VariableReference[];
  /** The line of something in `config`. */
  readonly lineOf: (...path: JSONPath) => number;
}

export const REFERENCE = /\$\{(?:(\w+):(?!-))?([\w./-]{1,100})(:-[^{}]*)?\}/g;

export const MAX_SERVERS = 500;
const MAX_VALUES = 100;
const MAX_VALUE_LENGTH = 4096;
const VALUE_KEYS = ['command', 'args', 'env', 'envFile', 'cwd', 'url', 'httpUrl', 'headers', 'http_headers'];

/** Every server that the file means to have, under whichever key, even past a syntax error. */
export function serversIn(file: ParsedJsonFile): ServerConfig[] {
  const top = isRecord(file.value) ? file.value : {};
  const keyed = TOP_KEYS.flatMap((topKey) =>
    Object.entries(isRecord(top[topKey]) ? top[topKey] : {}).map(([name, config]) => ({ topKey, name, config })),
  );
  const bare = Object.entries(top)
    .filter(([, config]) => isRecord(config) && (typeof config.command === 'string' || typeof config.url === 'string'))
    .map(([name, config]) => ({ topKey: 'none' as const, name, config }));
  // In a plugin's manifest, `author` has a `url` too.
  return (TOP_KEYS.some((topKey) => topKey in top) ? keyed : bare)
    .slice(0, MAX_SERVERS + 1)
    .map(({ topKey, name, config }) => entry(file, topKey, name, isRecord(config) ? config : {}));
}

/** The same in an agent's settings, where people also write `mcp.servers`, as the editor's settings once had it. */
export function serversInSettings(file: ParsedJsonFile): ServerConfig[] {
  const { mcp } = isRecord(file.value) ? file.value : {};
  const nested = Object.entries(isRecord(mcp) && isRecord(mcp.servers) ? mcp.servers : {})
    .slice(0, MAX_SERVERS + 1)
    .map(([name, config]) => entry(file, 'mcp.servers', name, isRecord(config) ? config : {}));
  return [...serversIn(file), ...nested];
}

/** The servers in the mapping that `keys` lead to, which ends with `mcpServers`. */
export function serversAt(file: ParsedJsonFile, keys: readonly string[]): ServerConfig[] {
  const servers = keys.reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), file.value);
  return Object.entries(isRecord(servers) ? servers : {})
    .slice(0, MAX_SERVERS + 1)
    .map(([name, config]) => entry(file, 'mcpServers', name, isRecord(config) ? config : {}, [...keys, name]));
}

export function wrongTopKey({ topKey, file }: ServerConfig, accepted: readonly TopKey[]): Finding | undefined {
  const [right = 'none'] = accepted;
  if (accepted.includes(topKey)) return undefined;
  const line = topKey === 'none' ? 1 : file.lineOf(topKey.split('.'));
  const isFree = isRecord(file.value) && !(right in file.value);
  const quickFix = isFree ? replaceInLine(file.text, line, `"${topKey}"`, `"${right}"`) : undefined;
  return finding('wrong-top-key', {
    data: { right, actual: topKey === 'none' ? 'under no key' : `under "${topKey}"` },
    line,
    quickFix,
  });
}

export function transportOf({ config: { type, httpUrl, url = httpUrl, command } }: ServerConfig): 'stdio' | 'http' {
  if (typeof type === 'string' && /^(stdio|local)$/.test(type)) return 'stdio';
  return type === 'http' || type === 'sse' || type === 'streamable-http' || (url && !command) ? 'http' : 'stdio';
}

/** The finding for a server without the `command` or `url` that its transport needs. */
export function incomplete(server: ServerConfig): Finding | undefined {
  const key = transportOf(server) === 'http' ? 'url' : 'command';
  if (typeof server.config[key] === 'string' && server.config[key] !== '') return undefined;
  const fix = 'Give it a "command" to start, or "type": "http" and a "url".';
  return finding('invalid-server', { message: `It has no "${key}".`, fix });
}

/** The note for a server that has more values, or longer ones, than are examined. */
export function pastLimits({ config }: ServerConfig): Finding | undefined {
  const isPast = VALUE_KEYS.map((key) => valuesIn(key, config[key])).some(
    (values) => values.length > MAX_VALUES || values.some(({ text }) => text.length > MAX_VALUE_LENGTH),
  );
  const message = `Only the first ${MAX_VALUES} values of each field, and ${MAX_VALUE_LENGTH} characters of each value, are checked.`;
  return isPast
    ? finding('unreadable-file', { message, fix: 'Check the rest by eye.', effect: 'degrades', deliberate: true })
    : undefined;
}

export function misspeltKeys({ config, file, lineOf }: ServerConfig): Finding[] {
  const keys = Object.keys(config);
  return keys.slice(0, MAX_VALUES).flatMap((key) => {
    const meant = keyMeantBy(key, VALUE_KEYS, keys);
    return meant ? [misspeltKey(file.text, lineOf(key), key, meant)] : [];
  });
}

function entry(
  file: ParsedJsonFile,
  topKey: TopKey,
  name: string,
  config: ServerConfig['config'],
  at = topKey === 'none' ? [name] : [...topKey.split('.'), name],
): ServerConfig {
  const values = VALUE_KEYS.flatMap((key) => valuesIn(key, config[key]).slice(0, MAX_VALUES)).map((value) => {
    return { ...value, text: value.text.slice(0, MAX_VALUE_LENGTH) };
  });
  const references = values.flatMap(({ path, text }) =>
    [...text.matchAll(REFERENCE)].map(([, prefix, variable = '', fallback]) => {
      return {
        prefix,
        name: variable,
        shownName: isName(variable) ? variable : MASK,
        hasDefault: fallback !== undefined,
        path,
      };
    }),
  );
  const lineOf = linesWithin(file, at);
  return { name, topKey, file, config, values, references: references.slice(0, MAX_VALUES), lineOf };
}

/** Whether a variable's name may be shown. A long run of small letters is more likely a password than a name. */
function isName(variable: string): boolean {
  return readsAsWords(variable) && !/[a-z]{15}|[a-z]{5}\d{3}/.test(variable);
}

/** A `lineOf` that counts from the server's first line, since a long file may be asked for thousands of them. */
function linesWithin({ text, tree, lineOf }: ParsedJsonFile, at: JSONPath): ServerConfig['lineOf'] {
  const first = lineOf(at);
  if (!tree) return (...path) => lineOf([...at, ...path]);
  const server = findNodeAtLocation(tree, at);
  return (...path) => {
    const node = server && path.length > 0 ? findNodeAtLocation(server, path) : undefined;
    return node ? first + lineAt(text.slice(server?.parent?.offset, node.offset), Infinity) - 1 : first;
  };
}

function valuesIn(key: string, value: unknown): ConfigValue[] {
  if (typeof value === 'string') return [{ path: [key], text: value }];
  const items = Array.isArray(value) ? [...value.entries()] : Object.entries(isRecord(value) ? value : {});
  return items.flatMap(([at, text]) => (typeof text === 'string' ? [{ path: [key, at], text }] : []));
}

/** The fields that are not of their type. A type's description completes "… is not". */
export function mistypedFields(
  { config, lineOf }: ServerConfig,
  types: Readonly<Record<string, z.ZodType>>,
): Finding[] {
  return Object.entries(types)
    .filter(([key, type]) => key in config && !type.safeParse(config[key]).success)
    .map(([key, { description = '' }]) =>
      finding('invalid-server', { data: { key, type: description }, line: lineOf(key) }),
    );
}
