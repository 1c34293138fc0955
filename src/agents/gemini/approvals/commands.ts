// How Gemini CLI classes a command for which no rule has a pattern.
import path from 'node:path';
import { isInside } from '../../../files/paths';

const setOf = (text: string): ReadonlySet<string> => new Set(text.split(' '));

const WITHOUT_FILES = setOf('echo expr false id pwd seq tr true uname which whoami');
const READS_FILES = setOf('base64 cat cd cut find grep head ls nl numfmt paste rev stat tac tail uniq wc');
const RUNS_ANOTHER = setOf('command doas env exec nice nohup setsid stdbuf sudo time timeout xargs');
const READS_IN_GIT = setOf('branch diff log show status');

/** Whether it only reads, and only inside the workspace. */
export function isReadOnly(words: readonly string[], workspace: string): boolean {
  const [program = '', ...args] = words;
  const isInWorkspace = (arg: string): boolean => {
    const file = arg.startsWith('-') ? (arg.split('=')[1] ?? '') : arg;
    return !/^~|[$`]/.test(file) && isInside(workspace, path.resolve(workspace, file));
  };
  if (isDangerous(words)) return false;
  if (program === 'git') return READS_IN_GIT.has(gitSubcommand(args)[0] ?? '');
  if (program === 'sed')
    return args.length <= 3 && /^-n \d+(,\d+)?p$/.test(args.slice(0, 2).join(' ')) && isInWorkspace(args[2] ?? '');
  if (program === 'cd' && args.length === 0) return false;
  return WITHOUT_FILES.has(program) || (READS_FILES.has(program) && args.every(isInWorkspace));
}

/** Whether it asks even where a rule allows the whole shell tool. */
export function isDangerous([program, ...args]: readonly string[]): boolean {
  const has = (pattern: RegExp, among = args): boolean => among.some((arg) => pattern.test(arg));
  switch (program) {
    case 'sudo':
      return isDangerous(args);
    case 'rm':
      return /^-(f|rf|fr)$/.test(args[0] ?? '');
    case 'ln':
      return has(/^(--symbolic$|-[^-]*s)/);
    case 'find':
      return has(/^-(exec|execdir|ok|okdir|delete|fls|fprint[0f]?)$/);
    case 'rg':
      return has(/^(--pre|--hostname-bin|--search-zip|-z)(=|$)/);
    case 'base64':
      return has(/^(-o|--output(=|$))/);
    case 'git': {
      const [subcommand = '', ...rest] = gitSubcommand(args);
      const writes = has(/^--(output|ext-diff|textconv|exec|paginate)(=|$)/, rest);
      const changesBranch =
        subcommand === 'branch' && has(/^(?!(-[larv]|-vv|--(list|show-current|all|remotes|verbose|format=.*))$)/, rest);
      return has(/^(-c|--config-env)/) || (READS_IN_GIT.has(subcommand) && writes) || changesBranch;
    }
    default:
      return false;
  }
}

/** The script that a command hands to a shell or to `eval`, also behind a program such as `sudo` or `timeout`. */
export function scriptIn(words: readonly string[]): string | undefined {
  const isShell = (word: string): boolean => /(^|\/)((ba|z|da|k)?sh|eval)$/.test(word);
  const start = RUNS_ANOTHER.has(words[0] ?? '') ? words.findIndex(isShell) : 0;
  const [program = '', ...args] = start === -1 ? [] : words.slice(start);
  if (program === 'eval') return args.join(' ');
  const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/i.test(arg));
  return isShell(program) && flag !== -1 ? args[flag + 1] : undefined;
}

/** The arguments of `git` from its subcommand on. */
function gitSubcommand(args: readonly string[]): readonly string[] {
  const start = args.findIndex(
    (arg, index) => !arg.startsWith('-') && !/^(-C|--git-dir|--work-tree|--namespace)$/.test(args[index - 1] ?? ''),
  );
  return start === -1 ? [] : args.slice(start);
}
