import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import type { Call } from '../../call/call';
import { isInside } from '../../files/paths';
import { HELP_SKILL } from '../../profile/prompt';
import type { McpChat } from '../../session/session';

const rootsSchema = z.object({ roots: z.array(z.object({ uri: z.string() })) });

/** The folders in a client's answer to `roots/list` that exist on this machine. */
export function foldersOfRoots(answer: unknown): string[] {
  return (rootsSchema.safeParse(answer).data?.roots ?? []).flatMap(({ uri }) => {
    try {
      return [fileURLToPath(uri)].filter(isFolder);
    } catch {
      return [];
    }
  });
}

/**
 * The folders that a call is about: the client's roots, else what its agent says in the call, else the current folder.
 * The home and the folders above it are no workspace, since that would mean searching all that the person has.
 */
export async function workspaceOf(
  roots: readonly string[],
  chat: McpChat,
  { installation, roster }: Call,
): Promise<string[]> {
  const { asking } = roster;
  const { home } = installation.places;
  // An agent may start a plugin's server in its copy of the plugin.
  const current = installation.places.roots
    .map((root) => root.path)
    .filter((folder) => !existsSync(path.join(folder, HELP_SKILL.file)));
  // An agent's further roots are folders that it may touch, and it loads nothing from them.
  const given = asking && !asking.isEditorNative ? roots.slice(0, 1) : roots;
  const said = given.length > 0 ? undefined : await asking?.mcp?.workspaceOf?.(chat, installation);
  // An agent may name the repository, where the current folder is the very one that the chat started in.
  const isElsewhere = said !== undefined && isFolder(said) && !current.some((folder) => isInside(said, folder));
  const folders = given.length > 0 ? given : isElsewhere ? [said] : current;
  return folders.filter((folder) => !isInside(folder, home));
}

function isFolder(folder: string): boolean {
  try {
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}
