import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import type { Call } from '../../call/call';
import { isInside } from '../../files/paths';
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
export async function workspaceOf(roots: readonly string[], chat: McpChat, { installation, roster }: Call): Promise<string[]> {
  const { asking } = roster;
  const { home, roots: current } = installation.places;
  // An agent's further roots are folders that it may touch, and it loads nothing from them.
  const given = asking && !asking.isEditorNative ? roots.slice(0, 1) : roots;
  const said = given.length > 0 ? undefined : await asking?.mcp?.workspaceOf?.(chat, installation);
  const folders = given.length > 0 ? given : said && isFolder(said) ? [said] : current.map(({ path }) => path);
  return folders.filter((folder) => !isInside(folder, home));
}

function isFolder(folder: string): boolean {
  try {
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}
