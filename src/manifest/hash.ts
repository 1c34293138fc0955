import { hash } from 'node:crypto';
import type { Entry } from './manifest';

const HASH_LENGTH = 16;

/** A hash of the entries' content: neither their order, nor that of keys or tags, nor where their files are. */
export function hashEntries(entries: readonly Entry[]): string {
  return hash('sha256', entries.map(digestOf).sort().join()).slice(0, HASH_LENGTH);
}

function digestOf(entry: Entry): string {
  const content = { ...entry, findings: entry.findings.map(({ code }) => code) };
  if (content.kind !== 'tool') return hash('sha256', canonical({ ...content, file: undefined, line: undefined }));
  // Tools come in thousands, so only their schemas, whose keys others ordered, take the slower way.
  const { name, aliases, description, source, state, reason, harnesses, offered, capabilities, needs, tags } = content;
  const fields = [name, aliases, description, source, state, reason, harnesses, offered, capabilities, needs];
  return hash('sha256', JSON.stringify([fields, tags.toSorted(), content.findings]) + canonical(content.inputSchema));
}

/** One text for one value. Strings carry their length, which takes half the time that sorting and escaping JSON does. */
function canonical(value: unknown): string {
  if (typeof value === 'string') return `"${value.length}:${value}`;
  if (typeof value !== 'object' || value === null) return `${String(value)};`;
  let text = '';
  if (Array.isArray(value)) {
    for (const item of value) text += canonical(item);
    return `[${text}]`;
  }
  for (const key of Object.keys(value).sort()) {
    const item = (value as Record<string, unknown>)[key];
    if (item !== undefined) text += `${key.length}:${key}${canonical(item)}`;
  }
  return `{${text}}`;
}
