import type { QuickFix } from '../../problem';
import { bodyOf, fieldOf, readFrontMatter, type Field, type FrontMatter } from './front-matter';
import { parseStrictYaml } from './strict-yaml';

const TEXT_KEYS = ['name', 'description', 'argument-hint', 'applyTo'];
const MAX_REWRITTEN_LINES = 200;
const MAX_SUMMARY_LENGTH = 200;

export function setField({ key, from, to }: Field, value: unknown, title: string, newKey = key): QuickFix {
  return { title, edit: { from, to, text: `${newKey}: ${JSON.stringify(value)}\n` } };
}

export function removeField({ key, from, to }: Field): QuickFix {
  return { title: `Remove the empty ${key}`, edit: { from, to, text: '' } };
}

/** Rewrites the fields that are not valid YAML by themselves, if that makes the whole valid. */
export function rewriteAsYaml({ lines, closedAt }: FrontMatter): QuickFix | undefined {
  if (closedAt === undefined || lines.length > MAX_REWRITTEN_LINES) return undefined;
  const spaced = lines.map((line) => line.replace(/^([\w-]+):(?=[^\s/])/, '$1: '));
  // An indented line goes on with the field above, even where it holds a colon.
  const starts = (readFrontMatter(spaced.join('\n'))?.fields ?? []).filter(
    ({ key, from }, index) => index === 0 || TEXT_KEYS.includes(key) || !/^\s/.test(spaced[from - 1] ?? ''),
  );
  const rewritten = starts.map((field, index) => {
    const written = spaced.slice(field.from - 1, (starts[index + 1]?.from ?? closedAt) - 1);
    const untabbed = written.map((line) => line.replace(/^\s+/, (indent) => indent.replaceAll('\t', '  '))).join('\n');
    if (!/^\s/.test(untabbed) && 'data' in parseStrictYaml(untabbed)) return untabbed;
    const rest = written.slice(field.to - field.from).map((line) => line.trim());
    return `${field.key}: ${JSON.stringify(meantValue(field, rest.filter(Boolean)))}`;
  });
  const source = [...spaced.slice(1, (starts[0]?.from ?? closedAt) - 1), ...rewritten].join('\n');
  const parsed = parseStrictYaml(source);
  // A stray line after the description is more of its text. After any other field, its meaning would be a guess.
  const isGuess = starts.some(
    ({ key, to }, index) =>
      key !== 'description' &&
      spaced.slice(to - 1, (starts[index + 1]?.from ?? closedAt) - 1).some((line) => /^\s*[^\s#]/.test(line)),
  );
  if (!('data' in parsed) || isGuess) return undefined;
  return { title: 'Rewrite the front matter as valid YAML', edit: { from: 2, to: closedAt, text: `${source}\n` } };
}

/** A broken field's value with all that was written, since a `#` in its prose was not meant as a comment. */
function meantValue({ key, value, raw }: Field, moreLines: readonly string[]): Field['value'] {
  const isList = Array.isArray(value) && !TEXT_KEYS.includes(key);
  const isWhollyQuoted = /^(["']).*\1$/s.test(raw) && typeof value === 'string' && value.length >= raw.length - 2;
  return isList ? value : [isWhollyQuoted ? value : raw, ...moreLines].join(' ');
}

/** Closes front matter after the last of the fields that it opens with. */
export function closeFrontMatter({ lines, fields }: FrontMatter): QuickFix | undefined {
  const last = fields.find((field, index) => fields[index + 1]?.from !== field.to);
  if (!last) return undefined;
  const isAttempt = /^\s*(-{2,}|\.\.\.)\s*$/.test(lines[last.to - 1] ?? '');
  const kept = lines.slice(last.from - 1, last.to - 1).filter((line) => line.trim() !== '---');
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
  const summary = summaryOf(bodyOf(text));
  if (summary === undefined || (frontMatter && !frontMatter.closedAt)) return undefined;
  const title = 'Add a description from the first line of text';
  const empty = fieldOf(frontMatter?.fields, 'description');
  if (empty) return empty.value === '' ? setField(empty, summary, title) : undefined;
  const line = `description: ${JSON.stringify(summary)}\n`;
  const at = frontMatter?.closedAt ?? 1;
  return { title, edit: { from: at, to: at, text: frontMatter ? line : `---\n${line}---\n` } };
}

/** The first line of prose, or else the first heading, with each link as its label. */
export function summaryOf(body: string): string | undefined {
  const lines = body.split('\n');
  const first = lines.find((line) => /^\p{L}/u.test(line)) ?? lines.find((line) => /^#+ +\S/.test(line));
  const labelled = first?.slice(0, 2000).replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1');
  return labelled?.replace(/^#+/, '').trim().slice(0, MAX_SUMMARY_LENGTH).toWellFormed();
}
