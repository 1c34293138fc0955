import { createHash, randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { MEGABYTE, readText } from '../../files/read-text';
import type { Installation } from '../../installation/installation';
import { InputError, messageOf } from '../../problem';
import { snapshotSchema, type Snapshot } from './diff';
import { schemaExcess } from '../schema';

const FORMAT = 1;
const MAX_BYTES = 64 * MEGABYTE;

const versionSchema = z.object({ format: z.number() });
const baselineSchema = z.object({
  format: z.literal(FORMAT),
  markedAt: z.iso.datetime(),
  entries: z.array(snapshotSchema.refine(({ inputs }) => !schemaExcess(inputs))),
});

export type Baseline =
  | { readonly status: 'marked'; readonly markedAt: string; readonly entries: readonly Snapshot[] }
  | { readonly status: 'missing' }
  | { readonly status: 'damaged' | 'newer' | 'unreadable'; readonly message: string };

/** One file for each workspace and view of it: the editor and a terminal see different tools. */
export function baselineFile({ places, toolView }: Pick<Installation, 'places' | 'toolView'>): string {
  const roots = places.roots.map((root) => root.path).sort();
  const id = createHash('sha256')
    .update(JSON.stringify([toolView, places.profile, roots]))
    .digest('hex');
  return path.join(places.storage, 'baselines', `${id.slice(0, 16)}.json`);
}

export async function readBaseline(file: string): Promise<Baseline> {
  const read = await readText(file, MAX_BYTES);
  if ('failure' in read && read.failure === 'missing') return { status: 'missing' };
  if ('failure' in read && read.failure === 'unreadable') {
    return { status: 'unreadable', message: `The baseline ${file} ${read.reason}.` };
  }
  const json = 'text' in read ? parsed(read.text) : undefined;
  const format = versionSchema.safeParse(json).data?.format ?? FORMAT;
  if (format > FORMAT) {
    const message = `The baseline ${file} has format ${format}, from a newer version. Update, or delete the file.`;
    return { status: 'newer', message };
  }
  const { data } = baselineSchema.safeParse(json);
  if (data) return { status: 'marked', markedAt: data.markedAt, entries: data.entries };
  return { status: 'damaged', message: `The baseline ${file} is damaged. Marking again keeps it beside the new one.` };
}

/** Replaces the file in one step, so that a reader or a crash meets the old baseline or the new, never a part. */
export async function writeBaseline(file: string, entries: readonly Snapshot[], keepOldAs?: string): Promise<string> {
  const markedAt = new Date().toISOString();
  const text = JSON.stringify({ format: FORMAT, markedAt, entries });
  if (Buffer.byteLength(text) > MAX_BYTES) {
    throw new InputError(`The baseline was not saved: it is larger than the limit of ${MAX_BYTES / MEGABYTE} MB.`);
  }
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await mkdir(path.dirname(file), { recursive: true });
    const handle = await open(draft, 'wx', 0o600);
    try {
      await handle.writeFile(text);
      await handle.sync();
    } finally {
      await handle.close();
    }
    if (keepOldAs) await rename(file, keepOldAs);
    await rename(draft, file);
    return markedAt;
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new InputError(`The baseline was not saved in ${path.dirname(file)}: ${causeOf(error)}.`);
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function causeOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT') return 'the disk is full';
  if (code === 'EROFS' || code === 'EACCES' || code === 'EPERM') return 'the folder is read-only';
  return code === 'ENOTDIR' || code === 'EEXIST' ? 'a file stands where the folder belongs' : messageOf(error);
}
