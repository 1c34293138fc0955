import path from 'node:path';
import type { Approval, ApprovalContext, ApprovalReader } from '../../approvals/approval';
import type { ShellLine, SimpleCommand } from '../../approvals/shell-line';
import { isRecord } from '../../is-record';
import { approvalName } from '../../session/session';
import { deadTerminalRules } from '../copilot/shared/auto-approve/dead-rules';
import { decideBySettings } from '../copilot/shared/auto-approve/decide';
import { readTerminalSettings, type TerminalSettings } from '../copilot/shared/auto-approve/rules';

const ALLOW_SCRIPTS = 'chat.tools.terminal.autoApproveWorkspaceNpmScripts';
const ELIGIBLE = 'chat.tools.eligibleForAutoApproval';
const DEFAULT_LEVEL = 'chat.permissions.default';

const NOT_ENABLED =
  'If it asks all the same, rules were never switched on, which cannot be seen from here: pick “Enable Auto Approve” once, in the menu of the Allow button.';
const THIS_CHAT = 'What was allowed for this chat alone cannot be seen.';

/** The package managers' own commands, which win over a script of the same name. */
const OWN_COMMANDS =
  /^(add|audit|config|create|dedupe|deploy|dlx|exec|import|info|init|install|link|list|pack|patch|publish|rebuild|remove|setup|unlink|up|update|upgrade|version|why)$/;

export const localApprovals: ApprovalReader = async (context) => {
  const [settings, scripts] = await Promise.all([readTerminalSettings(context), scriptNames(context)]);
  const byScript = (command: SimpleCommand): Approval | undefined => {
    const name = scriptOf(command);
    if (name === undefined || !scripts.includes(name) || settings.valueOf(ALLOW_SCRIPTS) === false) return undefined;
    const change = `To be asked, set ${ALLOW_SCRIPTS} to false.`;
    return { decision: 'allow', reason: `${name} is a script in package.json, and those run by default.`, change };
  };
  const byRules = (line: ShellLine): Approval => {
    const approval = decideBySettings(line, settings, context.installation.places, byScript);
    const isGlobal = settings.valueOf('chat.tools.global.autoApprove') === true;
    const unseen = approval.decision === 'allow' ? !isGlobal && NOT_ENABLED : context.session && THIS_CHAT;
    return { ...approval, notes: [...(approval.notes ?? []), ...(unseen ? [unseen] : [])] };
  };
  return {
    decide: (line) => overrule(byRules(line), settings, context),
    deadRules: deadTerminalRules(settings.rules),
  };
};

/** The chat's permission level and the sandbox stand above the rules. */
function overrule(approval: Approval, { valueOf, asRule }: TerminalSettings, context: ApprovalContext): Approval {
  const eligible = valueOf(ELIGIBLE);
  const recorded = context.session?.approval.value;
  const preset = valueOf(DEFAULT_LEVEL);
  const level = recorded ?? approvalName(typeof preset === 'string' ? preset : undefined);
  const change = 'Pick another level in the permissions picker below the chat box.';
  if (level === approvalName('autoApprove') || level === approvalName('autopilot')) {
    const reason = `${recorded ? 'The chat’s permission level was last saved as' : 'New chats start at the level'} ${level ?? ''}, which allows every command.`;
    return { decision: 'allow', rule: recorded ? undefined : asRule(DEFAULT_LEVEL), reason, change };
  }
  if (isRecord(eligible) && eligible.runInTerminal === false) {
    const reason = 'A setting keeps the terminal tool from running without asking.';
    return { decision: 'ask', rule: asRule(ELIGIBLE), reason, change: `Remove runInTerminal from ${ELIGIBLE}.` };
  }
  if (approval.decision === 'allow') return approval;
  const sandbox = `chat.agent.sandbox.enabled${context.installation.app.platform === 'win32' ? 'Windows' : ''}`;
  if (valueOf(sandbox) === 'on') {
    const reason = `The sandbox is on: it runs there without asking, unless it needs to leave it. ${approval.reason}`;
    return { ...approval, decision: 'unknown', rule: asRule(sandbox), reason };
  }
  if (level !== approvalName('assisted')) return approval;
  return {
    ...approval,
    decision: 'unknown',
    reason: `${approval.reason} At the level Assisted, a model then decides.`,
  };
}

async function scriptNames({ installation, disk }: ApprovalContext): Promise<string[]> {
  const [root] = installation.places.roots;
  const json = root && (await disk.json(path.join(root.path, 'package.json')));
  return isRecord(json) && isRecord(json.scripts) ? Object.keys(json.scripts) : [];
}

function scriptOf({ words: [program = '', first = '', second] }: SimpleCommand): string | undefined {
  if (program === 'npm')
    return /^run(-script)?$/.test(first) ? second : /^(test|start|stop|restart)\b/.exec(first)?.[0];
  const name = first === 'run' ? second : first;
  return /^(yarn|pnpm)$/.test(program) && !OWN_COMMANDS.test(name ?? '') ? name : undefined;
}
