import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isUtf8 } from 'node:buffer';
import { closeSync, constants, fstatSync, openSync, readFileSync, type Stats } from 'node:fs';
import { open } from 'node:fs/promises';
import { messageOf } from '../problem';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export interface DecodedText {
  /** Without a byte order mark, and with `\n` line ends. */
  readonly text: string;
  readonly encoding: Encoding;
  readonly hadBom: boolean;
}

export interface Unreadable {
  readonly failure: 'missing' | 'too-large' | 'binary' | 'unreadable';
  /** Completes the sentence "The file …". */
  readonly reason: string;
}

export const MEGABYTE = 1024 * 1024;

/** Opening a named pipe would otherwise wait for a writer forever. */
const WITHOUT_WAITING = constants.O_RDONLY | constants.O_NONBLOCK;

/** Reads a text file however it was saved. It never throws, and never reads past `maxBytes`. */
export async function readText(file: string, maxBytes: number): Promise<DecodedText | Unreadable> {
  const bytes = await readBytes(file, maxBytes);
  return 'failure' in bytes ? bytes : decodeText(bytes);
}

export async function readBytes(file: string, maxBytes: number): Promise<Buffer | Unreadable> {
  try {
    const handle = await open(file, WITHOUT_WAITING);
    try {
      return refusal(await handle.stat(), maxBytes) ?? (await handle.readFile());
    } finally {
      await handle.close();
    }
  } catch (error) {
    return unreadable(error);
  }
}

/** `readBytes` for a worker thread, which reads thousands of small files and may block. */
export function readBytesSync(file: string, maxBytes: number): Buffer | Unreadable {
  try {
    const descriptor = openSync(file, WITHOUT_WAITING);
    try {
      return refusal(fstatSync(descriptor), maxBytes) ?? readFileSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    return unreadable(error);
  }
}

function refusal(stats: Stats, maxBytes: number): Unreadable | undefined {
  if (!stats.isFile()) return { failure: 'unreadable', reason: 'is not a regular file' };
  return stats.size > maxBytes ? tooLarge(maxBytes) : undefined;
}

export function tooLarge(maxBytes: number): Unreadable {
  const limit = maxBytes < MEGABYTE ? `${maxBytes / 1024} KB` : `${maxBytes / MEGABYTE} MB`;
  return { failure: 'too-large', reason: `is larger than the limit of ${limit}` };
}

export function unreadable(error: unknown): Unreadable {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return { failure: 'missing', reason: 'does not exist' };
  return { failure: 'unreadable', reason: `cannot be read (${code ?? messageOf(error)})` };
}

/** Decodes as the WHATWG Encoding Standard does: by the byte order mark, or else as UTF-8 or its usual legacy stand-in. */
export function decodeText(bytes: Uint8Array): DecodedText | Unreadable {
  const marked = getBOMEncoding(bytes);
  const encoding = marked ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  const text = legacyHookDecode(bytes, encoding);
  if (text.includes('\0'))
    return {
      failure: 'binary',
      reason: /^(.\0){4}/s.test(text) ? 'is UTF-16 without a byte order mark' : 'is binary, not text',
    };
  return { text: text.replace(/\r\n?/g, '\n'), encoding, hadBom: marked !== null };
}
