import { oneLine } from '../../text/markdown';
import { finding, type Finding } from '../findings/finding';
import { fieldOf, type Field } from '../markdown/front-matter';
import { setField } from '../markdown/repairs';

const SHOWN_WORDS = 4;

/** The finding for a description that ends early: outside quotes and blocks, YAML takes ` #` for a comment. */
export function cutDescription(fields: readonly Field[]): Finding | undefined {
  const field = fieldOf(fields, 'description');
  if (typeof field?.value !== 'string' || field.value === field.raw || /^["']/.test(field.raw)) return undefined;
  const [, kept, next] = /^(.*?)\s#(.?)/.exec(field.raw) ?? [];
  if (kept === undefined) return undefined;
  return finding('description-cut', {
    data: { end: oneLine(kept.split(' ').slice(-SHOWN_WORDS).join(' '), 60) },
    line: field.from,
    // People leave a space after the # of a comment, and none in a channel's name or an issue's number.
    deliberate: next === ' ',
    quickFix: next === ' ' ? undefined : setField(field, field.raw, 'Put the description in quotes'),
  });
}
