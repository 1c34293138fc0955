// An agent that is started in a subfolder of a repository may search the folders above it too.
import path from 'node:path';
import type { Disk } from './disk';
import type { LoadingContext } from './rules';
import type { ScopedPath } from './scoped-paths';

/** How far up an agent searches. Outside a repository, `repository` means the workspace folder alone. */
export type Reach = 'repository' | 'file-system';

/** A folder and all above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The nearest folder with a `.git`, which is a file in a worktree or submodule. */
export async function repositoryRoot(folder: string, disk: Disk): Promise<string | undefined> {
  for (const each of ancestors(folder)) if (await disk.exists(path.join(each, '.git'))) return each;
  return undefined;
}

/** A folder and those above it, up to the nearest that holds one of `markers`. Where none does, the folder alone. */
export async function foldersUpTo(markers: readonly string[], folder: string, disk: Disk): Promise<string[]> {
  const all = ancestors(folder);
  for (const [index, each] of all.entries()) {
    for (const marker of markers) if (await disk.exists(path.join(each, marker))) return all.slice(0, index + 1);
  }
  return [folder];
}

/** Each workspace folder and those above it within reach, nearest first. */
export async function foldersUpward({ installation, disk }: LoadingContext, reach: Reach): Promise<string[]> {
  const chains = installation.places.roots.map(async ({ path: root }) => {
    const all = ancestors(root);
    return reach === 'file-system' ? all : all.slice(0, all.indexOf((await repositoryRoot(root, disk)) ?? root) + 1);
  });
  return [...new Set((await Promise.all(chains)).flat())];
}

/** Relative paths in each of `folders`, in that order. What lies in a hidden folder of the home is the person's own. */
export function pathsIn(folders: readonly string[], home: string, ...written: readonly string[]): ScopedPath[] {
  return folders.flatMap((folder) =>
    written.map((each) => ({
      path: path.resolve(folder, each),
      scope: folder === home && each.startsWith('.') ? 'user' : 'workspace',
    })),
  );
}
