// Gemini CLI's `settings.json`, as it applies to a chat that starts in one folder.
import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../compact';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import { lenient } from '../../lenient';
import type { Disk } from '../../loading/disk';
import { finding, type Finding } from '../../loading/findings/finding';
import type { StartFault } from '../../loading/findings/start-fault';
import { readAsJson, strictJsonFault, type ParsedJsonFile } from '../../loading/json/json-file';
import { geminiHome, personalFolder, systemFolder } from './home';
import { isListedAsTrusted, trustByEnvironment, trustLevelFault } from './trust';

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

const flag = lenient(z.boolean());
const names = lenient(z.array(z.string()));
const nameOrNames = lenient(z.union([z.string().transform((name) => [name]), z.array(z.string())]));
const switches = lenient(z.object({ enabled: flag, disabled: names }));

const valuesSchema = z
  .object({
    context: lenient(
      z.object({
        fileName: nameOrNames,
        importFormat: lenient(z.string()),
        includeDirectories: names,
        memoryBoundaryMarkers: names,
      }),
    ),
    general: lenient(
      z.object({ defaultApprovalMode: lenient(z.string()), plan: switches, topicUpdateNarration: flag }),
    ),
    security: lenient(z.object({ folderTrust: switches })),
    skills: switches,
    hooksConfig: switches,
    experimental: lenient(z.object({ enableAgents: flag })),
    agents: lenient(z.object({ overrides: lenient(z.record(z.string(), switches)) })),
    mcp: lenient(z.object({ allowed: names, excluded: nameOrNames })),
    tools: lenient(z.object({ allowed: names, exclude: names, core: names, confirmationRequired: names })),
    mcpServers: lenient(z.record(z.string(), lenient(z.object({ trust: flag })))),
    policyPaths: names,
    adminPolicyPaths: names,
  })
  .catch({});

/** `cwd` is undefined in a window with no folder. */
export async function readSettings(
  cwd: string | undefined,
  installation: Installation,
  disk: Disk,
): Promise<GeminiSettings> {
  const env = (name: string): string | undefined => getEnv(name, installation) || undefined;
  const read = (file: string): Promise<ParsedJsonFile | undefined> => readAsJson(file, disk);
  const home = geminiHome(installation);
  const system = env('GEMINI_CLI_SYSTEM_SETTINGS_PATH') ?? path.join(systemFolder(installation), 'settings.json');
  const defaults = env('GEMINI_CLI_SYSTEM_DEFAULTS_PATH') ?? path.join(system, '../system-defaults.json');
  const project = cwd && path.join(cwd, '.gemini') !== home ? path.join(cwd, '.gemini/settings.json') : undefined;
  const parsed = await Promise.all(compact(system, project, path.join(home, 'settings.json'), defaults).map(read));
  const files = compact(...parsed).map((file): SettingsFile => {
    return { file, scope: file.file === project ? 'workspace' : 'user', values: valuesSchema.parse(file.value) };
  });
  const own = files.filter(({ scope }) => scope === 'user');

  const byEnvironment = trustByEnvironment(installation);
  const usesList =
    byEnvironment === undefined &&
    setting({ counted: own }, ({ security }) => security?.folderTrust?.enabled) !== false;
  const list = usesList
    ? await read(env('GEMINI_CLI_TRUSTED_FOLDERS_PATH') ?? path.join(home, 'trustedFolders.json'))
    : undefined;
  const isTrusted =
    installation.assumesTrust ??
    (usesList && cwd ? await isListedAsTrusted(cwd, list?.value, disk) : byEnvironment !== false);

  // Even the settings of a project that is not trusted are parsed.
  const faults = [
    ...files.map(({ file }) => ({ file: file.file, cause: jsonFault(file) })),
    ...(list ? [{ file: list.file, cause: jsonFault(list) ?? trustLevelFault(list) }] : []),
  ];
  const fault = faults.find((each): each is StartFault => each.cause !== undefined);
  const counted = isTrusted ? files : own;
  return {
    cwd,
    isTrusted,
    files,
    counted,
    fault: fault ?? (await missingInclude({ cwd, counted }, installation, disk)),
  };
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
  { counted }: Pick<GeminiSettings, 'counted'>,
  pick: (values: SettingsFile['values']) => readonly string[] | undefined,
): string[] {
  return counted.flatMap(({ values }) => pick(values) ?? []);
}

/** A joined list of paths, each of which starts at the chat's folder, or at the home with `~`. */
export function pathsSetting(
  settings: Pick<GeminiSettings, 'counted' | 'cwd'>,
  pick: Parameters<typeof joinedSetting>[1],
  installation: Installation,
): string[] {
  return joinedSetting(settings, pick).map((written) =>
    path.resolve(
      settings.cwd ?? '',
      written
        .replace(/\$\{(\w+)\}|\$(\w+)/g, (whole, a?: string, b?: string) => getEnv(a ?? b ?? '', installation) ?? whole)
        .replace(/^~(?=[\\/]|$)/, () => personalFolder(installation)),
    ),
  );
}

/** Gemini CLI says that it skips a missing folder of `context.includeDirectories`, and then exits. */
async function missingInclude(
  { cwd, counted }: Pick<GeminiSettings, 'counted' | 'cwd'>,
  installation: Installation,
  disk: Disk,
): Promise<StartFault | undefined> {
  for (const each of cwd ? counted : []) {
    const folders = pathsSetting({ cwd, counted: [each] }, ({ context }) => context?.includeDirectories, installation);
    for (const [index, folder] of folders.entries()) {
      // A variable that is not set here may be set in a `.env` file.
      if (folder.includes('$') || (await disk.exists(folder))) continue;
      const cause = finding('missing-field', {
        message: 'A folder in context.includeDirectories does not exist.',
        fix: 'Create the folder, or remove it from the list.',
        line: each.file.lineOf(['context', 'includeDirectories', index]),
      });
      return { file: each.file.file, cause };
    }
  }
  return undefined;
}

function jsonFault(file: ParsedJsonFile): Finding | undefined {
  const notObject = { message: 'It is not a JSON object.', fix: 'Write {} in it, or delete it.' };
  return (
    strictJsonFault(file, { allowsComments: true }) ??
    (isRecord(file.value) ? undefined : finding('invalid-json', notObject))
  );
}
