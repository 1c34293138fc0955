// How the `commandPrefix`, `commandRegex` or `argsPattern` of a rule matches a command.
import type { ToolRule } from './tool-rule';

interface Patterns {
  readonly commandPrefix?: readonly string[];
  readonly commandRegex?: string;
  readonly argsPattern?: string;
}

interface Matcher extends Pick<ToolRule, 'matches'> {
  /** Why it never matches. */
  readonly flaw?: { readonly cause: string; readonly fix: string };
}

const NESTED_REPEAT = /\([^)]*[*+?{].*\)[*+?{]/;
/** Patterns are in the syntax of RE2. */
const NOT_IN_RE2 = /\(\?<?[=!]|\\[1-9]/;

/** A `^` or `$` that every match needs. Behind `.*` or `.+`, a `$` does reach the end. */
const ANCHORED = /^\^[^|]*$|^[^|]*(?<!\\|\.[*+])\$$/;

const never = (cause: string, fix: string): Matcher => ({ matches: () => false, flaw: { cause, fix } });

export function matcherOf({ commandPrefix, commandRegex, argsPattern }: Patterns): Matcher {
  if (commandPrefix) {
    const matches = (command: string): boolean => commandPrefix.some((prefix) => startsWithWords(command, prefix));
    const flaw = {
      cause: 'a prefix is whole words, with no wildcard or space at its end',
      fix: 'End it with its last word.',
    };
    return commandPrefix.every((prefix) => /[* ]$/.test(prefix)) ? { matches, flaw } : { matches };
  }
  const written = commandRegex ?? argsPattern;
  if (!written) return {};
  if (NESTED_REPEAT.test(written))
    return never('a repeat inside a repeated group is rejected', 'Write it without one.');
  if (NOT_IN_RE2.test(written))
    return never('lookarounds and back references are rejected', 'Use two rules of different priority.');
  try {
    const source = written.replace(/^\(\?i\)/, '');
    const pattern = new RegExp(commandRegex ? `\0"command":"(?:${source})` : source, source === written ? '' : 'i');
    // A pattern is tried on the tool's input as JSON, in which NUL characters stand around each field.
    const matches = (command: string): boolean => pattern.test(`{\0"command":${JSON.stringify(command)}\0}`);
    const isAnchored = commandRegex !== undefined && ANCHORED.test(commandRegex);
    return isAnchored
      ? never(
          'it is tried in the middle of a JSON text',
          'Remove ^ and $. It starts at the command’s start anyway, and " marks its end.',
        )
      : { matches };
  } catch {
    return never('it is no valid regular expression', 'Correct it.');
  }
}

export function startsWithWords(command: string, prefix: string): boolean {
  return command.startsWith(prefix) && /^([ "]|$)/.test(command.slice(prefix.length));
}
