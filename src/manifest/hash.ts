import { hash } from 'node:crypto';
import type { Entry } from './manifest';

const HASH_LENGTH = 16;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A hash of the entries' content: neither their order, nor that of keys or tags, nor where their files are. */
export function hashEntries(entries: readonly Entry[]): string {
  const fingerprints = Uint32Array.from(entries, (entry) => fingerprint(contentOf(entry)));
  return hash('sha256', fingerprints.sort()).slice(0, HASH_LENGTH);
}

function contentOf(entry: Entry): object {
  const tags = entry.kind === 'tool' ? entry.tags.toSorted() : undefined;
  return { ...entry, tags, findings: entry.findings.map(({ code }) => code), file: undefined, line: undefined };
}

/**
 * 32 bits of a value, by FNV-1a. It notices change and does not resist forgery, which is why the baseline keeps whole
 * texts. Writing megabytes of schemas as sorted JSON for SHA-256 takes several times as long.
 */
function fingerprint(value: unknown): number {
  if (typeof value !== 'object' || value === null) {
    const text = String(value);
    let bits = typeof value === 'string' ? FNV_OFFSET : 1;
    for (let at = 0; at < text.length; at += 1) bits = Math.imul(bits ^ text.charCodeAt(at), FNV_PRIME);
    return bits;
  }
  if (Array.isArray(value)) return value.reduce<number>((bits, item) => mixed(bits, fingerprint(item)), 2);
  // A sum does not depend on the order of the keys.
  let sum = 3;
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined) sum = (sum + mixed(fingerprint(key), fingerprint(item))) | 0;
  }
  return sum;
}

/** Spreads every bit of both over the result, so that parts do not cancel out in a sum. */
function mixed(first: number, second: number): number {
  let bits = Math.imul(first, FNV_PRIME) ^ second;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
