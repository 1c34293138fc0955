import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { MEGABYTE, tooLarge, unreadable, type Unreadable } from '../files/read-text';
import { JsonLinesFilter } from './json-lines-filter';

const MAX_RECORD_BYTES = 512 * MEGABYTE;

/** Whether a chat's id, which comes from outside, can name a file and nothing above or beside it. */
export function isChatId(id: string | undefined): id is string {
  return id !== undefined && /^[a-z\d][\w-]{0,127}$/i.test(id);
}

/** Whether a line has a call, whose id is the first group of `call`, and no line has the text of that call's result. */
export function hasOpenCall(lines: readonly string[], call: RegExp, result: (id: string) => RegExp): boolean {
  const ids = lines.flatMap((line) => call.exec(line)?.[1] ?? []);
  return ids.map(result).some((pattern) => !lines.some((line) => pattern.test(line)));
}

/** Gives `onLine` each line of a chat's record, cut down to the properties in `keys` and the sizes of those in `measured`. */
export async function readRecordFields(
  file: string,
  keys: ReadonlySet<string>,
  onLine: (value: unknown) => void,
  signal?: AbortSignal,
  measured?: readonly string[],
): Promise<{ readonly savedAt: Date } | Unreadable> {
  try {
    const stats = await stat(file);
    if (!stats.isFile()) return { failure: 'unreadable', reason: 'is not a regular file' };
    if (stats.size > MAX_RECORD_BYTES) return tooLarge(MAX_RECORD_BYTES);
    const filter = new JsonLinesFilter(keys, onLine, measured);
    for await (const chunk of createReadStream(file, { signal })) filter.write(chunk as Buffer);
    filter.end();
    return { savedAt: stats.mtime };
  } catch (error) {
    signal?.throwIfAborted();
    return unreadable(error);
  }
}
