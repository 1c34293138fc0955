import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { readJsonc } from '../files/jsonc';
import type { Installation } from '../installation/installation';
import { MARKETPLACE_FILES } from './lists';

/** A place that may offer something. One that the person named must exist; one that is only usual need not. */
export interface CatalogSource {
  readonly origin: 'setting' | 'recommendations' | 'editor' | 'copilot';
  /** The absolute path of a file or folder. */
  readonly path: string;
}

const EDITOR_FOLDERS = ['.vscode', '.vscode-insiders', '.vscode-server'];
/** The editor clones a marketplace to `<host>/<owner>/<repository>`, and a branch of it one level further. */
const EDITOR_DEPTH = 4;
const MAX_FOLDERS_PER_LEVEL = 200;

const copilotSettings = z.object({
  extraKnownMarketplaces: z.record(
    z.string(),
    z
      .object({ source: z.object({ path: z.string() }) })
      .optional()
      .catch(undefined),
  ),
});

/** The configured catalogs, and the plugin marketplaces that the editor and Copilot keep on disk. */
export async function catalogSources(installation: Installation): Promise<CatalogSource[]> {
  const { places, settings, env, editorSetting } = installation;
  const editorHomes = [
    ...EDITOR_FOLDERS.map((name) => path.join(places.home, name)),
    ...(places.profile ? [places.profile] : []),
  ];
  const [ofEditor, ofCopilot, registered] = await Promise.all([
    marketplacesBelow(
      editorHomes.map((home) => path.join(home, 'agent-plugins')),
      EDITOR_DEPTH,
    ),
    marketplacesBelow([path.join(copilotCache(installation), 'marketplaces')], 1),
    readJsonc(path.join(env.COPILOT_HOME ?? path.join(places.home, '.copilot'), 'settings.json')),
  ]);
  const folders = Object.values(copilotSettings.safeParse(registered.value).data?.extraKnownMarketplaces ?? {})
    .flatMap((marketplace) => marketplace?.source.path ?? [])
    .filter((folder) => path.isAbsolute(folder));
  const from = (origin: CatalogSource['origin'], paths: readonly string[]): CatalogSource[] =>
    paths.map((each) => ({ origin, path: each }));
  const all = [
    ...from('copilot', [...ofCopilot, ...folders]),
    ...from('setting', settings.catalogs),
    ...from('editor', [...ofEditor, ...localFolders(editorSetting('chat.plugins.marketplaces'))]),
    ...from(
      'recommendations',
      places.roots.map((root) => path.join(root.path, '.vscode', 'extensions.json')),
    ),
  ];
  return all.filter((source, index) => all.findIndex((other) => other.path === source.path) === index);
}

function copilotCache({ app, env, places: { home } }: Installation): string {
  if (env.COPILOT_CACHE_HOME) return env.COPILOT_CACHE_HOME;
  if (app.platform === 'darwin') return path.join(home, 'Library', 'Caches', 'copilot');
  if (app.platform === 'win32') return path.join(env.LOCALAPPDATA ?? path.join(home, 'AppData', 'Local'), 'copilot');
  return path.join(env.XDG_CACHE_HOME || path.join(home, '.cache'), 'copilot');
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
