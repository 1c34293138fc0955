import type { QuickFix } from '../customizations';
import { bodyOf, FENCE, fieldOf, readFrontMatter, type Field, type FrontMatter } from './front-matter';
import { parseStrictYaml } from './strict-yaml';

const TEXT_KEYS = ['name', 'description', 'argument-hint', 'applyTo'];
const MAX_SUMMARY_LENGTH = 200;

export function setField({ key, from, to }: Field, value: unknown, title: string, newKey = key): QuickFix {
  return { title, edit: { from, to, text: `${newKey}: ${JSON.stringify(value)}\n` } };
}

export function removeField({ key, from, to }: Field): QuickFix {
  return { title: `Remove the empty ${key}`, edit: { from, to, text: '' } };
}

/** Rewrites the fields that are not valid YAML by themselves, if that makes the whole valid. */
export function rewriteAsYaml({ lines, fields, closedAt }: FrontMatter): QuickFix | undefined {
  if (closedAt === undefined) return undefined;
  const repaired = lines.slice(0, closedAt - 1).map((line) => line.replace(/^([\w-]+):(?=\S)/, '$1: '));
  const spaced = readFrontMatter(repaired.join('\n'))?.fields ?? fields;
  for (const field of spaced.toReversed()) {
    const written = repaired.slice(field.from - 1, field.to - 1);
    const untabbed = written.map((line) => line.replace(/^\s+/, (indent) => indent.replaceAll('\t', '  ')));
    const isText = TEXT_KEYS.includes(field.key) || typeof field.value === 'string';
    const text = isText && (/^[[{]|^(["']).*\1./.test(field.raw) ? field.raw : field.value);
    const rewritten = [`${field.key}: ${JSON.stringify(text || (field.value ?? field.raw))}`];
    const isValid = 'data' in parseStrictYaml(untabbed.join('\n'));
    repaired.splice(field.from - 1, written.length, ...(isValid ? untabbed : rewritten));
  }
  const source = repaired.slice(1).join('\n');
  if (!('data' in parseStrictYaml(source))) return undefined;
  return { title: 'Rewrite the front matter as valid YAML', edit: { from: 2, to: closedAt, text: `${source}\n` } };
}

/** Closes front matter after the last of the fields that it opens with. */
export function closeFrontMatter({ lines, fields }: FrontMatter): QuickFix | undefined {
  const last = fields.find((field, index) => fields[index + 1]?.from !== field.to);
  if (!last) return undefined;
  const isAttempt = /^\s*(-{2,}|\.\.\.)\s*$/.test(lines[last.to - 1] ?? '');
  const kept = lines.slice(last.from - 1, last.to - 1).filter((line) => !FENCE.test(line.trim()));
  const edit = { from: last.from, to: last.to + Number(isAttempt), text: `${kept.join('\n')}\n---\n` };
  return { title: 'Close the front matter with ---', edit };
}

/** Brings front matter that starts too late to the first line, or else adds one. */
export function openFrontMatter(text: string): QuickFix | undefined {
  const lead = /^\s*---[ \t]*\n/.exec(text)?.[0];
  if (lead === undefined) return /^-{3,}\s*\n[\w-]+:/m.test(text) ? undefined : addDescription(text);
  const edit = { from: 1, to: lead.split('\n').length, text: '---\n' };
  return { title: 'Start the front matter on the first line', edit };
}

export function addDescription(text: string): QuickFix | undefined {
  const frontMatter = readFrontMatter(text);
  const lookalike = frontMatter?.fields.find(({ key }) => key !== 'description' && /^desc/i.test(key));
  if (lookalike?.value) return setField(lookalike, lookalike.value, 'Rename the key to description', 'description');
  const lines = bodyOf(text).split('\n');
  const first = lines.find((line) => /^\p{L}/u.test(line)) ?? lines.find((line) => /^#+ +\S/.test(line));
  if (first === undefined || (frontMatter && !frontMatter.closedAt)) return undefined;
  const summary = first.replace(/^#+/, '').trim().slice(0, MAX_SUMMARY_LENGTH);
  const title = 'Add a description from the first line of text';
  const empty = fieldOf(frontMatter?.fields, 'description');
  if (empty) return empty.value === '' ? setField(empty, summary, title) : undefined;
  const line = `description: ${JSON.stringify(summary)}\n`;
  const at = frontMatter?.closedAt ?? 1;
  return { title, edit: { from: at, to: at, text: frontMatter ? line : `---\n${line}---\n` } };
}
