// Which of Claude Code's rules count in a project, and what its permission mode does with a line that would ask.
import type { Approval, ApprovalReader } from '../../../approvals/approval';
import { compact } from '../../../compact';
import { displayPath } from '../../../files/paths';
import { readProject } from '../project';
import { firstSet, memberAt } from '../settings';
import { decideLine, type Policy } from './decide-line';
import { resolveWritten } from './files';
import { deadRule, matchesPath, rulesOf, type Rule } from './rules';

export const claudeApprovals: ApprovalReader = async ({ installation, disk, session }) => {
  const { places } = installation;
  const project = await readProject(places.roots[0]?.path, installation, disk);
  const { settings, isTrusted, folder = places.home } = project;
  const written = rulesOf(project);
  const isWithheld = ({ level, list }: Pick<Rule, 'level' | 'list'>): boolean =>
    !isTrusted && level === 'project' && list === 'allow';
  const added = settings
    .filter(({ level }) => !isWithheld({ level, list: 'allow' }))
    .flatMap(({ values }) => values.permissions?.additionalDirectories ?? [])
    .map((each) => resolveWritten(each, folder, places.home));
  const areThere = await Promise.all(added.map((each) => disk.exists(each)));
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
    workingFolders: [folder, ...added.filter((_, index) => areThere[index])],
    places,
  };
  const isSandboxed = firstSet(settings, ({ sandbox }) => sandbox?.enabled)?.value === true;
  const notes = compact(
    ...settings.map(
      ({ json, fault }) =>
        fault && `${displayPath(json.file, places)} is passed over, with all its rules. ${fault.message}`,
    ),
    !settings.some(({ values }) => values.disableAllHooks) &&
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
    takesBareSyntax: true,
    fileDeniedBy: (action, file) =>
      policy.rules.find(
        (rule) =>
          rule.list === 'deny' &&
          (rule.tool === 'Read' || (rule.tool === 'Edit' && action === 'write')) &&
          matchesPath(rule, resolveWritten(file, folder, places.home), folder, places.home),
      ),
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
