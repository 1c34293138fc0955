// Gemini CLI's `settings.json` and its list of trusted folders, as they apply to a chat that starts in one folder.
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { compact } from '../../compact';
import { isInside } from '../../files/paths';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import type { Disk } from '../../loading/disk';
import { finding, type Finding } from '../../loading/findings/finding';
import type { StartFault } from '../../loading/findings/start-fault';
import { asJson, strictJsonFault, type ParsedJsonFile } from '../../loading/json/json-file';
import { geminiHome, systemFolder } from './home';

export interface SettingsFile {
  readonly file: ParsedJsonFile;
  readonly scope: 'workspace' | 'user';
  readonly values: z.output<typeof valuesSchema>;
}

export interface GeminiSettings {
  readonly cwd: string | undefined;
  readonly isTrusted: boolean;
  /** The winner first. */
  readonly files: readonly SettingsFile[];
  /** Those of `files` that count, which a project's do only in a trusted folder. */
  readonly counted: readonly SettingsFile[];
  readonly fault?: StartFault;
}

const optional = <T extends z.ZodType>(type: T): z.ZodCatch<z.ZodOptional<T>> => type.optional().catch(undefined);
const flag = optional(z.boolean());
const names = optional(z.array(z.string()));
const switches = optional(z.object({ enabled: flag, disabled: names }));

const valuesSchema = z
  .object({
    context: optional(
      z.object({
        fileName: optional(z.union([z.string(), z.array(z.string())])),
        importFormat: optional(z.string()),
        memoryBoundaryMarkers: names,
      }),
    ),
    general: optional(
      z.object({ defaultApprovalMode: optional(z.string()), plan: switches, topicUpdateNarration: flag }),
    ),
    security: optional(z.object({ folderTrust: switches })),
    skills: switches,
    hooksConfig: switches,
    experimental: optional(z.object({ enableAgents: flag })),
    agents: optional(z.object({ overrides: optional(z.record(z.string(), switches)) })),
    mcp: optional(z.object({ allowed: names, excluded: names })),
    tools: optional(z.object({ allowed: names, exclude: names, core: names, confirmationRequired: names })),
    policyPaths: names,
  })
  .catch({});

const TRUST_LEVELS = ['TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST'];

/** `cwd` is undefined in a window with no folder. */
export async function readSettings(
  cwd: string | undefined,
  installation: Installation,
  disk: Disk,
): Promise<GeminiSettings> {
  const env = (name: string): string | undefined => getEnv(name, installation) || undefined;
  const read = async (file: string): Promise<ParsedJsonFile | undefined> => {
    const text = await disk.read(file);
    return 'failure' in text ? undefined : asJson(text);
  };
  const home = geminiHome(installation);
  const system = env('GEMINI_CLI_SYSTEM_SETTINGS_PATH') ?? path.join(systemFolder(installation), 'settings.json');
  const defaults = env('GEMINI_CLI_SYSTEM_DEFAULTS_PATH') ?? path.join(system, '../system-defaults.json');
  const project = cwd && path.join(cwd, '.gemini') !== home ? path.join(cwd, '.gemini/settings.json') : undefined;
  const parsed = await Promise.all(compact(system, project, path.join(home, 'settings.json'), defaults).map(read));
  const files = compact(...parsed).map((file): SettingsFile => {
    return { file, scope: file.file === project ? 'workspace' : 'user', values: valuesSchema.parse(file.value) };
  });
  const own = files.filter(({ scope }) => scope === 'user');

  const byVariable = env('GEMINI_RESTRICTED_MODE') === 'true' ? 'false' : env('GEMINI_CLI_TRUST_WORKSPACE');
  // With its companion extension it takes the editor's trust, and a process that it started there is taken to have that.
  const isInEditor = env('GEMINI_CLI') === '1' && env('GEMINI_CLI_IDE_WORKSPACE_PATH') !== undefined;
  const isDecided = byVariable === 'true' || byVariable === 'false' || isInEditor;
  const usesList = !isDecided && setting({ counted: own }, ({ security }) => security?.folderTrust?.enabled) !== false;
  const list = usesList
    ? await read(env('GEMINI_CLI_TRUSTED_FOLDERS_PATH') ?? path.join(home, 'trustedFolders.json'))
    : undefined;
  const isTrusted = usesList && cwd ? await isListedAsTrusted(cwd, list?.value) : byVariable !== 'false';

  // Even the settings of a project that is not trusted are parsed.
  const faults = [
    ...files.map(({ file }) => ({ file: file.file, cause: jsonFault(file) })),
    ...(list ? [{ file: list.file, cause: jsonFault(list) ?? trustLevelFault(list) }] : []),
  ];
  const fault = faults.find((each): each is StartFault => each.cause !== undefined);
  return { cwd, isTrusted, files, counted: isTrusted ? files : own, fault };
}

/** A setting's value in the winning file that has it. */
export function setting<T>(
  { counted }: Pick<GeminiSettings, 'counted'>,
  pick: (values: SettingsFile['values']) => T | undefined,
): T | undefined {
  return counted.map(({ values }) => pick(values)).find((value) => value !== undefined);
}

/** A list to which every file adds. */
export function joinedSetting(
  { counted }: GeminiSettings,
  pick: (values: SettingsFile['values']) => readonly string[] | undefined,
): string[] {
  return counted.flatMap(({ values }) => pick(values) ?? []);
}

function jsonFault(file: ParsedJsonFile): Finding | undefined {
  const notObject = { message: 'It is not a JSON object.', fix: 'Write {} in it, or delete it.' };
  return (
    strictJsonFault(file, { allowsComments: true }) ??
    (isRecord(file.value) ? undefined : finding('invalid-json', notObject))
  );
}

function trustLevelFault({ value, lineOf }: ParsedJsonFile): Finding | undefined {
  const [folder] = Object.entries(value ?? {}).find(([, level]) => !TRUST_LEVELS.some((each) => each === level)) ?? [];
  if (folder === undefined) return undefined;
  return finding('wrong-type', {
    data: { key: 'level of trust', type: `one of ${TRUST_LEVELS.join(', ')}` },
    line: lineOf([folder]),
  });
}

/** Of the entries that cover the folder, the one with the longest path decides. */
async function isListedAsTrusted(cwd: string, list: unknown): Promise<boolean> {
  const real = (folder: string): Promise<string> => realpath(folder).catch(() => folder);
  const entries = Object.entries(isRecord(list) ? list : {}).sort(([a], [b]) => b.length - a.length);
  const folder = await real(cwd);
  for (const [written, level] of entries) {
    if (isInside(await real(level === 'TRUST_PARENT' ? path.dirname(written) : written), folder))
      return level !== 'DO_NOT_TRUST';
  }
  return false;
}
