import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Places } from '../installation/installation';
import { userFolders } from '../installation/user-folders';
import { InputError } from '../problem';

export interface PlaceFlags {
  readonly workspace: string;
  readonly docs?: readonly string[];
}

/** Where things are for a process outside the editor. `product` is the folder that holds `dist` and `docs`. */
export function terminalPlaces(flags: PlaceFlags, product: string, env: NodeJS.ProcessEnv): Places {
  const home = env.HOME ? path.resolve(env.HOME) : homedir();
  const root = existingFolder('--workspace', flags.workspace);
  const base = userFolders(home, env);
  return {
    roots: [{ name: path.basename(root), path: root }],
    home,
    profile: path.join(base.config, 'Code', 'User'),
    product,
    cache: base.cache,
    storage: base.state,
    onlyDocs: flags.docs?.map((folder) => existingFolder('--docs', folder)),
  };
}

function existingFolder(flag: string, folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory())
    throw new InputError(`${flag}: ${folder} ${stats ? 'is not a folder' : 'does not exist'}.`);
  return path.resolve(folder);
}
