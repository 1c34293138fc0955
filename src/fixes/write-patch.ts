import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rmdir, symlink } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { decodeText } from '../files/read-text';
import type { Move, Patch, Rewrite } from './draft';

/** Carries out a patch on disk. It writes nothing if a file has changed since the patch was made. */
export async function writePatch({ rewrites, moves, links }: Patch): Promise<void> {
  const contents = await Promise.all(rewrites.map(async (each) => [each.file, await contentOf(each)] as const));
  for (const [file, content] of contents) {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, content);
  }
  for (const { from, to } of moves) {
    if (existsSync(to) && from.toLowerCase() !== to.toLowerCase()) throw new Error(`${to} exists already.`);
    await mkdir(path.dirname(to), { recursive: true });
    await rename(from, to);
  }
  await removeEmptied(moves);
  await makeLinks(links);
}

export async function makeLinks(links: Patch['links'] = []): Promise<void> {
  for (const { at, to } of links) {
    await mkdir(path.dirname(at), { recursive: true });
    await symlink(to, at, 'dir');
  }
}

/** Removes the folders that the moves have left empty. */
export async function removeEmptied(moves: readonly Move[]): Promise<void> {
  for (const { from } of moves) await rmdir(path.dirname(from)).catch(() => undefined);
}

/** The new text, with the line ends and the byte order mark that the file has. Throws if the file has changed. */
export async function contentOf({ file, before, after, reencode }: Rewrite): Promise<string> {
  const bytes = existsSync(file) ? await readFile(file) : undefined;
  const saved = bytes && decodeText(bytes);
  if ((saved && 'text' in saved ? saved.text : saved) !== before) throw new Error(`${file} has changed meanwhile.`);
  if (!bytes || !saved || 'failure' in saved) return after;
  const lineEnd = new TextDecoder(saved.encoding).decode(bytes).includes('\r\n') ? '\r\n' : '\n';
  return (saved.hadBom && !reencode ? '\ufeff' : '') + after.replaceAll('\n', lineEnd);
}
