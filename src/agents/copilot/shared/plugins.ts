import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { compact } from '../../../compact';
import { displayPath, isInside } from '../../../files/paths';
import { getEnv } from '../../../installation/environment';
import type { Installation } from '../../../installation/installation';
import { isRecord } from '../../../is-record';
import type { Disk, TextFile } from '../../../loading/disk';
import { enabledPaths } from '../../../loading/editor/switches';
import { type Finding, finding } from '../../../loading/findings/finding';
import { asJson, jsoncFault } from '../../../loading/json/json-file';
import { pluginsInWorkspace } from '../../../loading/placement/workspace-plugins';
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

/** Where a manifest may lie, in the order that each agent tries. A portable `plugin.json` comes before them all. */
export const COPILOT_MANIFESTS = [
  '.plugin/plugin.json',
  'plugin.json',
  '.github/plugin/plugin.json',
  '.claude-plugin/plugin.json',
];
export const EDITOR_MANIFESTS = [
  '.plugin/plugin.json',
  '.claude-plugin/plugin.json',
  'plugin.json',
  '.github/plugin/plugin.json',
];

const MARKETPLACES = ['.claude-plugin/marketplace.json', '.github/plugin/marketplace.json'];
const portableSchema = z.object({ $schema: z.string().startsWith('https://agent-plugins.org/schemas/') });
const installedSchema = z.object({ installed: z.array(z.object({ pluginUri: z.string().startsWith('file:') })) });

export async function readPlugin(root: string, manifests: readonly string[], disk: Disk): Promise<Plugin> {
  const isPortable = portableSchema.safeParse(await disk.json(path.join(root, 'plugin.json'))).success;
  const [manifestFile] = await disk.existing(
    ...(isPortable ? ['plugin.json'] : manifests).map((name) => path.join(root, name)),
  );
  const value = manifestFile && (await disk.json(manifestFile));
  const manifest = isRecord(value) ? value : {};
  const provider = typeof manifest.name === 'string' ? manifest.name : path.basename(root);
  return { root, origin: { scope: 'plugin', provider }, manifestFile, manifest, isPortable };
}

/** The plugins that are developed in the workspace, each with the finding that it is not installed. */
export async function developedPlugins(context: LoadingContext): Promise<{ root: string; findings: Finding[] }[]> {
  const roots = await pluginsInWorkspace(context, [...COPILOT_MANIFESTS, ...MARKETPLACES]);
  return roots.map((root) => {
    const folder = displayPath(root, context.installation.places) || '.';
    const found = finding('not-installed', {
      message: 'It belongs to a plugin that is developed here, and loads where that is installed.',
      fix: `To try it, run “copilot --plugin-dir ${folder}”, or add that folder to chat.pluginLocations.`,
    });
    return { root, findings: [found] };
  });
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
  const records = await Promise.all(
    pluginHomes(installation).map((each) => disk.json(path.join(each, 'installed.json'))),
  );
  const installed = records.flatMap((record) => installedSchema.safeParse(record).data?.installed ?? []);
  return [
    ...enabledPaths(installation, 'chat.pluginLocations', []).flatMap((each) => (each.isOff ? [] : [each.path])),
    ...installed.flatMap(({ pluginUri }) => pathOf(pluginUri)),
  ];
}

/** A server's editor keeps its plugins in the profile, and a desktop's in the folder of its edition. */
function pluginHomes(installation: Installation): string[] {
  const { app, places } = installation;
  const edition = /insiders/i.test(app.editor?.name ?? '') ? '.vscode-insiders' : '.vscode';
  const data = getEnv('VSCODE_PORTABLE', installation) || path.join(places.home, edition);
  return compact(
    places.profile && path.join(places.profile, 'agent-plugins'),
    getEnv('VSCODE_AGENT_PLUGINS', installation) || path.join(data, 'agent-plugins'),
  );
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
