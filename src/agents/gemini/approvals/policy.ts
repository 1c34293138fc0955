import path from 'node:path';
import { strictest, type Approval, type ApprovalReader } from '../../../approvals/approval';
import { neverStarts } from '../../../approvals/never-starts';
import { parseShellLine, type ShellLine } from '../../../approvals/shell-line';
import { compact } from '../../../compact';
import { displayPath } from '../../../files/paths';
import { geminiHome } from '../home';
import { readSettings, setting } from '../settings';
import { isDangerous, isReadOnly, scriptIn } from './commands';
import { TIERS } from './policy-file';
import { readToolRules } from './rules';
import { isForShell, type ToolRule } from './tool-rule';

/** An approval, with the rule that the text matched even where something else decides. */
interface Verdict extends Approval {
  readonly matched?: ToolRule;
}

const MODES: Readonly<Record<string, string>> = { auto_edit: 'autoEdit', plan: 'plan' };
const VERBS = { allow: 'allows', ask: 'has it ask before', deny: 'denies' };
const MAX_WRAPPERS = 5;
const PLAIN_SHELL = /^(\S*\/)?(ba|z)?sh\s+-c\s/;
const UNSEEN =
  'Its approval mode, its flags and what was allowed for one chat cannot be seen from here. YOLO mode allows what no rule restricts.';

export const geminiApprovals: ApprovalReader = async (context) => {
  const { installation, disk, session } = context;
  const { places } = installation;
  const settings = await readSettings(places.roots[0]?.path, installation, disk);
  const { rules: all, dead } = await readToolRules(settings, context);
  const named = settings.isTrusted ? setting(settings, ({ general }) => general?.defaultApprovalMode) : undefined;
  const mode = MODES[named ?? ''] ?? 'default';
  const rules = all.filter(({ tools, modes }) => isForShell(tools) && (modes?.includes(mode) ?? true));
  const policies = displayPath(path.join(geminiHome(installation), 'policies'), places);

  function byRule(text: string, words: readonly string[]): Verdict {
    const matched = rules.find(({ matches }) => matches?.(text) ?? true);
    const addRule = (decision: string, priority: number): string =>
      `add a [[rule]] with toolName = "run_shell_command", commandPrefix = ${JSON.stringify(words.slice(0, 2).join(' '))}, decision = "${decision}" and priority = ${priority} to a .toml file in ${policies}`;
    if (!matched)
      return { decision: 'ask', reason: `No rule allows ${text}.`, change: `To let it run, ${addRule('allow', 100)}.` };
    const { decision, written: rule, reason = `The highest rule that matches ${VERBS[decision]} ${text}.` } = matched;
    const priority = Math.max(100, Math.round((matched.rank - TIERS.user) * 1000) + 1);
    const outrank = priority > 999 ? '' : `, or ${addRule(decision === 'allow' ? 'ask_user' : 'allow', priority)}`;
    return {
      decision,
      rule,
      reason,
      matched,
      change: rule ? `Change that rule${outrank}.` : 'Switch the mode with Shift+Tab.',
    };
  }

  /** Where no rule has a pattern for the line, its first command is classed as read-only or dangerous. */
  function classed(verdict: Verdict, { commands, features }: ShellLine): Verdict {
    const { words = [], assignments = [] } = commands[0] ?? {};
    if (verdict.matched?.matches || verdict.decision === 'deny') return verdict;
    const asks = (reason: string): Verdict => ({ ...verdict, decision: 'ask', rule: undefined, reason });
    if (!settings.isTrusted && commands.some(({ words: [program] }) => program === 'git'))
      return asks('It asks before any git in a folder that is not trusted.');
    if (assignments.length > 0) return verdict;
    if (isDangerous(commands.flatMap((command) => command.words)))
      return asks(`It takes this use of ${words[0] ?? ''} for dangerous.`);
    const isExpanded = features.has('variable') || features.has('glob') || features.has('substitution');
    if (
      verdict.decision === 'allow' ||
      isExpanded ||
      commands.length > 1 ||
      !isReadOnly(words, settings.cwd ?? places.home)
    )
      return verdict;
    const change = 'To be asked, give a rule its commandPrefix and decision = "ask_user".';
    return {
      ...verdict,
      decision: 'allow',
      rule: undefined,
      reason: `It takes ${words[0] ?? ''} for read-only.`,
      change,
    };
  }

  function withSyntax(verdict: Verdict, { features }: Pick<ShellLine, 'features'>): Verdict {
    const { matched } = verdict;
    const isFreeToRedirect = matched?.allowsRedirection ?? (mode === 'autoEdit' && !matched?.matches);
    const key =
      features.has('redirection') && !isFreeToRedirect
        ? 'allowRedirection'
        : features.has('substitution') && !matched?.allowsSubstitution && 'allowCommandSubstitution';
    if (verdict.decision !== 'allow' || !key) return verdict;
    const reason = `It asks before a line with ${key === 'allowRedirection' ? 'a redirection' : 'a command substitution'}, even if the command is allowed.`;
    return { decision: 'ask', matched, reason, change: `Allow the command in a policy rule with ${key} = true.` };
  }

  /** The whole line is held against the rules, and then each command in it and each script that a shell is given. */
  function judge(line: ShellLine, depth: number, isClassed: boolean): Verdict {
    const { text, commands, features } = line;
    const byLine = byRule(text, commands[0]?.words ?? []);
    const whole = withSyntax(isClassed ? classed(byLine, line) : byLine, line);
    const parts = commands.flatMap(({ typed, words }) => {
      const script = depth < MAX_WRAPPERS ? scriptIn(words) : undefined;
      // Its parser takes `time` for a program, where ours takes it for a keyword.
      const part = text.split(/\s*[;&|\n]+\s*/).includes(`time ${typed}`) ? `time ${typed}` : typed;
      const own = part === text ? undefined : byRule(part, words);
      if (!script) return compact(own);
      const inner = (isInnerClassed: boolean): Verdict => judge(parseShellLine(script), depth + 1, isInnerClassed);
      // A line of the plain form `sh -c SCRIPT` is seen through: the rules for its script alone can allow it.
      return PLAIN_SHELL.test(typed) ? compact(own, inner(false)) : [own ?? whole, inner(!byLine.matched?.matches)];
    });
    const areAllNamed =
      parts.length > 0 && parts.every(({ decision, matched }) => decision === 'allow' && matched?.matches);
    const isSimple =
      !features.has('redirection') &&
      !features.has('substitution') &&
      !isDangerous(commands.flatMap(({ words }) => words));
    if (whole.decision === 'ask' && !byLine.matched?.matches && areAllNamed && isSimple) return strictest(parts);
    return strictest(whole.decision === 'allow' || whole.matched ? [whole, ...parts] : [...parts, whole]);
  }

  return {
    decide(line) {
      if (settings.fault) return neverStarts(settings.fault, places);
      const { decision, rule, reason, change } = judge(line, 0, true);
      const notes = decision === 'ask' && !rule ? pitfallsOf(line) : [];
      const programs = line.commands.flatMap(({ words }) => words.slice(0, 1));
      // A file that is dropped whole may have held a rule for any command.
      const related = dead
        .filter(
          ({ message }) =>
            message.includes(' drops ') || message.split(/[^\w./-]+/).some((word) => programs.includes(word)),
        )
        .map(({ message, fix }) => `${message} ${fix}`);
      const approval = { decision, rule, reason, change, notes: [...notes, ...related.slice(0, 3), UNSEEN] };
      return session && decision === 'ask' && !rule
        ? {
            ...approval,
            decision: 'unknown',
            reason: `${reason} So it asks, unless this chat is in YOLO mode or the person has allowed it here.`,
          }
        : approval;
    },
    deadRules: dead,
  };
};

/** Why allowing a command may not be enough for this line. */
function pitfallsOf({ commands, features }: ShellLine): string[] {
  return compact(
    commands.length > 1 &&
      'Each command of a line needs a rule: a read-only one runs unasked only when it stands alone.',
    features.has('assignment') && 'A NAME=value before a command is part of the text that a prefix must match.',
    features.has('redirection') && 'A redirection needs allowRedirection = true in the rule.',
    features.has('substitution') && 'A command substitution needs allowCommandSubstitution = true in the rule.',
  );
}
