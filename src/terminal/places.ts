import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { name as productName } from '../../package.json';
import type { Places } from '../installation/installation';
import { InputError } from '../problem';

export interface PlaceFlags {
  readonly workspace: string;
  readonly docs?: readonly string[];
}

/** Where things are for a process outside the editor. `product` is the folder that holds `dist` and `docs`. */
export function terminalPlaces(flags: PlaceFlags, product: string, env: NodeJS.ProcessEnv): Places {
  const variable = (name: string): string | undefined => (env[name] ? path.resolve(env[name]) : undefined);
  const home = variable('HOME') ?? homedir();
  const root = existingFolder('--workspace', flags.workspace);
  const base = baseFolders(home, variable);
  return {
    roots: [{ name: path.basename(root), path: root }],
    home,
    profile: path.join(base.config, 'Code', 'User'),
    product,
    cache: path.join(variable('XDG_CACHE_HOME') ?? base.cache, productName),
    storage: path.join(variable('XDG_STATE_HOME') ?? base.state, productName),
    onlyDocs: flags.docs?.map((folder) => existingFolder('--docs', folder)),
  };
}

function baseFolders(
  home: string,
  variable: (name: string) => string | undefined,
): Record<'config' | 'cache' | 'state', string> {
  switch (process.platform) {
    case 'win32': {
      const config = variable('APPDATA') ?? path.join(home, 'AppData', 'Roaming');
      return { config, cache: variable('LOCALAPPDATA') ?? path.join(home, 'AppData', 'Local'), state: config };
    }
    case 'darwin': {
      const config = path.join(home, 'Library', 'Application Support');
      return { config, cache: path.join(home, 'Library', 'Caches'), state: config };
    }
    default: {
      const config = variable('XDG_CONFIG_HOME') ?? path.join(home, '.config');
      return { config, cache: path.join(home, '.cache'), state: path.join(home, '.local', 'state') };
    }
  }
}

function existingFolder(flag: string, folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory())
    throw new InputError(`${flag}: ${folder} ${stats ? 'is not a folder' : 'does not exist'}.`);
  return path.resolve(folder);
}
