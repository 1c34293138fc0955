// Gemini CLI's rules for its built-in tools: from policy files, and from `tools` in its settings.
import path from 'node:path';
import { z } from 'zod';
import type { ApprovalContext, DeadRule, WrittenRule } from '../../../approvals/approval';
import { compact } from '../../../compact';
import type { Disk } from '../../../loading/disk';
import { byteOrderMark } from '../../../loading/findings/encoding';
import { asJson, tomlFault } from '../../../loading/json/json-file';
import { geminiHome, personalFolder, systemFolder } from '../home';
import { readGeminiExtensions } from '../loading/extensions';
import { joinedSetting, type GeminiSettings, type SettingsFile } from '../settings';
import { toolNamed } from '../tool-names';

export interface ToolRule {
  /** The names of the tools that it is about, or `*`. */
  readonly tools: readonly string[];
  readonly decision: 'allow' | 'ask' | 'deny';
  /** The tier before the point, and the priority within it behind. */
  readonly rank: number;
  /** Absent for a rule about every command. */
  readonly matches?: (command: string) => boolean;
  readonly modes?: readonly string[];
  readonly allowsRedirection?: boolean;
  readonly allowsSubstitution?: boolean;
  /** Absent for a rule that comes with the agent. */
  readonly written?: WrittenRule;
  /** Why it decides, where the rule's own text does not show that. */
  readonly reason?: string;
}

export interface ToolRules {
  /** In the order that they are tried. */
  readonly rules: readonly ToolRule[];
  readonly dead: readonly DeadRule[];
}

const SHELL = 'run_shell_command';
const TIERS = { extension: 2, user: 4, admin: 5 };
const NESTED_REPEAT = /\([^)]*[*+?{].*\)[*+?{]/;
/** Patterns are in the syntax of RE2. */
const NOT_IN_RE2 = /\(\?<?[=!]|\\[1-9]/;

const texts = z
  .union([z.string(), z.array(z.string())], 'a text or a list of texts')
  .transform((value) => [value].flat());
const flag = z.boolean('true or false').optional();
const text = z.string('a text').optional();
const ruleSchema = z.object({
  toolName: texts,
  decision: z.enum(['allow', 'ask_user', 'deny'], '"allow", "ask_user" or "deny"'),
  priority: z.custom<number>(
    (value) => z.int().min(0).max(999).safeParse(value).success,
    'a whole number from 0 to 999',
  ),
  modes: z
    .array(z.enum(['default', 'autoEdit', 'yolo', 'plan'], 'default, autoEdit, yolo or plan'), 'a list')
    .optional(),
  commandPrefix: texts.optional(),
  commandRegex: text,
  argsPattern: text,
  mcpName: text,
  subagent: text,
  toolAnnotations: z.unknown().optional(),
  interactive: flag,
  allowRedirection: flag,
  allow_redirection: flag,
  allowCommandSubstitution: flag,
  allow_command_substitution: flag,
});
const fileSchema = z.object({ rule: z.array(ruleSchema, 'a list of [[rule]] tables').default([]) });

const BUILT_IN: readonly ToolRule[] = [
  {
    tools: [SHELL],
    decision: 'allow',
    rank: 1.998,
    modes: ['yolo'],
    allowsRedirection: true,
    allowsSubstitution: true,
    reason: 'YOLO mode allows every command.',
  },
  { tools: [SHELL], decision: 'deny', rank: 1.04, modes: ['plan'], reason: 'Plan mode allows no command.' },
];

const isForShell = (tools: readonly string[]): boolean => tools.includes(SHELL) || tools.includes('*');

export async function readShellRules(settings: GeminiSettings, context: ApprovalContext): Promise<ToolRules> {
  const { rules, dead } = await readToolRules(settings, context);
  return { rules: rules.filter(({ tools }) => isForShell(tools)), dead };
}

export async function readToolRules(settings: GeminiSettings, context: ApprovalContext): Promise<ToolRules> {
  const { installation, disk } = context;
  const { cwd } = settings;
  const named = joinedSetting(settings, ({ policyPaths }) => policyPaths).map((each) =>
    path.resolve(
      cwd ?? '',
      each.replace(/^~(?=[\\/])/, () => personalFolder(installation)),
    ),
  );
  const own = named.length > 0 ? named : [path.join(geminiHome(installation), 'policies')];
  const extensions = (await readGeminiExtensions(cwd, context)).filter(({ findings }) => findings.length === 0);
  const places = [
    { place: path.join(systemFolder(installation), 'policies'), tier: TIERS.admin },
    ...own.map((place) => ({ place, tier: TIERS.user })),
    ...extensions.map(({ root }) => ({ place: path.join(root, 'policies'), tier: TIERS.extension })),
  ];
  const read = places.map(async ({ place, tier }) => {
    const files = place.endsWith('.toml') ? [place] : await disk.find(place, /\.toml$/);
    return Promise.all(files.map((file) => readPolicyFile(file, tier, disk)));
  });
  const ofProject = cwd && path.join(cwd, '.gemini/policies');
  const ignored = ofProject && !own.includes(ofProject) ? await disk.find(ofProject, /\.toml$/) : [];
  const parts = [...(await Promise.all(read)).flat(), fromSettings(settings)];
  return {
    rules: [...parts.flatMap(({ rules }) => rules), ...BUILT_IN].sort((a, b) => b.rank - a.rank),
    dead: [
      ...parts.flatMap(({ dead }) => dead),
      ...ignored
        .filter((file) => !own.includes(file))
        .map((file) => ({
          file,
          line: 1,
          message: 'Gemini CLI ignores the policies in a project’s .gemini/policies.',
          fix: 'Move the file to ~/.gemini/policies, or name it in policyPaths.',
        })),
    ],
  };
}

async function readPolicyFile(file: string, tier: number, disk: Disk): Promise<ToolRules> {
  const dropped = (cause: string, fix: string, line = 1): ToolRules => ({
    rules: [],
    dead: [{ file, line, message: `Gemini CLI drops every rule in ${path.basename(file)}. ${cause}`, fix }],
  });
  if (await disk.isLink(file)) return dropped('It is a link.', 'Put the file itself there.');
  const read = await disk.read(file);
  if ('failure' in read) return { rules: [], dead: [] };
  const parsed = asJson(read);
  const fault = tomlFault(parsed) ?? (parsed.hadBom ? byteOrderMark() : undefined);
  if (fault) return dropped(fault.message, fault.fix, fault.line);
  const { data, error } = fileSchema.safeParse(parsed.value);
  if (!data) {
    const { path: at = [], message = '' } = error.issues[0] ?? {};
    const key = String(at[2] ?? at[0]);
    return dropped(
      `A rule’s ${key} is missing or is not ${message}.`,
      `Make ${key} ${message}.`,
      parsed.lineOf(at.filter((step) => typeof step !== 'symbol')),
    );
  }
  const rules: ToolRule[] = [];
  const dead: DeadRule[] = [];
  for (const [index, rule] of data.rule.entries()) {
    const isElsewhere = [rule.mcpName, rule.subagent, rule.toolAnnotations].some(Boolean) || rule.interactive === false;
    // An extension may only restrict.
    if (isElsewhere || (tier === TIERS.extension && (rule.decision === 'allow' || rule.modes?.includes('yolo'))))
      continue;
    const { commandPrefix, commandRegex, argsPattern, decision, priority } = rule;
    const [key, value] = Object.entries({ commandPrefix, commandRegex, argsPattern }).find(([, each]) => each) ?? [
      'toolName',
      rule.toolName,
    ];
    const condition = `${key} = ${JSON.stringify(Array.isArray(value) && value.length === 1 ? value[0] : value)}`;
    const written = {
      text: `${condition}, decision = "${decision}", priority = ${priority}`,
      file,
      line: parsed.lineOf(['rule', index]),
    };
    const matcher = matcherOf(rule);
    if (matcher.flaw && isForShell(rule.toolName))
      dead.push({
        file,
        line: written.line,
        message: `${condition} never matches, because ${matcher.flaw[0]}.`,
        fix: matcher.flaw[1],
      });
    rules.push({
      tools: rule.toolName,
      decision: decision === 'ask_user' ? 'ask' : decision,
      rank: tier + priority / 1000,
      matches: matcher.matches,
      modes: rule.modes?.length ? rule.modes : undefined,
      allowsRedirection: rule.allowRedirection ?? rule.allow_redirection,
      allowsSubstitution: rule.allowCommandSubstitution ?? rule.allow_command_substitution,
      written,
    });
  }
  return { rules, dead };
}

/** A pattern is tried on the tool's input as JSON, in which NUL characters stand around each field. */
function matcherOf({
  commandPrefix,
  commandRegex,
  argsPattern,
}: z.output<typeof ruleSchema>): Pick<ToolRule, 'matches'> & { flaw?: [cause: string, fix: string] } {
  if (commandPrefix) {
    const matches = (command: string): boolean => commandPrefix.some((prefix) => startsWith(command, prefix));
    return commandPrefix.every((prefix) => /[* ]$/.test(prefix))
      ? {
          matches,
          flaw: ['a prefix is whole words, with no wildcard or space at its end', 'End it with its last word.'],
        }
      : { matches };
  }
  const written = commandRegex ?? argsPattern;
  if (!written) return {};
  const never = (cause: string, fix: string): ReturnType<typeof matcherOf> => ({
    matches: () => false,
    flaw: [cause, fix],
  });
  if (NESTED_REPEAT.test(written))
    return never('a repeat inside a repeated group is rejected', 'Write it without one.');
  if (NOT_IN_RE2.test(written))
    return never('lookarounds and back references are rejected', 'Use two rules of different priority.');
  try {
    const source = written.replace(/^\(\?i\)/, '');
    const pattern = new RegExp(commandRegex ? `\0"command":"(?:${source})` : source, source === written ? '' : 'i');
    const matches = (command: string): boolean => pattern.test(`{\0"command":${JSON.stringify(command)}\0}`);
    const isAnchored = commandRegex !== undefined && /^\^[^|]*$|^[^|]*[^\\]\$$/.test(commandRegex);
    return isAnchored
      ? never(
          'it is tried in the middle of a JSON text',
          'Remove ^ and $. It starts at the command’s start anyway, and " marks its end.',
        )
      : { matches };
  } catch {
    return never('it is no valid regular expression', 'Correct it.');
  }
}

function startsWith(command: string, prefix: string): boolean {
  return command.startsWith(prefix) && /^([ "]|$)/.test(command.slice(prefix.length));
}

function fromSettings({ counted }: GeminiSettings): ToolRules {
  const entries = (key: keyof NonNullable<SettingsFile['values']['tools']>) => {
    const files = counted.filter(({ values }) => values.tools?.[key]);
    // Only the exclusions of all files add up.
    return (key === 'exclude' ? files : files.slice(0, 1)).flatMap(({ file, values }) =>
      (values.tools?.[key] ?? []).map((entry, index) => {
        const [, name = entry, prefix] = /^(\w+)\((.*)\)$/.exec(entry) ?? [];
        const matches = prefix ? (command: string) => startsWith(command, prefix) : undefined;
        return {
          tools: [toolNamed(name)],
          matches,
          written: { text: entry, file: file.file, line: file.lineOf(['tools', key, index]) },
        };
      }),
    );
  };
  const ofShell = (key: Parameters<typeof entries>[0]) => entries(key).filter(({ tools }) => isForShell(tools));
  const outsidePlan = ['default', 'autoEdit', 'yolo'];
  const narrowing = ofShell('allowed').find(({ matches }) => matches)?.written;
  const core = entries('core')[0]?.written;
  const rules = compact<ToolRule>(
    ...ofShell('exclude')
      .filter(({ matches }) => !matches)
      .map((entry) => ({ ...entry, decision: 'deny', rank: 4.4 }) as const),
    ...ofShell('confirmationRequired')
      .filter(({ matches }) => !matches)
      .map((entry) => ({ ...entry, decision: 'ask', rank: 4.35 }) as const),
    ...entries('allowed').map((entry) => ({ ...entry, decision: 'allow', rank: 4.3 }) as const),
    narrowing && {
      tools: [SHELL],
      decision: 'deny',
      rank: 4.29,
      written: narrowing,
      reason: 'Once tools.allowed names a command, every other command is denied.',
    },
    ...entries('core').map((entry) => ({ ...entry, decision: 'allow', rank: 4.25, modes: outsidePlan }) as const),
    core && {
      tools: [SHELL],
      decision: 'deny',
      rank: 4.24,
      modes: outsidePlan,
      written: core,
      reason: 'What tools.core does not name is denied.',
    },
  );
  const dead = (['exclude', 'confirmationRequired'] as const).flatMap((key) =>
    ofShell(key)
      .filter(({ matches }) => matches)
      .map(({ written: { text: entry, file, line } }) => ({
        file,
        line,
        message: `${entry} in tools.${key} has no effect, because that list takes only the names of whole tools.`,
        fix: 'Write a rule with its commandPrefix in ~/.gemini/policies.',
      })),
  );
  return { rules, dead };
}
