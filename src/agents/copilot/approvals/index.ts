import { tmpdir } from 'node:os';
import path from 'node:path';
import { strictest, type Approval, type ApprovalContext, type ApprovalReader } from '../../../approvals/approval';
import type { ShellLine, SimpleCommand } from '../../../approvals/shell-line';
import { parseJsonc } from '../../../files/jsonc';
import { displayPath, isInside } from '../../../files/paths';
import { getEnv } from '../../../installation/environment';
import type { Places } from '../../../installation/installation';
import { isRecord } from '../../../is-record';
import { isInAgentHost } from '../editor';
import { copilotHome } from '../home';
import { decideBySettings } from '../shared/auto-approve/decide';
import { readTerminalSettings } from '../shared/auto-approve/rules';
import { identifierOf, isReadOnly } from './commands';
import { covers, deadSavedRules, readSavedApprovals, type SavedApprovals } from './saved';

const FLAGS =
  'Its flags cannot be seen from here: --allow-tool and --allow-all-tools allow more, and --deny-tool wins over all.';
const PICKER = 'The permissions picker below the chat box, and what was allowed for this chat alone, cannot be seen.';

export const copilotApprovals: ApprovalReader = async (context) => {
  const { installation, session } = context;
  const isInEditor = installation.app.surface === 'editor' || isInAgentHost(installation);
  const [saved, mode, settings] = await Promise.all([
    readSavedApprovals(context),
    permissionMode(context),
    isInEditor ? readTerminalSettings(context) : undefined,
  ]);

  function byRules(line: ShellLine): Approval {
    if (mode.name === 'allow-all') {
      return {
        decision: 'allow',
        rule: mode.rule,
        reason: 'Its permission mode is allow-all.',
        change: 'Type /permissions.',
      };
    }
    const own = bySavedApprovals(line, saved, installation.places);
    // What the runtime would ask, the editor first holds against its own settings.
    const approval = settings && own.decision === 'ask' ? decideBySettings(line, settings, installation.places) : own;
    if (approval.decision !== 'ask') return approval;
    const unseen =
      mode.name === 'assisted'
        ? 'In the mode assisted, a model then decides.'
        : session && !settings && 'So it asks, unless a flag or an answer in this session allows it.';
    return unseen ? { ...approval, decision: 'unknown', reason: `${approval.reason} ${unseen}` } : approval;
  }

  return {
    decide(line) {
      const approval = byRules(line);
      const unseen = settings ? (approval.decision === 'allow' ? [] : [PICKER]) : [FLAGS];
      return { ...approval, notes: [...(approval.notes ?? []), ...unseen] };
    },
    deadRules: deadSavedRules(saved.commands),
  };
};

async function permissionMode({
  installation,
  disk,
  session,
}: ApprovalContext): Promise<{ name?: unknown } & Pick<Approval, 'rule'>> {
  if (session?.approval.value) return { name: session.approval.value };
  if (/^(true|1|yes|on|y)$/i.test(getEnv('COPILOT_ALLOW_ALL', installation)?.trim() ?? '')) {
    return { name: 'allow-all', rule: { text: 'COPILOT_ALLOW_ALL' } };
  }
  const file = path.join(copilotHome(installation), 'settings.json');
  const read = await disk.read(file);
  const { value, lineOf } = parseJsonc('text' in read ? read.text : '');
  const name = isRecord(value) ? value.defaultPermissionMode : undefined;
  return {
    name,
    rule: { text: `"defaultPermissionMode": ${JSON.stringify(name)}`, file, line: lineOf(['defaultPermissionMode']) },
  };
}

function bySavedApprovals(line: ShellLine, saved: SavedApprovals, places: Places): Approval {
  const approval = strictest(line.commands.map((command) => forCommand(command, saved, places)));
  if (approval.decision !== 'allow') return approval;
  const written = line.writes.find((file) => file !== '/dev/null');
  if (written !== undefined && !saved.allowsWrites) {
    const change = 'Approve file writes for this repository, or start it with --allow-all-tools.';
    return { decision: 'ask', reason: `It writes to ${written}.`, change };
  }
  const args = line.commands.flatMap(({ words: [program, ...rest] }) => (program === 'echo' ? [] : rest));
  const allowed = [...places.roots.map((root) => root.path), tmpdir(), '/dev/null', ...saved.folders];
  const outside = [...args, ...line.writes].find((word) => {
    const file = path.resolve(allowed[0] ?? '', word.replace(/^~(?=\/|$)/, places.home));
    return /^(\/|~|\.\.)[^\s*]*$/.test(word) && !allowed.some((folder) => isInside(folder, file));
  });
  if (outside !== undefined) {
    return {
      decision: 'ask',
      reason: `${outside} is outside the folders that it may use.`,
      change: 'Type /add-dir with that folder.',
    };
  }
  if (!args.some((word) => /^https?:\/\//.test(word))) return approval;
  return {
    ...approval,
    decision: 'unknown',
    reason: `${approval.reason} Its address needs an approval of its own, in allowedUrls.`,
  };
}

function forCommand({ text, words }: SimpleCommand, saved: SavedApprovals, places: Places): Approval {
  const identifier = identifierOf(words);
  const rule = saved.commands.find((each) => covers(each, identifier));
  const deny = `To refuse it, start Copilot with --deny-tool='shell(${identifier})'.`;
  if (isReadOnly(words) && !/\$\(|`/.test(text)) {
    return { decision: 'allow', reason: `It takes ${identifier} for read-only.`, change: deny };
  }
  if (rule) {
    const reason = `${identifier} was approved for this repository.`;
    return { decision: 'allow', rule, reason, change: 'To be asked, remove that entry, or type /reset-allowed-tools.' };
  }
  const related = saved.commands.filter((each) => each.text.includes(words[0] ?? ''));
  return {
    decision: 'ask',
    reason: `${identifier} is not approved for this repository in ${displayPath(saved.file, places)}.`,
    change: `Answer “don’t ask again” when it asks, or start Copilot with --allow-tool='shell(${identifier})'.`,
    notes: deadSavedRules(related)
      .slice(0, 3)
      .map(({ message, fix }) => `${message} ${fix}`),
  };
}
