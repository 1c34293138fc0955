import path from 'node:path';
import type { FileKind } from './customizations';

/** What a file is called when it does not name itself. */
export function nameByPath(kind: FileKind, file: string): string {
  const name = path.basename(file);
  if (kind === 'skill' && /^(skills?|readme|index)\./i.test(name)) return path.basename(path.dirname(file));
  if (kind === 'hook' || name.startsWith('.')) return name;
  return name.replace(/(\.(instructions?|agents?|chatmode|prompts?|skill))?(\.md)?\.\w+$/i, '');
}

/** A name that every agent takes for a skill. */
export function skillSlug(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-').slice(0, 64) ?? 'skill';
}

/** The entry of a skill or custom agent in the prompt's list. */
export function listEntry(tag: string, parts: Readonly<Record<string, string | undefined>>): string {
  const lines = Object.entries(parts).flatMap(([name, text]) => (text ? [`<${name}>${text}</${name}>`] : []));
  return [`<${tag}>`, ...lines, `</${tag}>`].join('\n');
}

/** What the person types to run a skill or prompt with this `slashName`. */
export function typedAs(slashName: string): string {
  return slashName.startsWith('$') ? slashName : `/${slashName}`;
}
