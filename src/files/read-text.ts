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

export function decodeText(bytes: Uint8Array): DecodedText | Unreadable {
  const marked = encodingOfBom(bytes);
  const decoded = decodeAs(marked ?? unmarkedUtf16(bytes) ?? 'utf-8', bytes);
  if (decoded.text.includes('\0')) return { failure: 'binary', reason: 'is binary, not text' };
  return { text: decoded.text.replace(/\r\n?/g, '\n'), encoding: decoded.encoding, hadBom: marked !== undefined };
}

function encodingOfBom([first, second, third]: Uint8Array): Encoding | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

/** Markdown and JSON open with ASCII, so in UTF-16 every other one of their first bytes is zero. */
function unmarkedUtf16([a, b, c, d]: Uint8Array): Encoding | undefined {
  if (a && b === 0 && c && d === 0) return 'utf-16le';
  return a === 0 && b && c === 0 && d ? 'utf-16be' : undefined;
}

function decodeAs(encoding: Encoding, bytes: Uint8Array): { text: string; encoding: Encoding } {
  const text = new TextDecoder(encoding).decode(bytes);
  // One damaged character does not make a UTF-8 file Latin-1: that takes no valid multi-byte character at all.
  const isLegacy = encoding === 'utf-8' && text.includes('\ufffd') && !/[\u0080-\ufffc]/.test(text);
  if (!isLegacy) return { text, encoding };
  // Without `stream`, some Node versions decode this as ISO 8859-1 and lose the curly quotes and the euro sign.
  return { text: new TextDecoder('windows-1252').decode(bytes, { stream: true }), encoding: 'windows-1252' };
}
