// The files that Claude Code takes a command to read or change, and those that it guards whatever a rule allows.
import path from 'node:path';
import type { SimpleCommand } from '../../../approvals/shell-line';
import { innerWords } from './wrappers';

const READS = new Set(
  `cat head tail wc stat sort cut nl tac rev od hexdump strings md5sum sha1sum sha256sum base64 column fold paste expand
  fmt diff cmp comm grep egrep fgrep rg jq file ls tree find du sed awk cd cp mv`.split(/\s+/),
);
const CHANGES = /^(mkdir|touch|rm|rmdir|cp|mv|tee)$/;
/** Their first operand is a pattern or a script, unless a flag gives that. */
const TAKES_PATTERN = /^([ef]?grep|rg|jq|sed|awk)$/;
const FLAGS_WITH_VALUE = new Map([
  ['cut', /^-d$/],
  ['grep', /^-[ABCme]$/],
  ['rg', /^-[ABCmegtT]$/],
]);

const PROTECTED_FOLDER = /^\.(git|claude|vscode|idea|husky|devcontainer|cargo|yarn|mvn)$/;
const PROTECTED_FILE =
  /^(\.(git(config|modules)|(bash|zsh|env|npm)rc|(z|bash_)?profile|yarnrc(\.yml)?|(mcp|claude)\.json|pre-commit-config\.yaml)|bunfig\.toml|lefthook\.yml)$/;

/** Paths as they are written. */
export interface NamedFiles {
  readonly read: readonly string[];
  readonly changed: readonly string[];
}

export function filesNamed(command: SimpleCommand): NamedFiles {
  const [program = '', ...args] = innerWords(command);
  const isFlag = (arg: string): boolean => arg.startsWith('-');
  const beforeFlags = program === 'find' && args.some(isFlag) ? args.slice(0, args.findIndex(isFlag)) : args;
  const operands = beforeFlags.filter(
    (arg, at) => !isFlag(arg) && !FLAGS_WITH_VALUE.get(program)?.test(args[at - 1] ?? ''),
  );
  const isPatternInFlag = /grep|rg/.test(program) && args.some((arg) => /^-[ef]$/.test(arg));
  const files = operands.slice(TAKES_PATTERN.test(program) && !isPatternInFlag ? 1 : 0);
  if (program === 'cd' && files.length === 0) return { read: ['~'], changed: [] };
  const isRead = READS.has(program) || (program === 'git' && args[0] === 'diff');
  const isChanged = CHANGES.test(program) || (program === 'sed' && args.some((arg) => arg.startsWith('-i')));
  return { read: isRead ? files : [], changed: isChanged ? files : [] };
}

/** Whether a path, from the starting folder, holds configuration that can run code. */
export function isProtected(relative: string): boolean {
  const names = relative.split(path.sep);
  return names.some((name) => PROTECTED_FOLDER.test(name)) || PROTECTED_FILE.test(names.at(-1) ?? '');
}

export function resolveWritten(written: string, folder: string, home: string): string {
  return path.resolve(
    folder,
    written.replace(/^(~|\$HOME)(?=\/|$)/, () => home),
  );
}
