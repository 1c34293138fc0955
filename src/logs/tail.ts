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
      const length = Math.min(size, maxBytes + 1);
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), { position: size - length });
      return tailOf(buffer.subarray(0, bytesRead), maxBytes);
    } finally {
      await handle.close();
    }
  } catch {
    return [];
  }
}

export function tailOf(log: Buffer, maxBytes = TAIL_BYTES): string[] {
  const lines = log.subarray(-maxBytes).toString().split(/\r?\n/);
  return lines.slice(log.length > maxBytes ? 1 : 0).filter(Boolean);
}
