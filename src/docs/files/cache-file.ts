import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';

const CHECKSUM_BYTES = 32;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;

/** A file that holds one value for whoever starts next. Any failure is a miss. */
export class CacheFile<Value> {
  private readonly file: string;

  /** `build` identifies the code, so that a value that other code wrote is a miss as well. */
  constructor(
    private readonly folder: string,
    name: string,
    private readonly build: string,
  ) {
    this.file = path.join(folder, `${createHash('sha256').update(name).digest('hex').slice(0, 32)}.index`);
  }

  async read(): Promise<Value | undefined> {
    try {
      const bytes = await readFile(this.file);
      const payload = bytes.subarray(CHECKSUM_BYTES);
      return this.checksum(payload).equals(bytes.subarray(0, CHECKSUM_BYTES))
        ? (deserialize(payload) as Value)
        : undefined;
    } catch {
      return undefined;
    }
  }

  /** Another process sees the old file or the new one, never half of one. */
  async write(value: Value): Promise<void> {
    const draft = `${this.file}.${randomUUID()}`;
    try {
      const payload = serialize(value);
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, [this.checksum(payload), payload]);
      await rename(draft, this.file);
    } catch {
      await rm(draft, { force: true }).catch(() => undefined);
    }
  }

  private checksum(payload: Uint8Array): Buffer {
    return createHash('sha256').update(this.build).update(payload).digest();
  }
}

/** Workspaces and extension versions come and go, and would leave their files for ever. */
export async function removeOldCacheFiles(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names
      .filter((name) => /^[\da-f]{32}\.index/.test(name))
      .map(async (name) => {
        const file = path.join(folder, name);
        if (Date.now() - (await stat(file)).mtimeMs > MAX_AGE_MS) await rm(file);
      }),
  );
}
