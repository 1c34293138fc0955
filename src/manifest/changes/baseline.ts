import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { DEFAULT_AGENTS } from '../../compatibility';
import { MEGABYTE, readText } from '../../files/read-text';
import type { Installation } from '../../installation/installation';
import { messageOf } from '../../problem';
import { schemaExcess } from '../schema';
import { snapshotSchema } from './snapshot';

const FORMAT = 2;
const MAX_BYTES = 64 * MEGABYTE;

const formatSchema = z.object({ format: z.number() });
const baselineSchema = z.object({
  format: z.literal([1, FORMAT]),
  markedAt: z.iso.datetime(),
  /** The version of this product that wrote it. */
  version: z.string().optional(),
  /** The ids of the agents whose files it covers. */
  agents: z.array(z.string()).default([...DEFAULT_AGENTS]),
  entries: z.array(snapshotSchema.refine(({ inputs }) => !schemaExcess(inputs))),
});

type Contents = z.output<typeof baselineSchema>;

export type Baseline =
  | ({ readonly status: 'marked' } & Contents)
  | { readonly status: 'missing' }
  | { readonly status: 'damaged' | 'newer' | 'unreadable'; readonly message: string };

/** The editor and a terminal see different tools, so a workspace has a baseline for each. A link to it shares them. */
export function baselineFile({ places, toolView }: Pick<Installation, 'places' | 'toolView'>): string {
  const fileFor = (roots: readonly string[]): string => {
    const id = createHash('sha256').update(JSON.stringify([toolView, places.profile, roots.toSorted()]));
    return path.join(places.storage, 'baselines', `${id.digest('hex').slice(0, 16)}.json`);
  };
  const roots = places.roots.map((root) => root.path);
  const [real, named] = [fileFor(roots.map((root) => (existsSync(root) ? realpathSync(root) : root))), fileFor(roots)];
  // The first release kept a baseline under the link's own name.
  return !existsSync(real) && existsSync(named) ? named : real;
}

export async function readBaseline(file: string): Promise<Baseline> {
  const read = await readText(file, MAX_BYTES);
  if ('failure' in read && read.failure === 'missing') return { status: 'missing' };
  if ('failure' in read && read.failure === 'unreadable') {
    return { status: 'unreadable', message: `The baseline ${file} ${read.reason}.` };
  }
  const json = 'text' in read ? parsed(read.text) : undefined;
  const format = formatSchema.safeParse(json).data?.format ?? FORMAT;
  if (format > FORMAT) {
    const message = `The baseline ${file} has format ${format}, from a newer version. Update, or delete the file.`;
    return { status: 'newer', message };
  }
  const { data } = baselineSchema.safeParse(json);
  if (data) return { status: 'marked', ...data };
  return { status: 'damaged', message: `The baseline ${file} is damaged. Marking again keeps it beside the new one.` };
}

/** Replaces the file in one step, so that a reader or a crash meets the old baseline or the new, never a part. */
export async function writeBaseline(
  file: string,
  contents: Omit<Contents, 'format'>,
  keepOldAs?: string,
): Promise<void> {
  // Parsing drops whatever an entry holds beyond its schema.
  const text = JSON.stringify({
    format: FORMAT,
    ...contents,
    entries: z.array(snapshotSchema).parse(contents.entries),
  });
  if (Buffer.byteLength(text) > MAX_BYTES) {
    throw new Error(`The baseline was not saved: it is larger than the limit of ${MAX_BYTES / MEGABYTE} MB.`);
  }
  try {
    await mkdir(path.dirname(file), { recursive: true });
    if (keepOldAs) await copyFile(file, keepOldAs);
    await writeFileAtomic(file, text, { mode: 0o600 });
  } catch (error) {
    throw new Error(`The baseline was not saved in ${path.dirname(file)}: ${causeOf(error)}.`, { cause: error });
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
