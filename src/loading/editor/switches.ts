import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import { finding, switchedOff, type Finding } from '../findings/finding';
import { resolvePaths, type ScopedPath } from '../scoped-paths';

/** The places in a setting that maps paths to true or false, after its defaults. The workspace's come first. */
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

/** The finding for a hook or server of a workspace that is not trusted. */
export function ifUntrusted({ trusted }: Installation, { scope }: ScopedPath): Finding[] {
  if (trusted || scope !== 'workspace') return [];
  return [finding('untrusted-workspace')];
}
