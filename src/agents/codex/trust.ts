import path from 'node:path';
import type { Installation } from '../../installation/installation';
import type { Disk } from '../../loading/disk';
import { repositoryRoot } from '../../loading/parent-folders';

export type Trust = 'trusted' | 'untrusted' | undefined;

/** The root of the folder's repository. A worktree shares the trust of the repository that it was made from. */
export async function mainRepository(cwd: string, disk: Disk): Promise<string | undefined> {
  const root = await repositoryRoot(cwd, disk);
  if (!root) return undefined;
  const pointer = await disk.read(path.join(root, '.git'));
  const main = 'text' in pointer ? /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(pointer.text)?.[1] : undefined;
  return path.resolve(root, main ?? '');
}

/** The level of the first folder that `[projects]` names exactly. An entry for a parent, or with a final slash, is none. */
export async function trustLevel(
  folders: readonly string[],
  projects: Readonly<Record<string, { readonly trust_level?: string }>>,
  { app }: Installation,
  disk: Disk,
): Promise<Trust> {
  const key = (folder: string): string =>
    app.platform === 'win32' ? folder.replace(/^\\\\\?\\/, '').toLowerCase() : folder;
  const levels = new Map(Object.entries(projects).map(([folder, { trust_level }]) => [key(folder), trust_level]));
  for (const folder of folders) {
    const level = levels.get(key(await disk.realPath(folder))) ?? levels.get(key(folder));
    if (level === 'trusted' || level === 'untrusted') return level;
  }
  return undefined;
}
