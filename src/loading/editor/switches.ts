import path from 'node:path';
import { isRecord } from '../../files/jsonc';
import type { Installation } from '../../installation/installation';
import { finding, switchedOff, type Finding } from '../findings/finding';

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

/** A setting that maps paths to true or false, on top of its defaults. The workspace's places come first. */
export function enabledPaths(
  installation: Installation,
  id: string,
  defaults: readonly string[],
): (ScopedPath & { written: string; isOff: boolean })[] {
  const value = installation.editorSetting(id);
  const chosen = isRecord(value) ? value : {};
  return [...new Set([...defaults, ...Object.keys(chosen).filter((key) => key.trim())])]
    .flatMap((each) =>
      resolvePaths(installation, each.trim()).map((place) => ({
        ...place,
        written: each,
        isOff: chosen[each] === false,
      })),
    )
    .sort((a, b) => Number(a.scope === 'user') - Number(b.scope === 'user'));
}

/** The finding that a switch gives while it is off. */
export function ifSwitchedOff({ editorSetting }: Installation, id: string, isOnByDefault = true): Finding[] {
  return (editorSetting(id) ?? isOnByDefault) !== false ? [] : [switchedOff(id)];
}

export function ifMcpSwitchedOff({ editorSetting }: Installation): Finding[] {
  const access = editorSetting('chat.mcp.access');
  if (access !== 'none' && access !== 'registry') return [];
  return [switchedOff('chat.mcp.access', 'Set chat.mcp.access to all. An organization’s policy may hold it.')];
}

/** For what runs a program, which no harness takes from a workspace that is not trusted. */
export function ifUntrusted({ trusted }: Installation, { scope }: ScopedPath): Finding[] {
  if (trusted || scope !== 'workspace') return [];
  return [finding('untrusted-workspace')];
}
