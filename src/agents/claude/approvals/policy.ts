import path from 'node:path';
import { strictest, type Approval, type ApprovalReader } from '../../../approvals/approval';
import type { ShellLine, SimpleCommand } from '../../../approvals/shell-line';
import { compact } from '../../../compact';
import { displayPath, isInside } from '../../../files/paths';
import type { Places } from '../../../installation/installation';
import { readProject } from '../project';
import { firstSet, memberAt } from '../settings';
import {
  asAllowed,
  asRestricted,
  filesNamed,
  isPlainEdit,
  isReadOnly,
  needsExactRule,
  resolveWritten,
} from './commands';
import { deadRule, matchesCommand, matchesPath, rulesOf, type Rule } from './rules';

interface Policy {
  readonly rules: readonly Rule[];
  readonly mode: string;
  /** The folder that Claude Code starts in. */
  readonly folder: string;
  /** The folders whose files its commands may name without asking. */
  readonly workingFolders: readonly string[];
  readonly places: Places;
}

/** The usual way to pass a commit message, which Claude Code knows to be plain text. */
const QUOTED_TEXT = /"\$\(cat <<'(\w+)'\n[^]*?\n\1\n\s*\)"/g;
const PROTECTED = /[\\/]\.(git|claude|vscode|idea)([\\/]|$)/;

export const claudeApprovals: ApprovalReader = async ({ installation, disk, session }) => {
  const { places } = installation;
  const project = await readProject(places.roots[0]?.path, installation, disk);
  const { settings, isTrusted, folder = places.home } = project;
  const written = rulesOf(project);
  const isWithheld = ({ level, list }: Pick<Rule, 'level' | 'list'>): boolean =>
    !isTrusted && level === 'project' && list === 'allow';
  const added = settings
    .filter(({ level }) => !isWithheld({ level, list: 'allow' }))
    .flatMap(({ values }) => values.permissions?.additionalDirectories ?? []);
  // A project may not choose the mode auto.
  const modes = settings.map(({ level, values: { permissions } }) =>
    permissions?.defaultMode === 'auto' && (level === 'project' || level === 'local')
      ? undefined
      : permissions?.defaultMode,
  );
  const policy: Policy = {
    rules: written.filter((rule) => !isWithheld(rule)),
    mode: session?.approval.value ?? modes.find(Boolean) ?? 'default',
    folder,
    workingFolders: [folder, ...added.map((each) => resolveWritten(each, folder, places.home))],
    places,
  };
  const isSandboxed = firstSet(settings, ({ sandbox }) => sandbox?.enabled)?.value === true;
  const notes = compact(
    ...settings.map(
      ({ json, fault }) =>
        fault && `${displayPath(json.file, places)} is passed over, with all its rules. ${fault.message}`,
    ),
    settings.some(({ json, fault }) => !fault && memberAt(json.value, 'hooks', 'PreToolUse')) &&
      'A PreToolUse hook may decide otherwise.',
    !session?.approval.value &&
      !modes.some(Boolean) &&
      'An interactive chat may start in the mode auto, in which a model judges what no rule decides.',
    session?.approval.value
      ? 'Flags such as --allowedTools cannot be seen from here.'
      : `This holds in the permission mode ${policy.mode}. A chat’s own mode, and flags such as --allowedTools, cannot be seen from here.`,
  );
  return {
    deadRules: compact(...written.map(deadRule)),
    decide(line) {
      const approval = inMode(decideLine(line, policy), policy.mode, isSandboxed);
      const ifTrusted =
        approval.decision === 'ask' && decideLine(line, { ...policy, rules: written }).decision === 'allow';
      const change =
        'The project’s own settings allow it once the folder is trusted: start claude there, and accept its question.';
      return { ...approval, ...(ifTrusted && { change }), notes };
    },
  };
};

/** What becomes of a line that would be asked about. */
function inMode(approval: Approval, mode: string, isSandboxed: boolean): Approval {
  const { decision, rule, reason } = approval;
  if (decision !== 'ask') return approval;
  if (mode === 'dontAsk')
    return { ...approval, decision: 'deny', reason: `${reason} The mode dontAsk refuses in place of asking.` };
  if (rule) return approval;
  if (mode === 'bypassPermissions')
    return { decision: 'allow', reason: 'The mode bypassPermissions runs all that no rule holds back.' };
  if (mode === 'plan')
    return { ...approval, reason: `${reason} In the mode plan, a model may judge it in the person’s place.` };
  if (mode === 'auto')
    return { ...approval, decision: 'unknown', reason: `${reason} In the mode auto, a model then judges it.` };
  const inSandbox = `${reason} The sandbox is on, so it runs unasked if it can run in there.`;
  return isSandboxed ? { ...approval, decision: 'unknown', reason: inSandbox } : approval;
}

function decideLine(line: ShellLine, policy: Policy): Approval {
  const restrictions = compact(...line.commands.map((command) => restriction(command, line, policy)));
  if (restrictions.length > 0) return strictest(restrictions);
  const blanket = shellRules(policy, 'allow').find(({ pattern }) => pattern === undefined || pattern === line.text);
  if (blanket && (blanket.pattern === undefined || line.commands.length > 1 || line.commands.some(needsExactRule))) {
    return { decision: 'allow', rule: blanket, reason: 'A rule allows the whole line.' };
  }
  const obscurity = whyNotAnalysed(line);
  if (obscurity) {
    const change = `Write the line without ${obscurity}.`;
    return {
      decision: 'ask',
      reason: `It has ${obscurity}, and Claude Code applies no rule that allows to such a line.`,
      change,
    };
  }
  let { folder } = policy;
  const approvals = line.commands.map((command) => {
    const approval = decideCommand(command, folder, policy);
    if (command.words[0] === 'cd') folder = resolveWritten(command.words[1] ?? '~', folder, policy.places.home);
    return approval;
  });
  return strictest([...approvals, ...compact(...line.writes.map((file) => decideWrite(file, folder, policy)))]);
}

/** A rule that denies wins over one that asks, and both over any that allows, whichever file it is in. */
function restriction(command: SimpleCommand, line: ShellLine, policy: Policy): Approval | undefined {
  const { folder, places } = policy;
  const forms = [line.text, ...asRestricted(command)];
  const { read, changed } = filesNamed(command, folder, places.home);
  const files = {
    Read: read,
    Edit: [...changed, ...command.writes.map((each) => resolveWritten(each, folder, places.home))],
  };
  const applies = (rule: Rule): boolean => {
    const { tool, pattern } = rule;
    if (tool === 'Bash') return pattern === undefined || forms.some((form) => matchesCommand(pattern, form));
    return (
      (tool === 'Read' || tool === 'Edit') && files[tool].some((file) => matchesPath(rule, file, folder, places.home))
    );
  };
  const rule = ['deny', 'ask'].flatMap((list) => policy.rules.filter((each) => each.list === list)).find(applies);
  if (!rule) return undefined;
  return {
    decision: rule.list,
    rule,
    reason: `“${command.text}” matches a rule under ${rule.list}, which wins over any rule that allows.`,
    change: `Remove ${rule.text} from permissions.${rule.list} in ${displayPath(rule.file, places)}.`,
  };
}

function decideCommand(command: SimpleCommand, folder: string, policy: Policy): Approval {
  const { read, changed } = filesNamed(command, folder, policy.places.home);
  const shown = `“${command.text}”`;
  const outside = [...read, ...changed].find((file) => !isInWorkingFolder(file, policy) && !isNullDevice(file));
  if (outside !== undefined) {
    const change = 'Add that folder to permissions.additionalDirectories, or type /add-dir.';
    return { decision: 'ask', reason: `${shown} names a path outside the working folders.`, change };
  }
  if (changed.some((file) => file === policy.folder || PROTECTED.test(file.slice(policy.folder.length)))) {
    return { decision: 'ask', reason: `${shown} changes a path that Claude Code protects.` };
  }
  const text = asAllowed(command);
  const rule = shellRules(policy, 'allow').find(
    ({ pattern = '*' }) => pattern === command.text || (!needsExactRule(command) && matchesCommand(pattern, text)),
  );
  if (rule) return { decision: 'allow', rule, reason: `${shown} matches a rule under allow.` };
  // In another folder, git would run that folder's hooks.
  if (isReadOnly(command) && !(command.words[0] === 'git' && folder !== policy.folder)) {
    return { decision: 'allow', reason: `Claude Code knows that ${shown} only reads.` };
  }
  if (policy.mode === 'acceptEdits' && isPlainEdit(command)) {
    return { decision: 'allow', reason: `The mode acceptEdits lets ${shown} change files in the working folders.` };
  }
  const prefix = /^\S+( [a-z][\w:-]*(?= |$))?/.exec(text)?.[0] ?? text;
  const pattern = needsExactRule(command) || command.assignments.length > 0 ? text : `${prefix} *`;
  return {
    decision: 'ask',
    reason: `No rule allows ${shown}, and it is not known to only read.`,
    change: `Add "Bash(${pattern})" to permissions.allow in .claude/settings.local.json, or type /permissions.`,
  };
}

/** A redirection is judged as an edit of its file, whatever allows the command. */
function decideWrite(written: string, folder: string, policy: Policy): Approval | undefined {
  const { home } = policy.places;
  const file = resolveWritten(written, folder, home);
  const isAccepted =
    policy.mode === 'acceptEdits' &&
    isInWorkingFolder(file, policy) &&
    !PROTECTED.test(file.slice(policy.folder.length));
  const hasRule = policy.rules.some(
    (rule) => rule.list === 'allow' && rule.tool === 'Edit' && matchesPath(rule, file, policy.folder, home),
  );
  if (isNullDevice(file) || isAccepted || hasRule) return undefined;
  const change = `Add "Edit(${written.replace(/^\//, '//')})" to permissions.allow, or leave out the redirection.`;
  return { decision: 'ask', reason: `It writes to ${written}, which counts as an edit of that file.`, change };
}

function whyNotAnalysed({ text, features, commands }: ShellLine): string | undefined {
  const unquoted = text
    .replace(QUOTED_TEXT, '""')
    .replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, (each) =>
      each.startsWith("'") ? '' : each.replace(/[({<]/g, (mark, at: number) => (each[at - 1] === '$' ? mark : '')),
    );
  if (features.has('substitution') && /[$<>]\(|`/.test(unquoted)) return 'a command substitution';
  if (features.has('variable') && /\$(?!\{?(HOME|PWD)\b)\{?[a-z_]/i.test(unquoted)) return 'a variable';
  if (features.has('glob') && /(?<!\$)\{[^\s{}]*,[^\s{}]*\}/.test(text.replace(/"[^"]*"|'[^']*'/g, '')))
    return 'a brace expansion';
  if (commands.filter(({ words }) => words[0] === 'cd').length > 1) return 'a second cd';
  if (features.has('background')) return 'a & that sends it to the background';
  if (/<<\s*\w/.test(unquoted)) return 'a here-document';
  return features.has('compound') && /(^|[;&|\n])\s*[({]/.test(unquoted) ? 'a subshell or group' : undefined;
}

function shellRules({ rules }: Policy, list: Rule['list']): Rule[] {
  return rules.filter((rule) => rule.list === list && rule.tool === 'Bash');
}

function isInWorkingFolder(file: string, { workingFolders }: Policy): boolean {
  return workingFolders.some((folder) => isInside(folder, file));
}

function isNullDevice(file: string): boolean {
  return file === path.resolve('/dev/null');
}
