// The settings that are used here, and the other common ones whose wrong type was seen to drop the whole file.
import * as z from 'zod';
import { finding, type Finding } from '../../loading/findings/finding';
import type { ParsedJsonFile } from '../../loading/json/json-file';

const text = z.string('text');
const flag = z.boolean('true or false');
const texts = z.array(text, 'a list');
const list = z.array(z.unknown(), 'a list');
const mappingOf = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value, 'a mapping');
const mapping = mappingOf(z.unknown());
const fields = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape, 'a mapping').partial();
const oneOf = (...values: [string, ...string[]]) => z.enum(values, `one of ${values.join(', ')}`);
const each = (keys: string, type: z.ZodType): object => Object.fromEntries(keys.split(/\s+/).map((key) => [key, type]));

export const settingsSchema = fields({
  ...each(
    `$schema model agent outputStyle language apiKeyHelper awsAuthRefresh awsCredentialExport otelHeadersHelper
    plansDirectory autoMemoryDirectory defaultShell minimumVersion`,
    text,
  ),
  ...each(
    `includeCoAuthoredBy enableAllProjectMcpServers alwaysThinkingEnabled respectGitignore spinnerTipsEnabled fastMode
    autoMemoryEnabled includeGitInstructions showTurnDuration prefersReducedMotion verbose promptSuggestionEnabled
    skipDangerousModePermissionPrompt syntaxHighlightingDisabled showThinkingSummaries voiceEnabled autoCompactEnabled`,
    flag,
  ),
  ...each('enabledMcpjsonServers companyAnnouncements availableModels', texts),
  ...each('env fileSuggestion spinnerVerbs worktree modelOverrides', mapping),
  statusLine: z.object({ type: oneOf('command'), command: text }, 'a mapping'),
  attribution: z.union([flag, fields({ commit: text, pr: text })], 'a mapping of commit and pr to texts'),
  autoUpdatesChannel: oneOf('latest', 'stable', 'rc'),
  cleanupPeriodDays: z.int('a whole number').positive('above 0'),
  feedbackSurveyRate: z.number('a number'),
  disableAllHooks: flag,
  disabledMcpjsonServers: texts,
  allowedMcpServers: list,
  deniedMcpServers: list,
  claudeMdExcludes: texts,
  enabledPlugins: mappingOf(z.union([flag, texts], 'true or false')),
  pluginConfigs: mapping,
  skillOverrides: mappingOf(oneOf('on', 'name-only', 'user-invocable-only', 'off')),
  sandbox: fields({ enabled: flag }),
  permissions: fields({
    allow: list,
    ask: list,
    deny: list,
    additionalDirectories: texts,
    defaultMode: oneOf('default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'),
    disableBypassPermissionsMode: oneOf('disable'),
  }),
});

export type ClaudeSettings = z.output<typeof settingsSchema>;

export function mistypedSetting({ value, lineOf }: ParsedJsonFile): Finding | undefined {
  const [issue] = settingsSchema.safeParse(value ?? {}).error?.issues ?? [];
  if (!issue) return undefined;
  const keys = issue.path.filter((key) => typeof key !== 'symbol');
  const data = { key: keys.join('.') || 'content', type: issue.message };
  const message = `Its ${data.key} is not ${data.type}, so none of its settings counts.`;
  return finding('wrong-type', { data, message, line: lineOf(keys) });
}
