// Codex's `config.toml`, as it applies to a chat that starts in one folder.
import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../compact';
import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import { lenient } from '../../lenient';
import type { Disk } from '../../loading/disk';
import { finding } from '../../loading/findings/finding';
import type { StartFault } from '../../loading/findings/start-fault';
import { readAsJson, tomlFault, type ParsedJsonFile } from '../../loading/json/json-file';
import { foldersUpTo } from '../../loading/parent-folders';
import { codexHome, machineFolder } from './home';
import { readRequirements, type Requirements } from './requirements';
import { startFault } from './schema';
import { mainRepository, trustLevel, type Trust } from './trust';

/** A folder with Codex's files: a project's `.codex`, the home, or the machine's. */
export interface Layer {
  readonly folder: string;
  readonly scope: 'workspace' | 'user';
  /** The project's folder that the person would have to trust for this layer to count. */
  readonly untrusted?: string;
  readonly config?: ParsedJsonFile;
}

export interface CodexConfig {
  /** The winner first. */
  readonly layers: readonly Layer[];
  /** The `config.toml` of each layer that counts, behind the machine's `managed_config.toml`. The winner first. */
  readonly files: readonly ParsedJsonFile[];
  /** Each `NAME.config.toml` of the home, which only a chat that is started with `--profile NAME` reads. */
  readonly profiles: readonly ParsedJsonFile[];
  /** From the folder where the chat starts up to the project's root. */
  readonly folders: readonly string[];
  readonly trust: Trust;
  /** The merged values of `files`. */
  readonly values: z.output<typeof valuesSchema>;
  /** The entries of `[[skills.config]]`, each with an absolute path or a name. The last that fits a skill decides. */
  readonly skillSwitches: z.output<typeof skillSwitchesSchema>['skills']['config'];
  /** The absolute path of `model_instructions_file`. */
  readonly baseInstructions?: string;
  readonly requirements: Requirements;
  readonly fault?: StartFault;
}

/** A project may not set these keys, and is not stopped by them. */
const PERSONAL_KEYS = ['profile', 'model_provider', 'notify'];

const tables = <T extends z.ZodRawShape>(
  shape: T,
): z.ZodCatch<z.ZodRecord<z.ZodString, z.ZodObject<T, z.core.$loose>>> =>
  z.record(z.string(), z.looseObject(shape)).catch({});
const flag = lenient(z.boolean());
const text = lenient(z.string());

const valuesSchema = z.object({
  approval_policy: z.unknown().optional(),
  allow_login_shell: flag,
  approvals_reviewer: text,
  model_instructions_file: text,
  sandbox_mode: text,
  project_doc_max_bytes: z.number().catch(32 * 1024),
  project_doc_fallback_filenames: z.array(z.string()).catch([]),
  project_root_markers: z.array(z.string()).catch(['.git']),
  features: z.record(z.string(), z.unknown()).catch({}),
  projects: tables({ trust_level: text }),
  mcp_servers: tables({}),
  plugins: tables({ enabled: flag }),
  marketplaces: tables({ source_type: text, source: text }),
  agents: z.record(z.string(), lenient(z.object({ description: text, config_file: text }))).catch({}),
  skills: lenient(z.object({ include_instructions: flag, bundled: lenient(z.object({ enabled: flag })) })),
  hooks: lenient(z.object({ state: tables({ enabled: flag, trusted_hash: text }) })),
});

const skillSwitchesSchema = z.object({
  skills: z.object({ config: z.array(z.object({ path: text, name: text, enabled: flag })) }),
});

/** `cwd` is undefined in a window with no folder. */
export async function readConfig(
  cwd: string | undefined,
  installation: Installation,
  disk: Disk,
): Promise<CodexConfig> {
  const [home, machine] = [codexHome(installation), machineFolder(installation)];
  const layerIn = async (folder: string, scope: Layer['scope']): Promise<Layer> => {
    const config = await readAsJson(path.join(folder, 'config.toml'), disk);
    return { folder, scope, config: config && scope === 'workspace' ? withoutPersonalKeys(config) : config };
  };
  const own = await Promise.all([home, machine].map((folder) => layerIn(folder, 'user')));
  const ownFiles = own.flatMap(({ config }) => config ?? []);
  const { projects, project_root_markers: markers } = valuesSchema.parse(merged(ownFiles));

  const folders = cwd ? await foldersUpTo(markers, cwd, disk) : [];
  const root = folders.at(-1);
  const repository = cwd && (await mainRepository(cwd, disk));
  const trustOf = (folder?: string): Promise<Trust> =>
    installation.assumesTrust
      ? Promise.resolve('trusted')
      : trustLevel(compact(folder, root, repository), projects, installation, disk);
  const inProject = folders
    .filter((folder) => path.join(folder, '.codex') !== home)
    .map(async (folder) => ({
      ...(await layerIn(path.join(folder, '.codex'), 'workspace')),
      untrusted: (await trustOf(folder)) === 'trusted' ? undefined : (repository ?? root),
    }));
  const layers = [...(await Promise.all(inProject)), ...own];

  const managed = await readAsJson(path.join(machine, 'managed_config.toml'), disk);
  const files = compact(managed, ...layers.map(({ untrusted, config }) => !untrusted && config));
  const profiles = (await disk.find(home, /^[\w-]+\.config\.toml$/)).map((file) => readAsJson(file, disk));
  const requirements = await readRequirements(installation, disk);
  const values = valuesSchema.parse(merged([{ value: { features: requirements.features } }, ...files]));
  const baseSetter = fileSetting(files, ['model_instructions_file']);
  const baseInstructions = baseSetter && resolveIn(baseSetter, values.model_instructions_file ?? '', installation);
  return {
    layers,
    files,
    profiles: compact(...(await Promise.all(profiles))),
    folders,
    trust: await trustOf(cwd),
    values,
    // A project cannot switch skills.
    skillSwitches: ownFiles.toReversed().flatMap((file) =>
      (skillSwitchesSchema.safeParse(file.value).data?.skills.config ?? []).map((entry) => ({
        ...entry,
        path: entry.path && resolveIn(file, entry.path, installation),
      })),
    ),
    baseInstructions,
    requirements,
    fault: requirements.fault ?? faultIn(files) ?? (await withoutBaseInstructions(baseSetter, baseInstructions, disk)),
  };
}

/** The winning file that gives a value to the key at `at`. */
export function fileSetting(files: readonly ParsedJsonFile[], at: readonly PropertyKey[]): ParsedJsonFile | undefined {
  const child = (parent: unknown, key: PropertyKey): unknown =>
    isRecord(parent) || Array.isArray(parent) ? Reflect.get(parent, key) : undefined;
  return files.find(({ value }) => at.reduce(child, value) !== undefined);
}

/** The servers that a chat may have, whatever its profile. */
export function serverNames({ files, profiles }: CodexConfig): string[] {
  return Object.keys(valuesSchema.parse(merged([...files, ...profiles])).mcp_servers);
}

/** A path in a `config.toml` starts at that file's folder, or at the home with `~/`. */
export function resolveIn({ file }: ParsedJsonFile, written: string, { places }: Installation): string {
  return written.startsWith('~/') ? path.join(places.home, written.slice(2)) : path.resolve(file, '..', written);
}

function faultIn(files: readonly ParsedJsonFile[]): StartFault | undefined {
  for (const file of files) {
    const cause = tomlFault(file);
    if (cause) return { file: file.file, cause };
  }
  const { at = [], ...wording } = startFault(merged(files)) ?? {};
  const file = at.length > 0 ? fileSetting(files, at) : undefined;
  const code = at[0] === 'mcp_servers' ? 'invalid-server' : 'wrong-type';
  return file && { file: file.file, cause: finding(code, { ...wording, line: file.lineOf(at) }) };
}

async function withoutBaseInstructions(
  setter: ParsedJsonFile | undefined,
  file: string | undefined,
  disk: Disk,
): Promise<StartFault | undefined> {
  if (!setter || !file) return undefined;
  const read = await disk.read(file);
  if ('text' in read ? read.text.trim() : read.failure === 'too-large') return undefined;
  const cause = finding('missing-field', {
    message: `The file that model_instructions_file names ${'text' in read ? 'is empty' : read.reason}.`,
    fix: 'Correct the path, which starts at this file’s folder, or remove the key.',
    line: setter.lineOf(['model_instructions_file']),
  });
  return { file: setter.file, cause };
}

function withoutPersonalKeys(file: ParsedJsonFile): ParsedJsonFile {
  const entries = Object.entries(file.value ?? {}).filter(([key]) => !PERSONAL_KEYS.includes(key));
  return { ...file, value: Object.fromEntries(entries) };
}

/** Tables are merged key by key, at any depth. */
function merged(files: readonly { readonly value: unknown }[]): unknown {
  const merge = (base: unknown, over: unknown): unknown =>
    isRecord(base) && isRecord(over)
      ? { ...base, ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merge(base[key], value)])) }
      : (over ?? base);
  return files.reduceRight<unknown>((base, { value }) => merge(base, value), {});
}

/** What one layer sets, whether or not it counts. */
export function valuesIn({ config }: Layer): CodexConfig['values'] {
  return valuesSchema.parse(isRecord(config?.value) ? config.value : {});
}
