import { parseJsonc } from '../files/jsonc';
import { isRecord } from '../is-record';
import { MASK, maskSecrets, readsAsWords, SECRET_NAME } from '../text/secrets';

/** A variable's name is no secret, unless one was pasted in its place. */
const VARIABLE = /(\$\{(?:\w+:)?[\w.-]{1,100}\})/;

/** The keys of a configuration under which any value may be a secret, however it looks. */
export const SECRET_SECTION = /^(env|(http_?)?headers|oauth|auth)$/i;

/** Masks a text, and leaves its `${…}` variables readable. */
export function maskedText(text: string, known: readonly string[] = []): string {
  // A login may hold a variable and a password, and is no longer seen as one once it is split at the variable.
  const withoutLogins = text.replace(/(:\/\/)[^\s/]{1,300}@/g, `$1${MASK}@`);
  return outsideVariables(withoutLogins, (part) => maskSecrets(part, known));
}

/** Changes the stretches of a text between its `${…}` variables. */
export function outsideVariables(text: string, change: (part: string) => string): string {
  return text
    .split(VARIABLE)
    .map((part, at) => (at % 2 === 1 && readsAsWords(part) ? part : change(part)))
    .join('');
}

/** Masks lines of a file, whose whole text tells which values are secrets. */
export function maskerFor(file: string, text: string): (line: string) => string {
  const known = /\.jsonc?$/i.test(file) ? secretValues(parseJsonc(text).value) : [];
  return (line) => maskedText(line, known);
}

function secretValues(value: unknown, isSecret = false): string[] {
  if (typeof value === 'string') return isSecret ? value.split(VARIABLE).filter((_, at) => at % 2 === 0) : [];
  const children = Array.isArray(value) || isRecord(value) ? Object.entries(value) : [];
  return children.flatMap(([key, child], at) => {
    const before: unknown = Array.isArray(value) && value[at - 1];
    const flag = typeof before === 'string' ? before : '';
    return secretValues(child, isSecret || SECRET_SECTION.test(key) || /^-[pk]$/.test(flag) || SECRET_NAME.test(flag));
  });
}
