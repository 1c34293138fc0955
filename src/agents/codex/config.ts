// Codex's `config.toml`, as it applies to a chat that starts in one folder.
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { compact } from '../../compact';
import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import type { Disk } from '../../loading/disk';
import { finding } from '../../loading/findings/finding';
import type { StartFault } from '../../loading/findings/start-fault';
import { asJson, tomlFault, type ParsedJsonFile } from '../../loading/json/json-file';
import { foldersUpTo, repositoryRoot } from '../../loading/parent-folders';
import { codexHome } from './home';
import { typeFault } from './schema';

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
  /** From the folder where the chat starts up to the project's root. */
  readonly folders: readonly string[];
  readonly trust: 'trusted' | 'untrusted' | undefined;
  /** The layers that count, merged. */
  readonly values: z.output<typeof valuesSchema>;
  readonly fault?: StartFault;
}

const PERSONAL_KEYS = ['profile', 'model_provider', 'notify'];

const optional = <T extends z.ZodType>(type: T): z.ZodCatch<z.ZodOptional<T>> => type.optional().catch(undefined);
const tables = <T extends z.ZodRawShape>(
  shape: T,
): z.ZodCatch<z.ZodRecord<z.ZodString, z.ZodObject<T, z.core.$loose>>> =>
  z.record(z.string(), z.looseObject(shape)).catch({});
const flag = optional(z.boolean());
const text = optional(z.string());

const valuesSchema = z.object({
  approval_policy: z.unknown().optional(),
  approvals_reviewer: text,
  sandbox_mode: text,
  project_doc_max_bytes: z.number().catch(32 * 1024),
  project_doc_fallback_filenames: z.array(z.string()).catch([]),
  project_root_markers: z.array(z.string()).catch(['.git']),
  features: z.record(z.string(), z.unknown()).catch({}),
  projects: tables({ trust_level: text }),
  mcp_servers: tables({}),
  plugins: tables({ enabled: flag }),
  marketplaces: tables({ source_type: text, source: text }),
  agents: z.record(z.string(), optional(z.object({ description: text, config_file: text }))).catch({}),
  skills: optional(
    z.object({
      include_instructions: flag,
      config: z.array(z.object({ path: text, name: text, enabled: flag })).catch([]),
    }),
  ),
  hooks: optional(z.object({ state: tables({ enabled: flag, trusted_hash: text }) })),
});

/** `cwd` is undefined in a window with no folder. */
export async function readConfig(
  cwd: string | undefined,
  installation: Installation,
  disk: Disk,
): Promise<CodexConfig> {
  const home = codexHome(installation);
  const layerIn = async (folder: string, scope: Layer['scope']): Promise<Layer> => {
    const read = await disk.read(path.join(folder, 'config.toml'));
    return { folder, scope, config: 'failure' in read ? undefined : asJson(read) };
  };
  const machine = installation.app.platform !== 'win32' && '/etc/codex';
  const own = await Promise.all(compact(home, machine).map((folder) => layerIn(folder, 'user')));
  const { projects, project_root_markers: markers } = valuesSchema.parse(merged(own));
  const folders = cwd ? await foldersUpTo(markers, cwd, disk) : [];
  const root = folders.at(-1);
  const repository = cwd && (await mainRepository(cwd, disk));
  const trustOf = (folder?: string): Promise<CodexConfig['trust']> =>
    trustLevel(compact(folder, root, repository), projects, installation);
  const inProject = folders
    .filter((folder) => path.join(folder, '.codex') !== home)
    .map(async (folder) => ({
      ...(await layerIn(path.join(folder, '.codex'), 'workspace')),
      untrusted: (await trustOf(folder)) === 'trusted' ? undefined : (repository ?? root),
    }));
  const layers = [...(await Promise.all(inProject)), ...own];
  const counted = layers.filter(({ untrusted }) => !untrusted);
  const values = merged(counted);
  return {
    layers,
    folders,
    trust: await trustOf(cwd),
    values: valuesSchema.parse(values),
    fault: faultIn(counted, values),
  };
}

/** The winning file that gives a value to the key at `at`. */
export function fileSetting(layers: readonly Layer[], at: readonly PropertyKey[]): ParsedJsonFile | undefined {
  const valueIn = (value: unknown): unknown =>
    at.reduce(
      (parent, key) => (parent instanceof Object || isRecord(parent) ? Reflect.get(parent, key) : undefined) as unknown,
      value,
    );
  return layers.find(({ untrusted, config }) => !untrusted && valueIn(config?.value) !== undefined)?.config;
}

function faultIn(layers: readonly Layer[], values: unknown): StartFault | undefined {
  for (const { config } of layers) {
    const cause = config && tomlFault(config);
    if (cause) return { file: config.file, cause };
  }
  const { at = [], ...wording } = typeFault(values) ?? {};
  const config = at.length > 0 ? fileSetting(layers, at) : undefined;
  const code = at[0] === 'mcp_servers' ? 'invalid-server' : 'wrong-type';
  return config && { file: config.file, cause: finding(code, { ...wording, line: config.lineOf(at) }) };
}

/** A project may not set these keys, and is not stopped by them. */
function accepted({ scope, config }: Layer): unknown {
  if (scope === 'user' || !isRecord(config?.value)) return config?.value;
  return Object.fromEntries(Object.entries(config.value).filter(([key]) => !PERSONAL_KEYS.includes(key)));
}

/** Tables are merged key by key, at any depth. */
function merged(layers: readonly Layer[]): unknown {
  const merge = (base: unknown, over: unknown): unknown =>
    isRecord(base) && isRecord(over)
      ? { ...base, ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merge(base[key], value)])) }
      : (over ?? base);
  return layers.reduceRight<unknown>((base, layer) => merge(base, accepted(layer)), {});
}

/** A worktree shares the trust of the repository that it was made from. */
async function mainRepository(cwd: string, disk: Disk): Promise<string | undefined> {
  const root = await repositoryRoot(cwd, disk);
  if (!root) return undefined;
  const pointer = await disk.read(path.join(root, '.git'));
  const main = 'text' in pointer ? /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(pointer.text)?.[1] : undefined;
  return path.resolve(root, main ?? '');
}

/** Only an entry for one of these very paths counts: neither one for a parent nor one with a slash at its end. */
async function trustLevel(
  folders: readonly string[],
  projects: CodexConfig['values']['projects'],
  { app }: Installation,
): Promise<CodexConfig['trust']> {
  const key = (folder: string): string =>
    app.platform === 'win32' ? folder.replace(/^\\\\\?\\/, '').toLowerCase() : folder;
  const levels = new Map(Object.entries(projects).map(([folder, { trust_level }]) => [key(folder), trust_level]));
  for (const folder of folders) {
    const level = levels.get(key(await realpath(folder).catch(() => folder))) ?? levels.get(key(folder));
    if (level === 'trusted' || level === 'untrusted') return level;
  }
  return undefined;
}
