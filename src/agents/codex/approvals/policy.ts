import path from 'node:path';
import { z } from 'zod';
import { strictest, type Approval, type ApprovalReader, type WrittenRule } from '../../../approvals/approval';
import type { ShellLine, SimpleCommand } from '../../../approvals/shell-line';
import { compact } from '../../../compact';
import { displayPath } from '../../../files/paths';
import { doesNotStart } from '../../../loading/findings/start-fault';
import { fileSetting, readConfig, type CodexConfig } from '../config';
import { codexHome } from '../home';
import { isForcedRemove, isLiteral } from './commands';
import { matches, readRules, type PrefixRule } from './rules';

/** What Codex does where it would ask. */
interface Asking {
  /** `on-request`, `never`, `granular`, or in a project that is marked so, `untrusted`. */
  readonly policy: string;
  readonly written?: WrittenRule;
  /** Under `granular`, the kinds of question that are refused unasked. */
  readonly granular?: { readonly rules: boolean; readonly sandbox_approval: boolean };
  readonly sandbox: string;
  readonly isReviewedByModel: boolean;
}

const granularSchema = z.object({ granular: z.object({ rules: z.boolean(), sandbox_approval: z.boolean() }) });
const DECISIONS = { allow: 'allow', prompt: 'ask', forbidden: 'deny' } as const;

export const codexApprovals: ApprovalReader = async ({ installation, disk, session }) => {
  const { places, app } = installation;
  const config = await readConfig(places.roots[0]?.path, installation, disk);
  const { rules, dead, unread, fault: rulesFault } = await readRules(config.layers, disk);
  const asking = askingUnder(config, session?.approval.value);
  const ownRules = displayPath(path.join(codexHome(installation), 'rules/default.rules'), places);
  const addRule = (words: readonly string[], decision: string): string =>
    `add prefix_rule(pattern=${JSON.stringify(words.slice(0, 2))}, decision="${decision}") to ${ownRules}`;

  function byRule({ decision, written, justification }: PrefixRule, { text }: SimpleCommand): Approval {
    const outcome = {
      allow: `A rule allows ${text}, which then runs outside the sandbox.`,
      prompt: `A rule has it ask before ${text}.`,
      forbidden: `A rule forbids ${text}.`,
    }[decision];
    const change =
      decision === 'allow'
        ? 'To be asked, give that rule decision="prompt".'
        : 'Remove or narrow that rule: the strictest one that matches wins.';
    return {
      decision: DECISIONS[decision],
      rule: written,
      reason: compact(outcome, justification && `Its justification: ${justification}`).join(' '),
      change,
    };
  }

  function byDefault({ text, words }: SimpleCommand): Approval {
    const change = `To let it run, ${addRule(words, 'allow')}.`;
    if (isForcedRemove(words))
      return { decision: 'ask', reason: `It takes ${text} for dangerous, as a forced rm.`, change: 'Leave out -f.' };
    if (asking.policy === 'untrusted')
      return { decision: 'ask', reason: `The project is marked as untrusted, and no rule allows ${text}.`, change };
    const where = asking.sandbox === 'danger-full-access' ? 'with no sandbox' : `in the sandbox ${asking.sandbox}`;
    return {
      decision: 'allow',
      reason: `No rule matches ${text}, so it runs ${where}.`,
      change: `To be asked, ${addRule(words, 'prompt')}.`,
    };
  }

  function byRules(line: ShellLine): Approval {
    const matched = line.commands.map((command) => matching(rules, command).map((rule) => byRule(rule, command)));
    if (isLiteral(line))
      return strictest(
        line.commands.flatMap((command, index) => (matched[index]?.length ? matched[index] : byDefault(command))),
      );
    const { decision, reason } = strictest(line.commands.map(byDefault));
    const missed = matched.flat().length > 0 ? strictest(matched.flat()).rule : undefined;
    return {
      decision,
      reason: `A line with a variable, wildcard, redirection, ~ or other syntax beyond plain words matches no rule. ${reason}`,
      change: 'Write it in plain words for rules to apply.',
      notes: compact(missed && `In plain words it would match ${missed.text}.`),
    };
  }

  function decide(line: ShellLine): Approval {
    const fault = config.fault ?? rulesFault;
    if (fault) {
      const { message, fix } = doesNotStart(fault, places);
      return { decision: 'unknown', reason: message, change: fix };
    }
    const approval = whenAsking(byRules(line), asking);
    const [gap] = unread;
    if (gap && approval.decision !== 'deny') {
      const reason = `${displayPath(gap.file, places)} is not read here from line ${gap.line} on, and may hold a stricter rule. Otherwise: ${approval.reason}`;
      return {
        decision: 'unknown',
        reason,
        change: 'Run “codex execpolicy check --rules FILE COMMAND” to see what it decides.',
      };
    }
    const isSandboxed = approval.decision === 'allow' && !approval.rule && asking.sandbox !== 'danger-full-access';
    const notes = compact(
      isSandboxed &&
        `What the sandbox blocks, such as the network, fails${asking.policy === 'never' ? '' : ', unless the model asks to run it outside'}.`,
      !session?.approval.value &&
        'Its flags and /permissions, which can change the policy and the sandbox, cannot be seen from here.',
      app.platform === 'win32' && 'On Windows it reads the line as PowerShell, and takes more commands for dangerous.',
    );
    return { ...approval, notes: [...(approval.notes ?? []), ...notes] };
  }
  return { decide, deadRules: dead };
};

/** A program's full path also matches the rules for its name, where no rule has that path. */
function matching(rules: readonly PrefixRule[], { words: [program = '', ...args] }: SimpleCommand): PrefixRule[] {
  const exact = rules.filter((rule) => matches(rule, [program, ...args]));
  return exact.length > 0 || !path.isAbsolute(program)
    ? exact
    : rules.filter((rule) => matches(rule, [path.basename(program), ...args]));
}

/** `recorded` is the calling chat's level, in the words of `../session.ts`. */
function askingUnder({ values, trust, layers }: CodexConfig, recorded: string | null | undefined): Asking {
  const granular = granularSchema.safeParse(values.approval_policy).data?.granular;
  if (recorded) {
    const [policy = '', sandbox = '', review] = recorded.split(', ');
    return { policy, granular, sandbox: sandbox.replace('sandbox ', ''), isReviewedByModel: review !== undefined };
  }
  const named = granular ? 'granular' : z.string().safeParse(values.approval_policy).data;
  const file = fileSetting(layers, ['approval_policy']);
  return {
    policy: named ?? (trust === 'untrusted' ? 'untrusted' : 'on-request'),
    written: file && {
      text: `approval_policy = ${JSON.stringify(values.approval_policy)}`,
      file: file.file,
      line: file.lineOf(['approval_policy']),
    },
    granular,
    sandbox: values.sandbox_mode ?? (trust ? 'workspace-write' : 'read-only'),
    isReviewedByModel: (values.approvals_reviewer ?? 'user') !== 'user',
  };
}

function whenAsking(approval: Approval, { policy, written, granular, isReviewedByModel }: Asking): Approval {
  if (approval.decision !== 'ask') return approval;
  const mayAsk = policy === 'granular' ? granular?.[approval.rule ? 'rules' : 'sandbox_approval'] : policy !== 'never';
  if (mayAsk === false) {
    const reason = `${approval.reason} Under the approval policy ${policy} it may not ask, so it refuses.`;
    return {
      decision: 'deny',
      rule: approval.rule ?? written,
      reason,
      change: 'To be asked, set approval_policy = "on-request" in config.toml.',
    };
  }
  return isReviewedByModel
    ? {
        ...approval,
        decision: 'unknown',
        reason: `${approval.reason} A reviewing model then decides in the person’s place.`,
      }
    : approval;
}
