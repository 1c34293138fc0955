// Codex's `rules/*.rules`, in each layer of its configuration.
import path from 'node:path';
import { z } from 'zod';
import type { DeadRule, WrittenRule } from '../../../approvals/approval';
import { parseShellLine } from '../../../approvals/shell-line';
import type { Disk, TextFile } from '../../../loading/disk';
import { byteOrderMark, wrongEncoding } from '../../../loading/findings/encoding';
import { finding, type Finding } from '../../../loading/findings/finding';
import type { StartFault } from '../../../loading/findings/start-fault';
import type { Layer } from '../config';
import { readScript, type StarlarkCall } from './starlark';

export interface PrefixRule {
  /** For each word, the texts that it may be. */
  readonly pattern: readonly (readonly string[])[];
  readonly decision: 'allow' | 'prompt' | 'forbidden';
  readonly justification?: string;
  readonly written: Required<WrittenRule>;
}

export interface Rules {
  readonly rules: readonly PrefixRule[];
  readonly dead: readonly DeadRule[];
  /** The places from which on a file could not be read here, so that it may hold more rules. */
  readonly unread: readonly { readonly file: string; readonly line: number }[];
  readonly fault?: StartFault;
}

const PARAMETERS = ['pattern', 'decision', 'match', 'not_match', 'justification'];
const OTHER_FUNCTIONS = ['host_executable', 'network_rule'];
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

export function matches({ pattern }: Pick<PrefixRule, 'pattern'>, command: readonly string[]): boolean {
  return pattern.every((choices, index) => choices.some((word) => word === command[index]));
}

export async function readRules(layers: readonly Layer[], disk: Disk): Promise<Rules> {
  const files = layers.map(async ({ folder, untrusted }) => {
    const top = path.join(folder, 'rules');
    return Promise.all(
      (await disk.walk(top, { depth: 1 })).map(async (file): Promise<Partial<Rules>> => {
        const text = await disk.read(file);
        if ('failure' in text) return file.endsWith('.rules') && !untrusted ? { unread: [{ file, line: 1 }] } : {};
        const ignored = await whyIgnored(file, top, untrusted, disk);
        if (!ignored) return rulesIn(text);
        return /^prefix_rule\(/m.test(text.text) ? { dead: [{ file, line: 1, ...ignored }] } : {};
      }),
    );
  });
  const parts = (await Promise.all(files)).flat();
  return {
    rules: parts.flatMap(({ rules = [] }) => rules),
    dead: parts.flatMap(({ dead = [] }) => dead),
    unread: parts.flatMap(({ unread = [] }) => unread),
    fault: parts.find(({ fault }) => fault)?.fault,
  };
}

async function whyIgnored(
  file: string,
  top: string,
  untrusted: string | undefined,
  disk: Disk,
): Promise<Pick<DeadRule, 'message' | 'fix'> | undefined> {
  const ignored = (cause: string, fix: string) => ({
    message: `Codex ignores the rules in ${path.basename(file)}, because ${cause}.`,
    fix,
  });
  if (!file.endsWith('.rules')) return ignored('its name does not end in .rules', 'Rename it.');
  if (path.dirname(file) !== top) return ignored('it lies in a subfolder', 'Move it up into rules.');
  if (await disk.isLink(file)) return ignored('it is a link', 'Put the file itself there.');
  return untrusted === undefined
    ? undefined
    : ignored('the project is not trusted', 'Start Codex there and answer that you trust it.');
}

function rulesIn(text: TextFile): Partial<Rules> {
  const { file } = text;
  const stops = (cause: Finding): Partial<Rules> => ({
    fault: { file, cause },
    dead: [{ file, line: cause.line ?? 1, message: `${cause.message} Codex does not start.`, fix: cause.fix }],
  });
  if (text.encoding !== 'utf-8') return stops(wrongEncoding(text));
  if (text.hadBom) return stops(byteOrderMark());
  const { calls, stop } = readScript(text.text);
  if (stop?.isMistake) return stops(mistake('It has a syntax error.', stop.line));
  const rules: PrefixRule[] = [];
  for (const call of calls.filter(({ name }) => !OTHER_FUNCTIONS.includes(name))) {
    const rule = ruleOf(call, file);
    if ('code' in rule) return stops(rule);
    rules.push(rule);
  }
  return { rules, dead: rules.flatMap(neverMatches), unread: stop && [{ file, line: stop.line }] };
}

function ruleOf({ name, args, text, line }: StarlarkCall, file: string): PrefixRule | Finding {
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

function neverMatches({ pattern, written: { text, file, line } }: PrefixRule): DeadRule[] {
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

function mistake(message: string, line: number): Finding {
  return finding('wrong-type', {
    message,
    line,
    fix: 'Write each rule as prefix_rule(pattern=["git", "push"], decision="prompt").',
  });
}
