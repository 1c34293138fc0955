import path from 'node:path';
import type { Installation } from '../installation/installation';

export interface ScopedPath {
  /** An absolute path. */
  readonly path: string;
  readonly scope: 'workspace' | 'user';
}

/** Paths that start with `~/` or are relative to each root of the workspace. */
export function resolvePaths({ places: { roots, home } }: Installation, ...written: readonly string[]): ScopedPath[] {
  return written.flatMap((each): ScopedPath[] => {
    if (each.startsWith('~/')) return [{ path: path.join(home, each.slice(2)), scope: 'user' }];
    if (path.isAbsolute(each)) return [{ path: path.resolve(each), scope: 'user' }];
    return roots.map((root) => ({ path: path.resolve(root.path, each), scope: 'workspace' }));
  });
}
