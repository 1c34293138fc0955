// How Local reads Markdown. Its parser forgives nearly all bad YAML, and it drops a file only for want of a description.
import { compact } from '../../../compact';
import type { TextFile } from '../../../loading/disk';
import { byteOrderMark, isUtf16, wrongEncoding } from '../../../loading/findings/encoding';
import { finding, type Finding } from '../../../loading/findings/finding';
import type { Effect } from '../../../loading/findings/row';
import { fieldOf, itemsOf, readFrontMatter, textOf, type Field } from '../../../loading/markdown/front-matter';
import { rewriteAsYaml, setField } from '../../../loading/markdown/repairs';
import {
  misnamedPattern,
  missingDescription,
  missingFrontMatter,
  onlyByPerson,
} from '../../../loading/markdown/shared-findings';
import { listEntry, nameByPath } from '../../../loading/names';
import { deliveryFor } from '../../../loading/patterns';
import type { LoadResult } from '../../../loading/rules';
import { oneLine } from '../../../text/markdown';
import { slashName } from './slash-names';

const MAX_DESCRIPTION_LENGTH = 1024;

const INVOCATION_KEYS = ['name', 'description', 'argument-hint', 'user-invocable', 'disable-model-invocation'];

export const FRONT_MATTER_KEYS = {
  skill: INVOCATION_KEYS,
  agent: [...INVOCATION_KEYS, 'tools', 'model', 'handoffs', 'hooks'],
  prompt: ['name', 'description', 'argument-hint', 'tools', 'model'],
  instructions: ['description'],
};

export function judgeSkill(file: TextFile): LoadResult {
  const { fields, unread } = readHeader(file, 'description', 'blocks');
  const name = nameByPath('skill', file.file);
  const description = textOf(fields, 'description')?.replace(/<[^<>]+>/g, '');
  const missing = (): Finding =>
    readFrontMatter(file.text) ? missingDescription(file, !fieldOf(fields, 'description')) : missingFrontMatter(file);
  return {
    name,
    slashName: slashName(name),
    identity: name,
    delivery: 'on-request',
    promptText: listEntry('skill', {
      name,
      description: description?.slice(0, MAX_DESCRIPTION_LENGTH),
      file: file.file,
    }),
    findings: compact(
      !description && (unread ?? missing()),
      textOf(fields, 'disable-model-invocation') === 'true' &&
        onlyByPerson(fields, 'disable-model-invocation', `/${name}`),
    ),
  };
}

export function judgeAgent(file: TextFile): LoadResult {
  const { fields, unread } = readHeader(file, 'description', 'degrades');
  const name = textOf(fields, 'name') ?? nameByPath('agent', file.file);
  const infer = textOf(fields, 'infer');
  const [key, off] = infer === 'true' || infer === 'false' ? ['infer', 'false'] : ['disable-model-invocation', 'true'];
  const [description, argumentHint] = [textOf(fields, 'description'), textOf(fields, 'argument-hint')];
  return {
    name,
    delivery: 'on-request',
    promptText: listEntry('agent', { name, description, argumentHint }),
    findings: compact(unread, textOf(fields, key) === off && onlyByPerson(fields, key)),
  };
}

/** Every such file is listed for the model, and attached whole when its pattern matches a file in the chat. */
export function judgeInstructions(file: TextFile): LoadResult {
  const isClaudeRule = /[\\/]\.claude[\\/]rules[\\/]/.test(file.file);
  const key = isClaudeRule ? 'paths' : 'applyTo';
  const { fields, unread } = readHeader(file, key, 'degrades');
  const field = fieldOf(fields, key);
  const patterns = isClaudeRule ? itemsOf(field?.value ?? '**') : itemsOf(textOf(fields, key));
  const delivery = patterns.every(startsWithDot) ? 'on-request' : deliveryFor(patterns);
  const description = textOf(fields, 'description');
  const entry = listEntry('instruction', { file: file.file, description, applyTo: patterns.join(', ') });
  return {
    delivery,
    patterns,
    promptText: delivery === 'always' ? `${entry}\n${file.text}` : entry,
    findings: compact(
      unread,
      misnamedPattern(fields, key),
      !isClaudeRule && field && patternNotText(field),
      negation(patterns, field),
      leadingDot(patterns, field),
    ),
  };
}

/** With `chat.includeApplyingInstructions` off, a file is listed but never attached. */
export function judgeUnattachedInstructions(file: TextFile): LoadResult {
  const result = judgeInstructions(file);
  if (result.delivery === 'on-request') return result;
  const off = finding('switched-off', {
    message:
      'chat.includeApplyingInstructions is off, so it is not attached by its pattern. The model may still read it.',
    data: { setting: 'chat.includeApplyingInstructions' },
    effect: 'degrades',
  });
  const promptText = result.promptText?.replace(`\n${file.text}`, '');
  return { ...result, delivery: 'on-request', promptText, findings: [...result.findings, off] };
}

/** An `AGENTS.md` below the root, which is listed for the model to read. */
export function judgeNestedInstructions({ file }: TextFile): LoadResult {
  return { delivery: 'on-request', promptText: listEntry('instruction', { file }), findings: [] };
}

export function judgePrompt(file: TextFile): LoadResult {
  const { fields, unread } = readHeader(file, 'description', 'degrades');
  const name = textOf(fields, 'name');
  return {
    name,
    slashName: slashName(name ?? nameByPath('prompt', file.file)),
    delivery: 'on-request',
    findings: compact(unread),
  };
}

/** The fields that Local sees, and why not `key` where the file has it. */
function readHeader(file: TextFile, key: string, effect: Effect): { fields: Field[]; unread?: Finding } {
  if (isUtf16(file)) return { fields: [], unread: wrongEncoding(file, effect) };
  const frontMatter = readFrontMatter(file.text);
  if (!frontMatter) {
    const isLate = new RegExp(`^\\s+---\\s*\\n(.+\\n){0,20}${key}:`).test(file.text.slice(0, 2000));
    return { fields: [], unread: isLate ? missingFrontMatter(file, effect) : undefined };
  }
  if (file.hadBom) return { fields: [], unread: byteOrderMark(effect) };
  const fields = frontMatter.fields.filter(({ isOutOfReach }) => !isOutOfReach);
  const lost = !fieldOf(fields, key) && fieldOf(frontMatter.fields, key);
  if (!lost) return { fields };
  const cause = `Its ${key} is not read, because of a tab in it or a line above it that is not “key: value”.`;
  const details = { line: lost.from, quickFix: rewriteAsYaml(frontMatter) };
  return {
    fields,
    unread: finding('invalid-yaml', {
      message: cause,
      fix: 'Write each field as “key: value”, and indent with spaces.',
      effect,
      ...details,
    }),
  };
}

function negation(patterns: readonly string[], field: Field | undefined): Finding | undefined {
  const negated = patterns.find((pattern) => pattern.startsWith('!'));
  if (negated === undefined) return undefined;
  return finding('ignored-pattern', {
    message: `Patterns have no negation, so ${oneLine(negated, 80)} excludes nothing.`,
    fix: 'List the folders that it should apply to, or state the exception in its text.',
    line: field?.from,
  });
}

function startsWithDot(pattern: string): boolean {
  return pattern.startsWith('./');
}

/** The editor matches a pattern against a whole path, in which no folder is named `.`. */
function leadingDot(patterns: readonly string[], field: Field | undefined): Finding | undefined {
  const dotted = patterns.find(startsWithDot);
  if (dotted === undefined) return undefined;
  return finding('ignored-pattern', {
    message: `${oneLine(dotted, 80)} matches no file, because it starts with a dot and a slash.`,
    fix: `Write ${oneLine(dotted.slice(2), 80)}.`,
    line: field?.from,
  });
}

function patternNotText(field: Field): Finding | undefined {
  if (typeof field.value === 'string') return undefined;
  const cause = 'applyTo is not a text, so the file is never attached by its pattern.';
  return finding('ignored-pattern', {
    message: cause,
    fix: 'Write the patterns in one pair of quotes, parted by commas.',
    line: field.from,
    editorReports: true,
    quickFix: setField(field, field.value?.join(', ') ?? field.raw, 'Write the patterns as one text'),
  });
}
