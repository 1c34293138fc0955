// One `.toml` file of `[[rule]]` tables.
import path from 'node:path';
import * as z from 'zod';
import type { DeadRule } from '../../../approvals/approval';
import type { Disk } from '../../../loading/disk';
import { byteOrderMark } from '../../../loading/findings/encoding';
import { readAsJson, tomlFault } from '../../../loading/json/json-file';
import { matcherOf } from './patterns';
import { isForShell, type ToolRule, type ToolRules } from './tool-rule';

/** A rule of a higher tier beats every rule of a lower one. */
export const TIERS = { extension: 2, user: 4, admin: 5 };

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

export async function readPolicyFile(file: string, tier: number, disk: Disk): Promise<ToolRules> {
  const dropped = (cause: string, fix: string, line = 1): ToolRules => ({
    rules: [],
    dead: [{ file, line, message: `Gemini CLI drops every rule in ${path.basename(file)}. ${cause}`, fix }],
  });
  if (await disk.isLink(file)) return dropped('It is a link.', 'Put the file itself there.');
  const parsed = await readAsJson(file, disk);
  if (!parsed) return { rules: [], dead: [] };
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
    const { toolName, mcpName, decision, priority, modes } = rule;
    const isForOtherCalls = [rule.subagent, rule.toolAnnotations].some(Boolean) || rule.interactive === false;
    const isBeyondExtension = tier === TIERS.extension && (decision === 'allow' || modes?.includes('yolo'));
    if (isForOtherCalls || isBeyondExtension) continue;
    const tools = mcpName ? toolName.map((name) => `mcp_${mcpName}_${name}`.replace('*_*', '*')) : toolName;
    const condition = conditionOf(rule);
    const line = parsed.lineOf(['rule', index]);
    const { matches, flaw } = matcherOf(rule);
    if (flaw && isForShell(tools))
      dead.push({ file, line, message: `${condition} never matches, because ${flaw.cause}.`, fix: flaw.fix });
    rules.push({
      tools,
      decision: decision === 'ask_user' ? 'ask' : decision,
      rank: tier + priority / 1000,
      matches,
      modes: modes?.length ? modes : undefined,
      allowsRedirection: rule.allowRedirection ?? rule.allow_redirection,
      allowsSubstitution: rule.allowCommandSubstitution ?? rule.allow_command_substitution,
      written: { text: `${condition}, decision = "${decision}", priority = ${priority}`, file, line },
    });
  }
  return { rules, dead };
}

/** The key that says most about a rule, with its value. */
function conditionOf({
  commandPrefix,
  commandRegex,
  argsPattern,
  mcpName,
  toolName,
}: z.output<typeof ruleSchema>): string {
  const [key = '', value] =
    Object.entries({ commandPrefix, commandRegex, argsPattern, mcpName, toolName }).find(([, each]) => each) ?? [];
  return `${key} = ${JSON.stringify(Array.isArray(value) && value.length === 1 ? value[0] : value)}`;
}
