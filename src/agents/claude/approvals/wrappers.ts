// How Claude Code looks past the variables and programs that stand before the command that a line really runs.
import type { SimpleCommand } from '../../../approvals/shell-line';

const HARMLESS_VARIABLE =
  /^(NODE_ENV|CI|GO(OS|ARCH|EXPERIMENT|111MODULE)|CGO_ENABLED|RUST_(LOG|BACKTRACE)|PYTHON(UNBUFFERED|DONTWRITEBYTECODE)|LANG|LC_\w+|TERM|TZ|COLUMNS|(NO|FORCE)_COLOR)=/;
const HARMLESS_WRAPPER =
  /^(timeout( (-[ks]|--signal|--kill-after) \S+| -\S+)* [\d.]+[smhd]?|time|nice( -n \S+| -\d+)?|nohup|stdbuf( -\S+)+|command|builtin|noglob|xargs) +(?!-)/;
/** Only a rule that denies or asks looks past these. */
const OTHER_WRAPPER =
  /^((sudo|doas)( -[ug] \S+| -\S+)*|env( -\S+| \w+=\S*)*|(xargs|watch|setsid|ionice|exec)( -[nc] \S+| -\S+)*) /;

export function setsOnlyHarmlessVariables({ assignments }: SimpleCommand): boolean {
  return assignments.every((each) => HARMLESS_VARIABLE.test(each));
}

/** The command as a rule that allows sees it: as typed, less harmless variables and wrappers. */
export function asAllowed(command: SimpleCommand): string {
  const { typed, assignments } = command;
  if (!setsOnlyHarmlessVariables(command)) return typed;
  const bare = assignments.reduce((rest, each) => rest.replace(each, '').trimStart(), typed);
  return unwrapped(bare, HARMLESS_WRAPPER);
}

/** Every form of the command that a rule that denies or asks is tried on. */
export function asRestricted({ typed, text, words }: SimpleCommand): string[] {
  const bare = unwrapped(words.join(' '), HARMLESS_WRAPPER, OTHER_WRAPPER);
  return [typed, text, words.join(' '), bare, bare.replace(/^\S*\//, '')];
}

/** The command's words from the program that its harmless wrappers run. */
export function innerWords({ words }: SimpleCommand): readonly string[] {
  const line = words.join(' ');
  const wrappers = line.slice(0, line.length - unwrapped(line, HARMLESS_WRAPPER).length);
  return words.slice(wrappers.split(' ').length - 1);
}

function unwrapped(command: string, ...wrappers: readonly RegExp[]): string {
  const wrapper = wrappers.find((each) => each.test(command));
  return wrapper ? unwrapped(command.replace(wrapper, ''), ...wrappers) : command;
}
