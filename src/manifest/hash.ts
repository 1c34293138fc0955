import { createHash } from 'node:crypto';
import { isRecord } from '../files/jsonc';
import type { Entry } from './manifest';

const HASH_LENGTH = 16;

/** A hash of the entries' content: neither their order, nor that of keys or tags, nor where their files are. */
export function hashEntries(entries: readonly Entry[]): string {
  const hash = createHash('sha256');
  for (const digest of entries.map(digestOf).sort()) hash.update(digest);
  return hash.digest('hex').slice(0, HASH_LENGTH);
}

/** A copy of a JSON value with the keys of each object in order. */
export function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isRecord(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}

function digestOf(entry: Entry): string {
  const content = {
    ...entry,
    file: undefined,
    line: undefined,
    findings: entry.findings.map(({ code }) => code),
    ...(entry.kind === 'tool' && { tags: entry.tags.toSorted(), inputSchema: withSortedKeys(entry.inputSchema) }),
  };
  return createHash('sha256').update(JSON.stringify(content)).digest('base64');
}
