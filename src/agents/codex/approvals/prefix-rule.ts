// One `prefix_rule`: how it is written, and what it matches.
import path from 'node:path';
import * as z from 'zod';
import type { DeadRule, WrittenRule } from '../../../approvals/approval';
import { parseShellLine } from '../../../approvals/shell-line';
import { finding, type Finding } from '../../../loading/findings/finding';
import type { StarlarkCall } from './starlark';

export interface PrefixRule {
  /** For each word, the texts that it may be. */
  readonly pattern: readonly (readonly string[])[];
  readonly decision: 'allow' | 'prompt' | 'forbidden';
  readonly justification?: string;
  readonly written: Required<WrittenRule>;
  /** Codex has not run in this home yet, and will delete the rule when it does. */
  readonly isRemovedAtStart?: boolean;
}

export interface RuleSet {
  readonly rules: readonly PrefixRule[];
  /** From `host_executable`: the only paths of a program that match the rules for its bare name. */
  readonly executables: readonly { readonly name: string; readonly paths: readonly string[] }[];
}

const PARAMETERS = ['pattern', 'decision', 'match', 'not_match', 'justification'];
const MAX_EXAMPLE_LENGTH = 1000;

const words = z.array(z.string()).min(1);
const examples = z.array(z.union([z.string().max(MAX_EXAMPLE_LENGTH), words]), 'a list of commands').nullish();
const ruleSchema = z.object({
  pattern: z.array(z.union([z.string(), words], 'a list of words'), 'a list of words').min(1, 'a list of words'),
  decision: z.enum(['allow', 'prompt', 'forbidden'], '"allow", "prompt" or "forbidden"').nullish(),
  justification: z.string('a text').trim().min(1, 'a text').nullish(),
  match: examples,
  not_match: examples,
});

/** A program's path also matches the rules for its name, where no rule has that path. */
export function rulesMatching(
  [program = '', ...args]: readonly string[],
  { rules, executables }: RuleSet,
): PrefixRule[] {
  const exact = rules.filter((rule) => matches(rule, [program, ...args]));
  const name = path.basename(program);
  const isOther = executables.findLast((each) => each.name === name)?.paths.includes(program) === false;
  return exact.length > 0 || isOther ? exact : rules.filter((rule) => matches(rule, [name, ...args]));
}

function matches({ pattern }: Pick<PrefixRule, 'pattern'>, command: readonly string[]): boolean {
  return pattern.every((choices, index) => choices.some((word) => word === command[index]));
}

export function ruleOf({ name, args, text, line }: StarlarkCall, file: string): PrefixRule | Finding {
  if (name !== 'prefix_rule') return mistake('It calls a function that Codex does not have.', line);
  const given = Object.fromEntries(
    [...args].map(([key, value]) => [typeof key === 'number' ? String(PARAMETERS[key]) : key, value]),
  );
  if (Object.keys(given).some((key) => !PARAMETERS.includes(key)))
    return mistake(`A rule takes only ${PARAMETERS.join(', ')}.`, line);
  const { data, error } = ruleSchema.safeParse(given);
  if (!data)
    return mistake(`A rule’s ${String(error.issues[0]?.path[0])} is not ${error.issues[0]?.message ?? ''}.`, line);
  const pattern = data.pattern.map((choices) => [choices].flat());
  const isMatched = (example: string | string[]): boolean => {
    const [program = '', ...rest] =
      typeof example === 'string' ? (parseShellLine(example).commands[0]?.words ?? []) : example;
    return [program, path.basename(program)].some((each) => matches({ pattern }, [each, ...rest]));
  };
  if (data.match?.every(isMatched) === false || data.not_match?.some(isMatched)) {
    return mistake('A rule contradicts its own example in match or not_match.', line);
  }
  return {
    pattern,
    decision: data.decision ?? 'allow',
    justification: data.justification ?? undefined,
    written: { text, file, line },
  };
}

export function neverMatches({ pattern, written: { text, file, line } }: PrefixRule): DeadRule[] {
  const dead = (cause: string, fix: string): DeadRule[] => [
    { file, line, message: `${text} never matches, because ${cause}.`, fix },
  ];
  if (pattern[0]?.every((program) => /^[\w.-]+ /.test(program))) {
    return dead('each item of a pattern is one word', 'Write the words as items of their own, as in ["git", "push"].');
  }
  return pattern.some((choices) => choices.every((word) => word === '*' || word === '.*'))
    ? dead('a pattern has no wildcards', 'Leave the * out: a pattern matches every command that starts with its words.')
    : [];
}

export function mistake(message: string, line: number): Finding {
  return finding('wrong-type', {
    message,
    line,
    fix: 'Write each rule as prefix_rule(pattern=["git", "push"], decision="prompt").',
  });
}
