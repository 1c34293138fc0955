import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { DefaultSerializer, deserialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';

const CHECKSUM_BYTES = 8;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;

/** One value on disk, kept for the next process. A file that cannot be read or written is a cache miss. */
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

  async write(value: Value): Promise<void> {
    // The checksum's place is kept free, since joining two buffers would double the memory that a large index takes.
    const serializer = new DefaultSerializer();
    serializer.writeRawBytes(Buffer.alloc(CHECKSUM_BYTES));
    serializer.writeHeader();
    serializer.writeValue(value);
    const bytes = serializer.releaseBuffer();
    this.checksum(bytes.subarray(CHECKSUM_BYTES)).copy(bytes);
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
      .then(() => writeFileAtomic(this.file, bytes, { fsync: false }))
      .catch(() => undefined);
  }

  private checksum(payload: Uint8Array): Buffer {
    return Buffer.from(crc32(payload, crc32(this.build)).toString(16).padStart(CHECKSUM_BYTES));
  }
}

/** Workspaces and extension versions come and go, and would leave their files for ever. */
export async function removeOldCacheFiles(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names
      .filter((name) => /^[\da-f]{32}\.(?:index|help)/.test(name))
      .map(async (name) => {
        const file = path.join(folder, name);
        if (Date.now() - (await stat(file)).mtimeMs > MAX_AGE_MS) await rm(file, { recursive: true });
      }),
  );
}
