// Claude Code's settings files. One fault makes it pass over a whole file, with all its rules and hooks.
import path from 'node:path';
import { z } from 'zod';
import { compact } from '../../compact';
import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import type { Disk } from '../../loading/disk';
import { finding, type Finding } from '../../loading/findings/finding';
import { asJson, strictJsonFault, type ParsedJsonFile } from '../../loading/json/json-file';
import { claudeHome, managedFolder } from './home';
import { brokenGuardHook } from './loading/hooks';

export const PERMISSION_MODES = ['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'];

const text = z.string();
const flag = z.boolean();
const texts = z.array(z.string());
const list = z.array(z.unknown());
const mapping = z.record(z.string(), z.unknown());

/** The settings that are used here, and other common ones whose wrong type is known to drop the file. */
const SETTINGS = {
  model: text,
  env: mapping,
  statusLine: mapping,
  cleanupPeriodDays: z.number(),
  includeCoAuthoredBy: flag,
  disableAllHooks: flag,
  enableAllProjectMcpServers: flag,
  enabledMcpjsonServers: texts,
  disabledMcpjsonServers: texts,
  allowedMcpServers: list,
  deniedMcpServers: list,
  claudeMdExcludes: texts,
  enabledPlugins: mapping,
  pluginConfigs: mapping,
  skillOverrides: mapping,
  sandbox: mapping,
  permissions: z
    .object({
      allow: list,
      ask: list,
      deny: list,
      additionalDirectories: texts,
      defaultMode: z.enum(PERMISSION_MODES),
    })
    .partial(),
};
const settingsSchema = z.object(SETTINGS).partial();

export type ClaudeSettings = z.output<typeof settingsSchema>;

export interface SettingsFile {
  readonly json: ParsedJsonFile;
  readonly level: 'managed' | 'local' | 'project' | 'user';
  /** Why Claude Code passes over the file. `values` is then empty. */
  readonly fault: Finding | undefined;
  readonly values: ClaudeSettings;
}

/** The files that exist, the strongest first. The shared file counts only in the very folder that Claude Code starts in. */
export async function readSettings(
  { folder, top }: Record<'folder' | 'top', string | undefined>,
  installation: Installation,
  disk: Disk,
): Promise<SettingsFile[]> {
  const inProject = (base: string | undefined, name: string): string | undefined =>
    base && path.join(base, '.claude', name);
  const levels = new Map<string | undefined, SettingsFile['level']>([
    [path.join(managedFolder(installation), 'managed-settings.json'), 'managed'],
    [inProject(folder, 'settings.local.json'), 'local'],
    [inProject(top, 'settings.local.json'), 'local'],
    [inProject(folder, 'settings.json'), 'project'],
    [path.join(claudeHome(installation), 'settings.json'), 'user'],
  ]);
  const files = [...levels].map(async ([file, level]): Promise<SettingsFile | undefined> => {
    const read = file === undefined ? undefined : await disk.read(file);
    if (!read || 'failure' in read) return undefined;
    const json = asJson(read);
    const fault = jsonFault(json) ?? mistyped(json) ?? brokenGuardHook(json);
    return { json, level, fault, values: fault ? {} : settingsSchema.parse(json.value ?? {}) };
  });
  return compact(...(await Promise.all(files)));
}

/** Claude Code reads plain JSON, and skips a byte order mark. */
export function jsonFault(file: ParsedJsonFile): Finding | undefined {
  return strictJsonFault({ ...file, hadBom: false });
}

/** The strongest file that sets a value, with that value. */
export function firstSet<T>(
  files: readonly SettingsFile[],
  pick: (values: ClaudeSettings) => T | undefined,
): { value: T; file: string } | undefined {
  for (const { values, json } of files) {
    const value = pick(values);
    if (value !== undefined) return { value, file: json.file };
  }
  return undefined;
}

/** The member at a path of keys in JSON of any shape. */
export function memberAt(value: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce(
    (parent, key) => (isRecord(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined),
    value,
  );
}

function mistyped({ value, lineOf }: ParsedJsonFile): Finding | undefined {
  const [issue] = settingsSchema.safeParse(value ?? {}).error?.issues ?? [];
  if (!issue) return undefined;
  const keys = issue.path.filter((key) => typeof key === 'string');
  const key = keys.join('.') || 'content';
  const words: Record<string, string> = {
    array: 'a list',
    string: 'text',
    boolean: 'true or false',
    number: 'a number',
  };
  const type =
    issue.code === 'invalid_type' ? (words[issue.expected] ?? 'a mapping') : `one of ${PERMISSION_MODES.join(', ')}`;
  const message = `Its ${key} is not ${type}, so none of its settings counts.`;
  return finding('wrong-type', { data: { key, type }, message, line: lineOf(keys) });
}
