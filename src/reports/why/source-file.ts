// Which instructions apply to one of the project's own files.
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import type { Call } from '../../call/call';
import type { Places } from '../../installation/installation';
import { instructionsFor } from '../../loading/applying-instructions';
import { agentIds } from '../../loading/by-agent';
import { checkCustomizations } from '../../loading/check-customizations';
import type { AgentId, Checked } from '../../loading/customizations';
import type { Disk } from '../../loading/disk';
import { oneLine } from '../../text/markdown';
import { maskSecrets } from '../../text/secrets';
import { absolutePaths } from './names';

export interface AppliedInstructions extends Pick<Checked, 'path' | 'file'> {
  /** Absent for instructions that are sent with every request. */
  readonly pattern?: string;
  readonly harnesses: readonly AgentId[];
  /** How its text starts, so that two that disagree can be seen side by side. */
  readonly excerpt?: string;
}

export interface Applying {
  readonly applying: readonly AppliedInstructions[];
  /** The instructions whose patterns do not match the file. */
  readonly notApplying: readonly { readonly path: string; readonly patterns: readonly string[] }[];
  readonly notSearched: readonly string[];
}

const MAX_EXCERPT_LENGTH = 400;

/** The file at a path, or the only one in the workspace with a bare name. */
export async function findFile(written: string, places: Places, disk: Disk): Promise<string | undefined> {
  for (const file of absolutePaths(written, places)) if (await disk.exists(file)) return file;
  if (!/^[\w.-]+\.\w+$/.test(written)) return undefined;
  const enters = (name: string): boolean => !/^(\.|node_modules$)/.test(name);
  const files = await Promise.all(places.roots.map((root) => disk.walk(root.path, { enters })));
  const [only, ...others] = files.flat().filter((file) => path.basename(file) === written);
  return others.length === 0 ? only : undefined;
}

export async function applyingTo(file: string, { installation, roster }: Call, disk: Disk): Promise<Applying> {
  const all = await checkCustomizations(installation, roster, disk, file);
  const found = instructionsFor(all, file, roster.inPlay, installation.places);
  const applying = found.map(async ({ instructions, pattern, agents }) => {
    const excerpt = await excerptOf(instructions.file, disk);
    return { path: instructions.path, file: instructions.file, pattern, harnesses: agentIds(agents), excerpt };
  });
  const notApplying = all.files.flatMap((each) => {
    if (each.kind !== 'instructions' || found.some(({ instructions }) => instructions === each)) return [];
    const isByPattern = roster.inPlay.some(({ id }) => each.delivery[id] === 'for-matching-files');
    return isByPattern ? { path: each.path, patterns: each.patterns } : [];
  });
  return { applying: await Promise.all(applying), notApplying, notSearched: all.notSearched };
}

async function excerptOf(file: string, disk: Disk): Promise<string | undefined> {
  const [read, target] = await Promise.all([disk.read(file), realpath(file).catch(() => '')]);
  // A link or an import may lead to a file of secrets.
  if (!('text' in read) || !/\.mdc?$/i.test(target)) return undefined;
  const body = read.text.replace(/^---\n.*?\n---\n/s, '').slice(0, 4 * MAX_EXCERPT_LENGTH);
  return oneLine(maskSecrets(body), MAX_EXCERPT_LENGTH);
}
