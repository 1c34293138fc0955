// What Claude Code knows of shell commands by itself: which only read, which name files, and which run another.
import path from 'node:path';
import type { SimpleCommand } from '../../../approvals/shell-line';

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const READS_FILES =
  setOf(`cat head tail wc stat sort cut nl tac rev od hexdump strings md5sum sha1sum sha256sum base64 column
  fold paste expand fmt diff cmp comm grep egrep fgrep rg jq file ls tree find du sed awk cd`);
const CHANGES_FILES = setOf('mkdir touch rm rmdir cp mv');
const READS_NOTHING =
  setOf(`pwd whoami date id uname hostname uptime df ps true false history arch nproc free locale groups
  which type sleep seq test [ cal basename dirname realpath readlink echo printf tr netstat lsof pgrep man`);
/** Their first operand is a pattern or a script, not a file. */
const TAKES_PATTERN = setOf('grep egrep fgrep rg jq sed awk');

/** The forms that only read, for programs that can also do more. */
const READING_FORMS: Readonly<Record<string, RegExp>> = {
  git: /^((status|log|diff|show|blame|ls-files|ls-remote(?= *$)|rev-parse|rev-list|merge-base|cat-file|for-each-ref|grep|describe|shortlog|stash (list|show)|worktree list|config --get)( (?!--output)\S*)*|reflog( (show|-\S+))*|(branch|tag|remote)( (-[arvl]+|--(all|list|verbose|remotes|show-current|(no-)?merged)))*|(branch|tag) (-l|--list) .*)$/,
  docker: /^(ps|images|logs|inspect)( (?!-H|--host|--context)\S*)*$/,
  node: /^(-v|--version)$/,
  python: /^--version$/,
  python3: /^--version$/,
  uniq: /^(-\S+ ?)*$/,
  sed: /^(-n (\d+(,\d+)?)?p( [^-]\S*)*|(-E )?s\/[^/]*\/[^/]*\/[gpi]*)$/,
  sort: /^(?!(.* )?(-o|--output))/,
  find: /^(?!(.* )?-(delete|exec|execdir|ok|okdir|fprint\w*|fls)\b)/,
  awk: /(?!)/,
  date: /^(-[uRI]\w* ?|\+.*)*$/,
  hostname: /^(-[fsiId] ?)*$/,
  tree: /^(?!(.* )?-o)/,
  rg: /^(?!(.* )?--pre\b)/,
};

const HARMLESS_VARIABLE =
  /^(NODE_ENV|CI|GO(OS|ARCH|EXPERIMENT|111MODULE)|CGO_ENABLED|RUST_(LOG|BACKTRACE)|PYTHON(UNBUFFERED|DONTWRITEBYTECODE)|LANG|LC_\w+|TERM|TZ|COLUMNS|(NO|FORCE)_COLOR)=/;
const WRAPPER =
  /^(timeout( -\S+)* [\d.]+[smhd]?|time|nice( -n \S+| -\d+)?|nohup|stdbuf( -\S+)+|command|builtin|xargs) (?!-)/;
/** A rule that restricts sees through these too. */
const ANY_WRAPPER = /^(sudo( -[ug] \S+| -\S+)*|env( -\S+| \w+=\S*)*|xargs( -\S+)+) /;

/** The command as a rule that allows sees it: as written, less harmless variables and wrappers. */
export function asAllowed({ text, assignments }: SimpleCommand): string {
  const isHarmless = assignments.every((each) => HARMLESS_VARIABLE.test(each));
  return isHarmless ? unwrapped(text.slice(assignments.join(' ').length).trim(), WRAPPER) : text;
}

/** Every form of the command that a rule that denies or asks is tried on. */
export function asRestricted({ text, words }: SimpleCommand): string[] {
  const bare = unwrapped(words.join(' '), WRAPPER, ANY_WRAPPER);
  return [text, words.join(' '), bare, bare.replace(/^\S*\//, '')];
}

export function isReadOnly(command: SimpleCommand): boolean {
  const [program = '', ...args] = ownWords(command);
  const form = Object.hasOwn(READING_FORMS, program) ? READING_FORMS[program] : undefined;
  if (!command.assignments.every((each) => HARMLESS_VARIABLE.test(each))) return false;
  if (!form) return READS_FILES.has(program) || READS_NOTHING.has(program);
  // A glob could expand to a flag that writes.
  return form.test(args.join(' ')) && !/[*?]/.test(command.text.replace(/'[^']*'|"[^"]*"|\\./g, ''));
}

/** Whether the mode acceptEdits lets it run, inside the working folders. */
export function isPlainEdit(command: SimpleCommand): boolean {
  const words = ownWords(command).join(' ');
  return /^(mkdir|touch|rm|rmdir) |^cp (?!(.* )?-)|^sed -i s\//.test(words);
}

/** `find` that deletes or executes, and programs that run their arguments, are allowed only by a rule for the exact line. */
export function needsExactRule(command: SimpleCommand): boolean {
  const [program = '', ...args] = ownWords(command);
  return (
    /^(watch|setsid|ionice|flock)$/.test(program) || (program === 'find' && !READING_FORMS.find?.test(args.join(' ')))
  );
}

/** The files that a command is known to name, as absolute paths. */
export function filesNamed(command: SimpleCommand, folder: string, home: string): Record<'read' | 'changed', string[]> {
  const [program = '', ...args] = ownWords(command);
  const firstFlag = args.findIndex((arg) => arg.startsWith('-'));
  const operands = (program === 'find' && firstFlag !== -1 ? args.slice(0, firstFlag) : args).filter(
    (arg, at) => !arg.startsWith('-') && !(program === 'cut' && args[at - 1] === '-d'),
  );
  const files = operands.slice(TAKES_PATTERN.has(program) ? 1 : 0).map((each) => resolveWritten(each, folder, home));
  const isRead = READS_FILES.has(program) || (program === 'git' && args[0] === 'diff');
  const isChanged = CHANGES_FILES.has(program) || (program === 'sed' && args.some((arg) => arg.startsWith('-i')));
  return { read: isRead ? files : [], changed: isChanged ? files : [] };
}

export function resolveWritten(written: string, folder: string, home: string): string {
  return path.resolve(
    folder,
    written.replace(/^(~|\$HOME)(?=\/|$)/, () => home),
  );
}

/** The words of the command that a wrapper runs. */
function ownWords({ words }: SimpleCommand): readonly string[] {
  const line = words.join(' ');
  const wrappers = line.slice(0, line.length - unwrapped(line, WRAPPER).length);
  return words.slice(wrappers.split(' ').length - 1);
}

function unwrapped(command: string, ...wrappers: readonly RegExp[]): string {
  const wrapper = wrappers.find((each) => each.test(command));
  return wrapper ? unwrapped(command.replace(wrapper, ''), ...wrappers) : command;
}
