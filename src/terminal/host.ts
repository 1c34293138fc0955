import path from 'node:path';
import { version } from '../../package.json';
import { createHost, type Host } from '../call/host';
import { compact } from '../compact';
import { readJsonc } from '../files/jsonc';
import type { Installation, Places } from '../installation/installation';
import { resolveSettings } from '../installation/resolve-settings';
import { isRecord } from '../is-record';
import { definitionOf } from '../tools/run/ask';
import { tools } from '../tools/table';
import { toolFilesReader } from './tool-files';

const NO_WORKSPACE =
  'No project is read: the client names none, and the home folder is not searched. Start the agent in a project, or pass --workspace.';
const UNSEEN_EDITOR = 'Outside the editor, its extensions, commands and settings cannot be seen.';

export interface TerminalHost extends Host {
  /** The same host, with its worker and caches, for a workspace of other folders. */
  inFolders(folders: readonly string[]): Host;
}

/** Reads a workspace from disk. */
export function terminalHost(ownPlaces: Places, toolFiles: readonly string[] = []): TerminalHost {
  const hasToolFiles = toolFiles.length > 0;
  const own = { tools: tools.map(definitionOf), problems: [] };
  const readGivenTools = toolFilesReader(toolFiles.map((file) => path.resolve(file)));

  async function readInstallation(places: Places): Promise<Installation> {
    const settingsFile = path.join(places.roots[0]?.path ?? places.home, '.vscode', 'settings.json');
    const [written, given] = await Promise.all([readJsonc(settingsFile), hasToolFiles ? readGivenTools() : own]);
    const editorSetting = (id: string): unknown => valueAt(written.value, id);
    const { settings, problems } = await resolveSettings((id) => {
      const value = editorSetting(id);
      return value === undefined ? undefined : { value, file: settingsFile, byWorkspace: true };
    }, places);
    return {
      app: { surface: 'terminal', version, platform: process.platform },
      places,
      trusted: true,
      env: process.env,
      settings,
      editorSetting,
      tools: given.tools,
      toolView: hasToolFiles ? 'given' : 'unseen',
      extensions: [],
      problems: [...written.problems, ...problems, ...given.problems],
      blindSpots: compact(places.roots.length === 0 && NO_WORKSPACE, UNSEEN_EDITOR),
    };
  }

  const host = createHost({ readInstallation: () => readInstallation(ownPlaces) });
  return {
    ...host,
    inFolders(folders) {
      const roots = folders.map((folder) => ({ name: path.basename(folder), path: path.resolve(folder) }));
      return { ...host, readInstallation: () => readInstallation({ ...ownPlaces, roots }) };
    },
  };
}

/** The editor reads `{"a.b": 1}` and `{"a": {"b": 1}}` alike. */
function valueAt(settings: unknown, id: string): unknown {
  if (!isRecord(settings)) return undefined;
  if (Object.hasOwn(settings, id)) return settings[id];
  return Object.entries(settings)
    .filter(([key]) => id.startsWith(`${key}.`))
    .map(([key, nested]) => valueAt(nested, id.slice(key.length + 1)))
    .find((value) => value !== undefined);
}
