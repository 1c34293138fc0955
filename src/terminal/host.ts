import path from 'node:path';
import { version } from '../../package.json';
import { createHost, type Host } from '../call/host';
import { readJsonc } from '../files/jsonc';
import type { Installation, Places } from '../installation/installation';
import { resolveSettings } from '../installation/resolve-settings';
import { isRecord } from '../is-record';
import { definitionOf } from '../tools/run/ask';
import { tools } from '../tools/table';
import { toolFilesReader } from './tool-files';

const UNSEEN_EDITOR = 'Outside the editor, its extensions, commands and settings cannot be seen.';

/** Reads a workspace from disk. */
export function terminalHost(places: Places, toolFiles: readonly string[] = []): Host {
  const hasToolFiles = toolFiles.length > 0;
  const own = { tools: tools.map(definitionOf), problems: [] };
  const readGivenTools = toolFilesReader(toolFiles.map((file) => path.resolve(file)));
  const settingsFile = path.join(places.roots[0]?.path ?? places.home, '.vscode', 'settings.json');

  async function readInstallation(): Promise<Installation> {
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
      blindSpots: [UNSEEN_EDITOR],
    };
  }

  return createHost({ readInstallation });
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
