// Claude Code's settings files. One fault makes it pass over a whole file, with all its rules and hooks.
import path from 'node:path';
import { compact } from '../../compact';
import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import type { Disk } from '../../loading/disk';
import { type Finding } from '../../loading/findings/finding';
import { asJson, strictJsonFault, type ParsedJsonFile } from '../../loading/json/json-file';
import { claudeHome, managedFolder } from './home';
import { brokenGuardHook } from './loading/hooks';
import { type ClaudeSettings, mistypedSetting, settingsSchema } from './settings-schema';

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
    const fault = jsonFault(json) ?? mistypedSetting(json) ?? brokenGuardHook(json);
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

export function scopeOf(level: SettingsFile['level']): 'workspace' | 'user' {
  return level === 'project' || level === 'local' ? 'workspace' : 'user';
}

/** The member at a path of keys in JSON of any shape. */
export function memberAt(value: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce(
    (parent, key) => (isRecord(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined),
    value,
  );
}
