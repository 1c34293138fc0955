// Findings that more than one harness has, worded once so that they merge into one finding.
import type { TextFile } from '../disk';
import { blocks, degrades, compact, type Finding } from '../findings/finding';
import type { LoadResult } from '../rules';
import { fieldOf, type Field } from './front-matter';
import { addDescription, openFrontMatter, setField } from './repairs';

const reencode = { title: 'Save as UTF-8 without a byte order mark', reencode: true };
const SAVE_AS_UTF8 = 'Save the file as UTF-8 without a byte order mark.';

export function isUtf16({ encoding }: TextFile): boolean {
  return encoding.startsWith('utf-16');
}

export function wrongEncoding({ encoding }: TextFile, finding = blocks): Finding {
  return finding('wrong-encoding', `It is saved as ${encoding.toUpperCase()}.`, SAVE_AS_UTF8, { quickFix: reencode });
}

export function byteOrderMark(finding = blocks): Finding {
  const cause = 'It starts with a byte order mark, which hides what follows from the parser.';
  return finding('byte-order-mark', cause, SAVE_AS_UTF8, { quickFix: reencode });
}

/** `AGENTS.md` and its like, which are sent whole, and whose front matter means nothing. */
export function judgeStandingInstructions(file: TextFile): LoadResult {
  const findings = compact(isUtf16(file) && wrongEncoding(file), !file.text.trim() && emptyFile());
  return { delivery: 'always', promptText: file.text, findings };
}

export function emptyFile(): Finding {
  return blocks('empty-file', 'It is empty.', 'Write the instructions in it, or delete it.', { deliberate: true });
}

export function missingFrontMatter({ text }: TextFile, finding = blocks): Finding {
  const isLate = /^\s*-{3,}\s*\n[\w-]+:/m.test(text.slice(0, 2000));
  const cause = isLate ? 'Its first line is not ---, so its front matter is read as text.' : 'It has no front matter.';
  const fix = isLate
    ? 'Make --- the very first line.'
    : 'Start it with a line of ---, a line with “description: …”, and another line of ---.';
  return finding('missing-front-matter', cause, fix, { quickFix: openFrontMatter(text) });
}

export function missingDescription({ text }: TextFile, editorReports = false): Finding {
  const fix = 'Add “description:” to the front matter, saying what it does and when to use it.';
  return blocks('missing-description', 'It has no description.', fix, {
    editorReports,
    quickFix: addDescription(text),
  });
}

export function onlyByPerson(fields: readonly Field[], key: string): Finding {
  const cause = `Its ${key} field leaves it for the person to start, so the model is not told of it.`;
  const fix = `Remove ${key} if the model should pick it by itself.`;
  return blocks('model-invocation-off', cause, fix, { line: fieldOf(fields, key)?.from, deliberate: true });
}

/** For instructions in which a harness finds no pattern, though the front matter seems to give one. */
export function misnamedPattern(fields: readonly Field[], key: string): Finding | undefined {
  const field = fields.find((each) => each.key !== key && /^(appl(y|ies)[-_ ]?to|globs?|paths?)$/i.test(each.key));
  if (!field?.value?.length || fieldOf(fields, key)) return undefined;
  const value = key === 'applyTo' ? [field.value].flat().join(', ') : field.value;
  return degrades('ignored-pattern', `The pattern under ${field.key} is not read.`, `Rename the key to ${key}.`, {
    line: field.from,
    quickFix: setField(field, value, `Rename the key to ${key}`, key),
  });
}
