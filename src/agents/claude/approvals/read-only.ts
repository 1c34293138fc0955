// The commands that Claude Code runs with no rule, and those that a rule with a wildcard does not cover.
import type { SimpleCommand } from '../../../approvals/shell-line';
import { innerWords, setsOnlyHarmlessVariables } from './wrappers';

const WITH_ANY_ARGUMENTS = new Set(
  `cat head tail wc stat cut nl tac rev od hexdump strings md5sum sha1sum sha256sum base64 column fold paste expand fmt
  diff cmp comm grep egrep fgrep file ls du cd pwd whoami id uname uptime df ps true false history arch nproc free locale
  groups which type sleep seq test [ cal basename dirname realpath readlink echo printf tr netstat lsof pgrep man help
  expr numfmt tput ss`.split(/\s+/),
);

const anyOf = (...forms: readonly RegExp[]): RegExp => new RegExp(`^(${forms.map(({ source }) => source).join('|')})$`);

/** The arguments with which a program that can also do more only reads. */
const READING_FORMS = new Map(
  Object.entries({
    git: anyOf(
      /(status|log|diff|show|blame|ls-files|rev-parse|rev-list|merge-base|cat-file|for-each-ref|grep|describe|shortlog|stash (list|show)|worktree list|config --get)( (?!--(output|ext-diff|show-signature|submodule|merge-base|unified|porcelain=)|-(U\d|L\S|uno|w( |$)))\S*)*/,
      /reflog( (show|-\S+))*|ls-remote|remote( -v| --verbose| show -n \S+)?/,
      /(branch|tag)( (-[arvl]+|--(all|list|verbose|remotes|show-current|no-color|sort=\S+)|--(no-)?(merged|contains|points-at)( [^-]\S*)?))*/,
      /(branch|tag) (-l|--list) .*/,
    ),
    docker: /^(ps|images|logs|inspect)( (?!-H|--host|--context)\S*)*$/,
    node: /^(-v|--version)$/,
    python: /^--version$/,
    python3: /^--version$/,
    claude: /^(-h|--help)$/,
    uniq: /^(-\S+ ?)*$/,
    sed: anyOf(/-n( -E)? (\d+(,\d+)?)?p(;(\d+(,\d+)?)?p)*( [^-]\S*)*/, /(-E )?s\/[^/]*\/[^/]*\/[gpi]*/),
    sort: /^(?!(.* )?(-o|--output|-[kt]\S))/,
    find: /^(?!(.* )?-(delete|exec|execdir|ok|okdir|fprint\w*|fls)\b)/,
    fd: /^(?!(.* )?(-[xX]|--exec))/,
    date: /^(-[uRI]\w* ?|-[dr] .*|\+.*)*$/,
    hostname: /^(-[fsiId] ?)*$/,
    ifconfig: /^\w*$/,
    ip: /^addr$/,
    tree: /^(?!(.* )?-o)/,
    rg: /^(?!(.* )?--(pre|files)( |=|$))/,
    jq: /^(?!.*\b(env|ENV)\b)/,
    xargs: /^(-0 )?(echo|printf|wc|grep|head|tail)( |$)/,
  }),
);

export function isReadOnly(command: SimpleCommand): boolean {
  const { words, text } = command;
  const [program = '', ...args] = /^(timeout|command)$/.test(words[0] ?? '') ? innerWords(command) : words;
  const form = READING_FORMS.get(program);
  if (!setsOnlyHarmlessVariables(command) || text.includes('$?')) return false;
  return form ? form.test(args.join(' ')) && !hasGlob(command) : WITH_ANY_ARGUMENTS.has(program);
}

/** Whether the mode acceptEdits lets it run, inside the working folders. */
export function isPlainEdit(command: SimpleCommand): boolean {
  return /^(mkdir|touch|rm|rmdir|cp) |^sed -i s\//.test(innerWords(command).join(' '));
}

/** Whether it can run other commands or delete files by its arguments, so that only a rule for the exact line allows it. */
export function needsExactRule(command: SimpleCommand): boolean {
  const [program = '', ...args] = innerWords(command);
  if (program === 'find') return hasGlob(command) || !READING_FORMS.get('find')?.test(args.join(' '));
  return program === 'awk' ? /\bsystem *\(/.test(command.text) : /^(watch|setsid|ionice|flock)$/.test(program);
}

/** A glob could expand to a flag that writes. */
function hasGlob({ text }: SimpleCommand): boolean {
  return /[*?]/.test(text.replace(/'[^']*'|"[^"]*"|\\./g, ''));
}
