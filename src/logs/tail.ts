import { constants } from 'node:fs';
import { open } from 'node:fs/promises';

const TAIL_BYTES = 256 * 1024;

/** The whole lines in the last bytes of a log. A log that cannot be read has none. */
export async function readTail(file: string, maxBytes = TAIL_BYTES): Promise<string[]> {
  try {
    // Opening a named pipe would otherwise wait for a writer forever.
    const handle = await open(file, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const { size } = await handle.stat();
      const start = Math.max(0, size - maxBytes);
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(size - start), { position: start });
      const lines = buffer.toString('utf8', 0, bytesRead).split(/\r?\n/);
      return lines.slice(start > 0 ? 1 : 0).filter(Boolean);
    } finally {
      await handle.close();
    }
  } catch {
    return [];
  }
}
