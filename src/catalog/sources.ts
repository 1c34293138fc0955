import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Agent } from '../agents/agent';
import type { Installation } from '../installation/installation';
import { MARKETPLACE_FILES } from './lists';

/** A place that may offer something. One that the person named must exist; one that is only usual need not. */
export interface CatalogSource {
  readonly origin: 'setting' | 'recommendations' | 'editor' | 'agent';
  /** The absolute path of a file or folder. */
  readonly path: string;
}

const EDITOR_FOLDERS = ['.vscode', '.vscode-insiders', '.vscode-server'];
/** The editor clones a marketplace to `<host>/<owner>/<repository>`, and a branch of it one level further. */
const EDITOR_DEPTH = 4;
const MAX_FOLDERS_PER_LEVEL = 200;

/** The configured catalogs, and the plugin marketplaces that the editor and the agent keep on disk. */
export async function catalogSources(installation: Installation, agent: Agent | undefined): Promise<CatalogSource[]> {
  const { places, settings, editorSetting } = installation;
  const editorHomes = [
    ...EDITOR_FOLDERS.map((name) => path.join(places.home, name)),
    ...(places.profile ? [places.profile] : []),
  ];
  const [ofEditor, ofAgent = []] = await Promise.all([
    marketplacesBelow(
      editorHomes.map((home) => path.join(home, 'agent-plugins')),
      EDITOR_DEPTH,
    ),
    agent?.marketplaces?.(installation),
  ]);
  const from = (origin: CatalogSource['origin'], paths: readonly string[]): CatalogSource[] =>
    paths.map((each) => ({ origin, path: each }));
  const all = [
    ...from('agent', ofAgent),
    ...from('setting', settings.catalogs),
    ...from('editor', [...ofEditor, ...localFolders(editorSetting('chat.plugins.marketplaces'))]),
    ...from(
      'recommendations',
      places.roots.map((root) => path.join(root.path, '.vscode', 'extensions.json')),
    ),
  ];
  return all.filter((source, index) => all.findIndex((other) => other.path === source.path) === index);
}

/** The clones below these folders: each is a marketplace's root, or a repository that is not looked into. */
async function marketplacesBelow(folders: readonly string[], depth: number): Promise<string[]> {
  const found = await Promise.all(
    folders.slice(0, MAX_FOLDERS_PER_LEVEL).map(async (folder) => {
      const children = await readdir(folder, { withFileTypes: true }).catch((): Dirent[] => []);
      const has = (name: string | undefined): boolean => children.some((child) => child.name === name);
      if (MARKETPLACE_FILES.some((file) => has(file.split(path.sep)[0]))) return [folder];
      const below = children.filter((child) => child.isDirectory()).map(({ name }) => path.join(folder, name));
      return depth === 0 || has('.git') ? [] : marketplacesBelow(below, depth - 1);
    }),
  );
  return found.flat();
}

function localFolders(setting: unknown): string[] {
  return (Array.isArray(setting) ? setting : []).flatMap((uri: unknown) => {
    try {
      return typeof uri === 'string' && uri.startsWith('file:///') ? [fileURLToPath(uri)] : [];
    } catch {
      return [];
    }
  });
}
