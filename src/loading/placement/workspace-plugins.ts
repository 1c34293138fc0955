import path from 'node:path';
import { isInside } from '../../files/paths';
import { ancestors } from '../parent-folders';
import type { LoadingContext } from '../rules';
import { workspaceFiles } from './near-misses';

const PART_FOLDER = /^(skills|agents|commands|hooks)$/;

/**
 * The folders of the plugins that are developed in the workspace: those with a folder of parts and one of `manifests`,
 * which are paths below a plugin's folder. Their parts are in the right place, though no agent loads them from there.
 */
export async function pluginsInWorkspace(context: LoadingContext, manifests: readonly string[]): Promise<string[]> {
  const { installation, disk, kinds } = context;
  // No agent loads their parts, which is all that a quick check asks.
  if (kinds) return [];
  const folders = new Set((await workspaceFiles(context)).map((file) => path.dirname(file)));
  const parents = [...folders]
    .flatMap(ancestors)
    .filter((folder) => PART_FOLDER.test(path.basename(folder)))
    .map((folder) => path.dirname(folder));
  const candidates = [...new Set(parents)].filter((folder) =>
    installation.places.roots.some((root) => isInside(root.path, folder)),
  );
  const found = await Promise.all(
    candidates.map((folder) => disk.existing(...manifests.map((name) => path.join(folder, name)))),
  );
  return candidates.filter((_, index) => found[index]?.length);
}
