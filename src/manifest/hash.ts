import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import type { Entry } from './manifest';

const HASH_LENGTH = 16;

/** A hash of the entries' content: neither their order, nor that of keys or tags, nor where their files are. */
export function hashEntries(entries: readonly Entry[]): string {
  const hashes = entries.map((entry) => hash('sha256', stringify(contentOf(entry))));
  return hash('sha256', hashes.sort().join()).slice(0, HASH_LENGTH);
}

function contentOf(entry: Entry): object {
  const tags = entry.kind === 'tool' ? entry.tags.toSorted() : undefined;
  return { ...entry, tags, findings: entry.findings.map(({ code }) => code), file: undefined, line: undefined };
}
