import path from 'node:path';
import { strictest, type Approval, type ApprovalReader } from '../../../approvals/approval';
import { neverStarts } from '../../../approvals/never-starts';
import type { ShellLine, SimpleCommand } from '../../../approvals/shell-line';
import { compact } from '../../../compact';
import { displayPath } from '../../../files/paths';
import { getEnv } from '../../../installation/environment';
import { listed } from '../../../text/markdown';
import { fileSetting, readConfig } from '../config';
import { codexHome, profileName } from '../home';
import { APPROVAL_KEYS, askingUnder, whenAsking } from './asking';
import { isForcedRemove, isLiteral } from './commands';
import { rulesMatching, type PrefixRule } from './prefix-rule';
import { readRules } from './rules';

type Command = Pick<SimpleCommand, 'text' | 'words'>;

const DECISIONS = { allow: 'allow', prompt: 'ask', forbidden: 'deny' } as const;
const NOT_LITERAL = 'A line with a variable, wildcard, redirection, ~ or other syntax beyond plain words';

export const codexApprovals: ApprovalReader = async ({ installation, disk, session }) => {
  const { places, app } = installation;
  const config = await readConfig(places.roots[0]?.path, installation, disk);
  const rules = await readRules(config, installation, disk);
  const asking = askingUnder(config, session?.approval.value);
  const ownRules = displayPath(path.join(codexHome(installation), 'rules/default.rules'), places);
  const shell = getEnv('SHELL', installation) || (app.platform === 'darwin' ? '/bin/zsh' : '/bin/bash');
  const profiles = config.profiles.filter((file) => APPROVAL_KEYS.some((key) => fileSetting([file], [key])));
  const addRule = (words: readonly string[], decision: string): string =>
    `add prefix_rule(pattern=${JSON.stringify(words.slice(0, 2))}, decision="${decision}") to ${ownRules}`;

  function byRule({ decision, written, justification }: PrefixRule, { text }: Command): Approval {
    const outcome = {
      allow: `A rule allows ${text}, which then runs outside the sandbox.`,
      prompt: `A rule has it ask before ${text}.`,
      forbidden: `A rule forbids ${text}.`,
    }[decision];
    const who = written.file === config.requirements.file?.file ? 'Have an administrator remove' : 'Remove';
    return {
      decision: DECISIONS[decision],
      rule: written,
      reason: compact(outcome, justification && `Its justification: ${justification}`).join(' '),
      change:
        decision === 'allow'
          ? 'To be asked, give that rule decision="prompt".'
          : `${who} or narrow that rule: the strictest one that matches wins.`,
    };
  }

  function byDefault({ text, words }: Command): Approval {
    if (isForcedRemove(words))
      return { decision: 'ask', reason: `It takes ${text} for dangerous, as a forced rm.`, change: 'Leave out -f.' };
    if (asking.policy === 'untrusted') {
      const reason = `Under the approval policy untrusted it asks before all that no rule allows, such as ${text}.`;
      return { decision: 'ask', reason, change: `To let it run, ${addRule(words, 'allow')}.` };
    }
    const where = asking.sandbox === 'danger-full-access' ? 'with no sandbox' : `in the sandbox ${asking.sandbox}`;
    return {
      decision: 'allow',
      reason: `No rule matches ${text}, so it runs ${where}.`,
      change: `To be asked, ${addRule(words, 'prompt')}.`,
    };
  }

  /** Undefined where no rule decides. */
  function byRules(command: Command): Approval | undefined {
    const matched = rulesMatching(command.words, rules);
    const lasting = matched.filter(({ isRemovedAtStart }) => !isRemovedAtStart);
    if (lasting.length > 0) return strictest(lasting.map((rule) => byRule(rule, command)));
    const [broad] = matched;
    if (!broad) return undefined;
    const afterwards = byDefault(command);
    const note = `At its first start Codex removes ${broad.written.text} from default.rules as too broad. ${afterwards.reason}`;
    return { ...(afterwards.decision === 'allow' ? byRule(broad, command) : afterwards), notes: [note] };
  }

  function byLine(line: ShellLine): Approval {
    const { text, commands } = line;
    if (commands.length > 0 && isLiteral(line))
      return strictest(commands.map((command) => byRules(command) ?? byDefault(command)));
    const words = [shell, config.values.allow_login_shell === false ? '-c' : '-lc', text];
    const asScript = byRules({ text: `the whole line as a script of ${path.basename(shell)}`, words });
    if (asScript?.rule) return { ...asScript, reason: `${NOT_LITERAL} is not taken apart. ${asScript.reason}` };
    const { decision, reason } = strictest((commands.length > 0 ? commands : [{ text, words: [] }]).map(byDefault));
    const missed = compact(...commands.map(byRules));
    const rule = missed.length > 0 && strictest(missed).rule;
    return {
      decision,
      reason: `${NOT_LITERAL} matches no rule for its commands. ${reason}`,
      change: 'Write it in plain words for rules to apply.',
      notes: compact(rule && `In plain words it would match ${rule.text}.`),
    };
  }

  function decide(line: ShellLine): Approval {
    const fault = config.fault ?? rules.fault;
    if (fault) return neverStarts(fault, places);
    const approval = whenAsking(byLine(line), asking);
    const [gap] = rules.unread;
    if (gap && approval.decision !== 'deny') {
      return {
        decision: 'unknown',
        reason: `${displayPath(gap.file, places)} is not read here from line ${gap.line} on, and may hold a stricter rule. Otherwise: ${approval.reason}`,
        change: 'Run “codex execpolicy check --rules FILE COMMAND” to see what it decides.',
      };
    }
    const isSandboxed = approval.decision === 'allow' && !approval.rule && asking.sandbox !== 'danger-full-access';
    const isUnrecorded = !session?.approval.value;
    const notes = compact(
      isSandboxed &&
        `What the sandbox blocks, such as the network, fails${asking.policy === 'never' ? '' : ', unless the model asks to run it outside'}.`,
      isUnrecorded &&
        profiles.length > 0 &&
        `A chat that is started with ${listed(
          profiles.map(({ file }) => `--profile ${profileName(file)}`),
          3,
        )} has other approval settings.`,
      isUnrecorded &&
        'Its flags and /permissions, which can change the policy and the sandbox, cannot be seen from here.',
      'An organization’s rules from the cloud or from device management cannot be seen from here.',
      app.platform === 'win32' && 'On Windows it reads the line as PowerShell, and takes more commands for dangerous.',
    );
    return { ...approval, notes: [...(approval.notes ?? []), ...notes] };
  }
  return { decide, takesBareSyntax: true, deadRules: rules.dead };
};
