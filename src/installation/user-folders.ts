import path from 'node:path';
import { name as productName } from '../../package.json';
import type { Installation } from './installation';

export interface UserFolders {
  /** Where the platform keeps every program's configuration. */
  readonly config: string;
  /** This product's own folders, which the editor and the command line agree on. */
  readonly cache: string;
  readonly state: string;
}

export function userFolders(home: string, env: Installation['env']): UserFolders {
  const variable = (name: string): string | undefined => (env[name] ? path.resolve(env[name]) : undefined);
  const { config, cache, state } = platformFolders(home, variable);
  return {
    config,
    cache: path.join(variable('XDG_CACHE_HOME') ?? cache, productName),
    state: path.join(variable('XDG_STATE_HOME') ?? state, productName),
  };
}

function platformFolders(home: string, variable: (name: string) => string | undefined): UserFolders {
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
