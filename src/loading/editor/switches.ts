import path from 'node:path';
import { isRecord } from '../../files/jsonc';
import type { Installation } from '../../installation/installation';
import { blocks, switchedOff, type Flaw } from '../findings/finding';

export interface Place {
  /** An absolute path. */
  readonly path: string;
  readonly scope: 'workspace' | 'user';
}

/** Paths that start with `~/` or are relative to each root of the workspace. */
export function placesOf({ places: { roots, home } }: Installation, ...written: readonly string[]): Place[] {
  return written.flatMap((each): Place[] => {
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
): (Place & { written: string; isOff: boolean })[] {
  const value = installation.editorSetting(id);
  const chosen = isRecord(value) ? value : {};
  return [...new Set([...defaults, ...Object.keys(chosen).filter((key) => key.trim())])]
    .flatMap((each) =>
      placesOf(installation, each.trim()).map((place) => ({ ...place, written: each, isOff: chosen[each] === false })),
    )
    .sort((a, b) => Number(a.scope === 'user') - Number(b.scope === 'user'));
}

/** The flaw that a switch gives while it is off. */
export function unless({ editorSetting }: Installation, id: string, isOnByDefault = true): Flaw[] {
  return (editorSetting(id) ?? isOnByDefault) !== false ? [] : [switchedOff(id)];
}

export function unlessMcpIsOn({ editorSetting }: Installation): Flaw[] {
  const access = editorSetting('chat.mcp.access');
  if (access !== 'none' && access !== 'registry') return [];
  return [switchedOff('chat.mcp.access', 'Set chat.mcp.access to all. An organization’s policy may hold it.')];
}

/** For what runs a program, which no harness takes from a workspace that is not trusted. */
export function unlessTrusted({ trusted }: Installation, { scope }: Place): Flaw[] {
  if (trusted || scope !== 'workspace') return [];
  const fix = 'Trust it with the command “Manage Workspace Trust”.';
  return [blocks('untrusted-workspace', 'The workspace is not trusted.', fix, { deliberate: true })];
}
