// What Claude Code's rules and built-in checks make of one line, before the permission mode has its say.
import path from 'node:path';
import { strictest, type Approval } from '../../../approvals/approval';
import type { ShellLine, SimpleCommand } from '../../../approvals/shell-line';
import { compact } from '../../../compact';
import { displayPath, isInside } from '../../../files/paths';
import type { Places } from '../../../installation/installation';
import { filesNamed, isProtected, resolveWritten, type NamedFiles } from './files';
import { isPlainEdit, isReadOnly, needsExactRule } from './read-only';
import { matchesCommand, matchesPath, type Rule } from './rules';
import { uncheckableSyntax } from './syntax';
import { asAllowed, asRestricted, innerWords } from './wrappers';

export interface Policy {
  readonly rules: readonly Rule[];
  readonly mode: string;
  /** The folder that Claude Code starts in. */
  readonly folder: string;
  /** The folders whose files its commands may name without asking. */
  readonly workingFolders: readonly string[];
  readonly places: Places;
}

const NULL_DEVICE = '/dev/null';

export function decideLine(line: ShellLine, policy: Policy): Approval {
  const named = line.commands.map(filesNamed);
  const writes = line.writes.filter((file) => file !== NULL_DEVICE);
  const files = {
    read: [...named.flatMap(({ read }) => read), ...line.reads].filter((file) => file !== NULL_DEVICE),
    changed: [...named.flatMap(({ changed }) => changed), ...writes].filter((file) => file !== NULL_DEVICE),
  };
  const held = restriction(line, files, policy) ?? protectedChange(line, files, policy);
  if (held) return held;

  const allows = shellAllows(policy);
  const blanket = allows.find(({ pattern }) => pattern === undefined);
  if (blanket) return { decision: 'allow', rule: blanket, reason: 'A rule allows every command.' };
  const exact = allows.find(({ pattern }) => pattern === line.text);
  const byExactRule = exact && ({ decision: 'allow', rule: exact, reason: 'A rule allows this very line.' } as const);
  const syntax = uncheckableSyntax(line);
  if (syntax) {
    const reason = `It has ${syntax}, which Claude Code cannot check before it runs. Only a rule for this very line allows that.`;
    return byExactRule ?? { decision: 'ask', reason, change: `Write the line without ${syntax}.` };
  }
  return (
    uncheckedPath(line, files, policy) ??
    strictest([
      ...(byExactRule ? [byExactRule] : line.commands.map((command) => decideCommand(command, policy))),
      ...compact(...writes.map((file) => decideWrite(file, policy))),
      { decision: 'allow', reason: 'It runs no program.' },
    ])
  );
}

/** A rule that denies wins over one that asks, and both over any that allows, whichever file it is in. */
function restriction(line: ShellLine, { read, changed }: NamedFiles, policy: Policy): Approval | undefined {
  const { folder, places } = policy;
  const matched = (rule: Rule): string | undefined => {
    const { tool, pattern = '*' } = rule;
    if (tool === 'Read' || tool === 'Edit') {
      return (tool === 'Read' ? read : changed).find((file) =>
        placesOf(file, line, policy).some((each) => matchesPath(rule, each, folder, places.home)),
      );
    }
    if (tool !== 'Bash') return undefined;
    const command = line.commands.find((each) => asRestricted(each).some((form) => matchesCommand(pattern, form)));
    return command?.text ?? (matchesCommand(pattern, line.text) ? line.text : undefined);
  };
  const rule = ['deny', 'ask'].flatMap((list) => policy.rules.filter((each) => each.list === list)).find(matched);
  return (
    rule && {
      decision: rule.list,
      rule,
      reason: `“${matched(rule) ?? ''}” matches a rule under ${rule.list}, which wins over any rule that allows.`,
      change: `Remove ${rule.text} from permissions.${rule.list} in ${displayPath(rule.file, places)}.`,
    }
  );
}

function protectedChange(line: ShellLine, { changed }: NamedFiles, { folder, places }: Policy): Approval | undefined {
  const absolute = (file: string): string => resolveWritten(file, folder, places.home);
  const removed = line.commands
    .filter((each) => innerWords(each)[0] === 'rm')
    .flatMap((each) => filesNamed(each).changed);
  const file =
    changed.find((each) => isProtected(path.relative(folder, absolute(each)))) ??
    removed.find((each) => isInside(absolute(each), folder) || absolute(each) === places.home);
  return file === undefined ? undefined : ask(`It changes ${file}, which Claude Code protects whatever a rule allows.`);
}

/** Claude Code's checks of paths, which only a rule for every command turns off. */
function uncheckedPath(line: ShellLine, { read, changed }: NamedFiles, policy: Policy): Approval | undefined {
  const redirected = new Set(line.writes);
  const outside = [...read, ...changed.filter((file) => !redirected.has(file))].find((file) =>
    placesOf(file, line, policy).some((each) => !isInWorkingFolder(each, policy)),
  );
  if (outside !== undefined) {
    const change = 'Add that folder to permissions.additionalDirectories, or type /add-dir.';
    return ask(`It names ${outside}, which is outside the working folders.`, change);
  }
  if (changed.some((file) => /[*?[]/.test(file))) {
    return ask('It changes files by a wildcard, which no rule for a command allows.', 'Name each file.');
  }
  const commands = line.commands.map(innerWords);
  if (
    commands.some(([program = '', ...args]) => /^(cp|mv)$/.test(program) && args.some((arg) => arg.startsWith('-')))
  ) {
    return ask('It gives cp or mv a flag, which no rule for a command allows.', 'Leave out the flags.');
  }
  if (folderAfter(line, policy) === policy.folder) return undefined;
  if (commands.some(([program]) => program === 'git')) {
    return ask('It has git and a cd to another folder, whose hooks could run.', 'Run cd as a command of its own.');
  }
  return changed.length > 0
    ? ask('It changes files and has a cd to another folder.', 'Leave out cd, and write the paths in full.')
    : undefined;
}

function decideCommand(command: SimpleCommand, policy: Policy): Approval {
  const shown = `“${command.text}”`;
  const text = asAllowed(command);
  const isExactOnly = needsExactRule(command);
  const rule = shellAllows(policy).find(
    ({ pattern = '*' }) => pattern === command.typed || (!isExactOnly && matchesCommand(pattern, text)),
  );
  if (rule) return { decision: 'allow', rule, reason: `${shown} matches a rule under allow.` };
  if (isReadOnly(command)) return { decision: 'allow', reason: `Claude Code knows that ${shown} only reads.` };
  if (policy.mode === 'acceptEdits' && isPlainEdit(command)) {
    return { decision: 'allow', reason: `The mode acceptEdits lets ${shown} change files in the working folders.` };
  }
  const prefix = /^\S+( [a-z][\w:-]*(?= |$))?/.exec(text)?.[0] ?? text;
  const pattern = isExactOnly || command.assignments.length > 0 ? text : `${prefix} *`;
  return ask(
    `No rule allows ${shown}, and it is not known to only read.`,
    `Add "Bash(${pattern})" to permissions.allow in .claude/settings.local.json, or type /permissions.`,
  );
}

/** A redirection is judged as an edit of its file, whatever allows the command. */
function decideWrite(written: string, policy: Policy): Approval | undefined {
  const { folder, places, mode, rules } = policy;
  const file = resolveWritten(written, folder, places.home);
  const isAllowed =
    (mode === 'acceptEdits' && isInWorkingFolder(file, policy)) ||
    rules.some((rule) => rule.list === 'allow' && rule.tool === 'Edit' && matchesPath(rule, file, folder, places.home));
  const change = `Add "Edit(${written.replace(/^\//, '//')})" to permissions.allow, or leave out the redirection.`;
  return isAllowed ? undefined : ask(`It writes to ${written}, which counts as an edit of that file.`, change);
}

/** A `cd` may fail, so a path is checked from the starting folder as well as from the new one. */
function placesOf(written: string, line: ShellLine, policy: Policy): string[] {
  const isTargetOfCd = line.commands.some(({ words }) => words[0] === 'cd' && words[1] === written);
  const folders = isTargetOfCd ? [policy.folder] : [policy.folder, folderAfter(line, policy)];
  return folders.map((folder) => resolveWritten(written, folder, policy.places.home));
}

function folderAfter({ commands }: ShellLine, { folder, places }: Policy): string {
  const cd = commands.find(({ words }) => words[0] === 'cd');
  return cd ? resolveWritten(cd.words[1] ?? '~', folder, places.home) : folder;
}

function shellAllows({ rules }: Policy): Rule[] {
  return rules.filter((rule) => rule.list === 'allow' && rule.tool === 'Bash');
}

function isInWorkingFolder(file: string, { workingFolders }: Policy): boolean {
  return workingFolders.some((folder) => isInside(folder, file));
}

function ask(reason: string, change?: string): Approval {
  return { decision: 'ask', reason, change };
}
