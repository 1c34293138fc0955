import path from 'node:path';
import { isInside } from '../../files/paths';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import type { Disk } from '../../loading/disk';
import { finding, type Finding } from '../../loading/findings/finding';
import type { ParsedJsonFile } from '../../loading/json/json-file';

const TRUST_LEVELS = ['TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST'];

/** Undefined where the environment leaves it to `trustedFolders.json`. */
export function trustByEnvironment(installation: Installation): boolean | undefined {
  const env = (name: string): string | undefined => getEnv(name, installation);
  if (env('GEMINI_RESTRICTED_MODE') === 'true' || env('GEMINI_CLI_TRUST_WORKSPACE') === 'false') return false;
  // With its companion extension it takes the editor's trust. It starts no server without trust, so ours can assume it.
  const isInEditor = env('GEMINI_CLI') === '1' && Boolean(env('GEMINI_CLI_IDE_WORKSPACE_PATH'));
  return env('GEMINI_CLI_TRUST_WORKSPACE') === 'true' || isInEditor ? true : undefined;
}

export function trustLevelFault({ value, lineOf }: ParsedJsonFile): Finding | undefined {
  const [folder] = Object.entries(value ?? {}).find(([, level]) => !TRUST_LEVELS.some((each) => each === level)) ?? [];
  if (folder === undefined) return undefined;
  return finding('wrong-type', {
    data: { key: 'level of trust', type: `one of ${TRUST_LEVELS.join(', ')}` },
    line: lineOf([folder]),
  });
}

/** Of the entries that cover the folder, the one with the longest path decides. */
export async function isListedAsTrusted(cwd: string, list: unknown, disk: Disk): Promise<boolean> {
  const entries = Object.entries(isRecord(list) ? list : {}).sort(([a], [b]) => b.length - a.length);
  const folder = await disk.realPath(cwd);
  for (const [written, level] of entries) {
    if (isInside(await disk.realPath(level === 'TRUST_PARENT' ? path.dirname(written) : written), folder))
      return level !== 'DO_NOT_TRUST';
  }
  return false;
}
