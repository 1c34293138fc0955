import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { compact } from '../../../compact';
import { isInside } from '../../../files/paths';
import { isRecord } from '../../../is-record';
import type { Disk, TextFile } from '../../../loading/disk';
import { enabledPaths } from '../../../loading/editor/switches';
import { asJson, jsoncFault } from '../../../loading/json/json-file';
import type { LoadingContext, LoadResult, Origin } from '../../../loading/rules';

export interface Plugin {
  readonly root: string;
  readonly origin: Origin;
  readonly manifestFile: string | undefined;
  readonly manifest: Readonly<Record<string, unknown>>;
  /** It follows the Agent Plugins specification, which keeps all but skills and servers in a folder for each host. */
  readonly isPortable: boolean;
}

export const HOST_FOLDER = 'com.github.copilot';

const MANIFESTS = ['.plugin/plugin.json', '.claude-plugin/plugin.json', 'plugin.json', '.github/plugin/plugin.json'];
const installedSchema = z.object({ installed: z.array(z.object({ pluginUri: z.string().startsWith('file:') })) });

export async function readPlugin(root: string, disk: Disk): Promise<Plugin> {
  const [manifestFile] = await disk.existing(...MANIFESTS.map((name) => path.join(root, name)));
  const value = manifestFile && (await disk.json(manifestFile));
  const manifest = isRecord(value) ? value : {};
  const provider = typeof manifest.name === 'string' ? manifest.name : path.basename(root);
  const isPortable =
    typeof manifest.$schema === 'string' && manifest.$schema.startsWith('https://agent-plugins.org/schemas/');
  return { root, origin: { scope: 'plugin', provider }, manifestFile, manifest, isPortable };
}

/** The paths that the manifest gives for one kind of part, as far as they stay inside the plugin. */
export function declaredPaths({ root, manifest, isPortable }: Plugin, part: string): string[] {
  const declared = isPortable ? [] : manifest[part];
  const paths: unknown[] = [isRecord(declared) ? declared.paths : declared].flat();
  return paths
    .flatMap((each) => (typeof each === 'string' ? [path.resolve(root, each)] : []))
    .filter((each) => isInside(root, each));
}

/** The matching files in each folder, or the path itself where it names a file. */
export async function partFiles(paths: readonly string[], name: RegExp, disk: Disk): Promise<string[]> {
  const found = await Promise.all(paths.map((each) => (name.test(each) ? disk.existing(each) : disk.find(each, name))));
  return found.flat();
}

/** A plugin's parts load from their usual folders even when its manifest cannot be read. */
export function judgeManifest(file: TextFile, { origin }: Plugin): LoadResult {
  const fault = jsoncFault(asJson(file));
  return { name: origin.provider, findings: compact(fault && { ...fault, effect: 'degrades' }) };
}

/** The folders of the plugins that the editor installed or was pointed to. */
export async function editorPluginRoots({ installation, disk }: LoadingContext): Promise<string[]> {
  const { profile, home } = installation.places;
  const homes = compact(profile, path.join(home, '.vscode'));
  const records = await Promise.all(homes.map((each) => disk.json(path.join(each, 'agent-plugins', 'installed.json'))));
  const installed = records.flatMap((record) => installedSchema.safeParse(record).data?.installed ?? []);
  return [
    ...enabledPaths(installation, 'chat.pluginLocations', []).flatMap((each) => (each.isOff ? [] : [each.path])),
    ...installed.flatMap(({ pluginUri }) => pathOf(pluginUri)),
  ];
}

/** The folders that Copilot installs plugins in, one level down for the marketplace. */
export async function copilotPluginRoots(copilotHome: string, disk: Disk): Promise<string[]> {
  const below = async (folder: string): Promise<string[]> =>
    (await disk.list(folder)).folders.map((name) => path.join(folder, name));
  return (await Promise.all((await below(path.join(copilotHome, 'installed-plugins'))).map(below))).flat();
}

function pathOf(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}
