// Findings that more than one agent has, worded once so that they merge into one finding.
import { compact } from '../../compact';
import { oneLine } from '../../text/markdown';
import type { TextFile } from '../disk';
import { isUtf16, wrongEncoding } from '../findings/encoding';
import { finding, type Finding } from '../findings/finding';
import type { Effect } from '../findings/row';
import type { LoadResult } from '../rules';
import { fieldOf, readFrontMatter, textOf, type Field, type FrontMatter } from './front-matter';
import { addDescription, closeFrontMatter, openFrontMatter, setField } from './repairs';

/** Judges a file such as `AGENTS.md`, which is sent whole and whose front matter is not read. */
export function judgeStandingInstructions(file: TextFile): LoadResult {
  const findings = compact(isUtf16(file) && wrongEncoding(file), !file.text.trim() && finding('empty-file'));
  return { delivery: 'always', promptText: file.text, findings };
}

export function missingFrontMatter({ text }: TextFile, effect?: Effect): Finding {
  const isLate = /^\s*-{3,}\s*\n[\w-]+:/m.test(text.slice(0, 2000));
  const late = isLate && {
    message: 'Its first line is not ---, so its front matter is read as text.',
    fix: 'Make --- the very first line.',
  };
  return finding('missing-front-matter', { ...late, effect, quickFix: openFrontMatter(text) });
}

/** The front matter of a file that cannot do without it, for an agent that takes no lone carriage return for a line end. */
export function requiredFrontMatter(file: TextFile): FrontMatter | Finding {
  const frontMatter = file.hadBareReturns ? undefined : readFrontMatter(file.text);
  if (!frontMatter) return missingFrontMatter(file);
  return frontMatter.closedAt
    ? frontMatter
    : finding('unclosed-front-matter', { quickFix: closeFrontMatter(frontMatter) });
}

export function missingName(name: string): Finding {
  const quickFix = { title: `Name it ${name}`, edit: { from: 2, to: 2, text: `name: "${name}"\n` } };
  return finding('missing-field', { data: { key: 'name' }, fix: `Add “name: ${name}” to the front matter.`, quickFix });
}

export function missingDescription({ text }: TextFile, editorReports = false): Finding {
  return finding('missing-description', { editorReports, quickFix: addDescription(text) });
}

/** The note for a file that `key` hides from the model. `command` is what starts a skill, such as `/deploy`. */
export function onlyByPerson(fields: readonly Field[], key: string, command?: string): Finding {
  const how = command ? `Type ${oneLine(command, 80)} to run it` : 'Pick it yourself';
  const byNobody = command !== undefined &&
    textOf(fields, 'user-invocable') === 'false' && {
      message: `Nobody can start it: ${key} hides it from the model, and user-invocable from you.`,
      fix: 'Remove one of the two fields.',
    };
  return finding('model-invocation-off', { data: { key, how }, line: fieldOf(fields, key)?.from, ...byNobody });
}

/** The finding for a pattern under a key that the agent does not read, such as `globs` in place of `key`. */
export function misnamedPattern(fields: readonly Field[], key: string): Finding | undefined {
  const field = fields.find((each) => each.key !== key && /^(appl(y|ies)[-_ ]?to|globs?|paths?)$/i.test(each.key));
  if (!field?.value?.length || fieldOf(fields, key)) return undefined;
  const value = key === 'applyTo' ? [field.value].flat().join(', ') : field.value;
  return finding('ignored-pattern', {
    data: { written: field.key, key },
    line: field.from,
    quickFix: setField(field, value, `Rename the key to ${key}`, key),
  });
}
