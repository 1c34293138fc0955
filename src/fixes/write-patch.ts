import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, rmdir, symlink } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { decodeText } from '../files/read-text';
import { messageOf } from '../problem';
import { movedPath, reversed, type Move, type Patch, type Rewrite } from './draft';

/** Carries out a patch on disk, whole or not at all: half of one would leave links that lead nowhere. */
export async function writePatch({ rewrites, moves, links }: Patch): Promise<void> {
  const contents = await Promise.all(
    rewrites.map(async (each) => [movedPath(each.file, moves), await contentOf(each)] as const),
  );
  const undos: (() => Promise<void>)[] = [];
  try {
    for (const { from, to } of moves) {
      if (existsSync(to) && from.toLowerCase() !== to.toLowerCase()) throw new Error(`${to} exists already`);
      await mkdir(path.dirname(to), { recursive: true });
      await rename(from, to);
      undos.unshift(() => rename(to, from));
    }
    for (const [file, content] of contents) {
      const original = existsSync(file) ? await readFile(file) : undefined;
      await mkdir(path.dirname(file), { recursive: true });
      await writeFileAtomic(file, content);
      undos.unshift(() => (original ? writeFileAtomic(file, original) : rm(file)));
    }
    await makeLinks(links);
  } catch (error) {
    for (const undo of undos) await undo();
    await removeEmptied(reversed(moves));
    throw new Error(`Nothing was fixed: ${messageOf(error)}.`, { cause: error });
  }
  await removeEmptied(moves);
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
