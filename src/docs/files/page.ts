import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { decodeText, tooLarge, unreadable, type Unreadable } from '../../files/read-text';
import { idOf } from '../ids';
import { LIMITS } from '../limits';
import { Anchors } from '../markdown/anchors';
import { outlineOf, type Outline, type Section } from '../markdown/outline';
import type { DocsLocation } from '../results';
import type { DocsSource } from '../sources/sources';
import type { DocsFile } from './scan';

/** One version of a file. */
export class DocsPage implements DocsFile {
  readonly path: string;
  readonly file: string;
  /** A hash of all that its terms are derived from. */
  readonly key: string;
  readonly size: number;
  private content: Buffer | string;
  private parsed?: Outline;
  private named?: Anchors;

  constructor(
    readonly source: DocsSource,
    entry: DocsFile,
    bytes: Buffer,
  ) {
    this.path = entry.path;
    this.file = entry.file;
    this.key = createHash('sha256').update(`${entry.path}\0`).update(bytes).digest('base64url');
    this.content = bytes;
    this.size = bytes.length;
  }

  /** With a warm cache, most pages are only ever hashed. */
  get text(): string {
    if (typeof this.content === 'string') return this.content;
    const decoded = decodeText(this.content);
    return (this.content = 'text' in decoded ? decoded.text : '');
  }

  get outline(): Outline {
    return (this.parsed ??= outlineOf(this.text, this.path));
  }

  get anchors(): Anchors {
    return (this.named ??= new Anchors(this.outline, this.text));
  }

  /** Where a section is, or without one the whole page. */
  place(section?: Section): DocsLocation {
    return {
      id: idOf(this.source.name, this.path, section && this.anchors.nameOf(section)),
      source: this.source.name,
      path: this.path,
      file: this.file,
      heading: section?.heading ?? this.outline.title,
      breadcrumb: section?.parents ?? [],
      line: section?.line ?? 1,
    };
  }
}

export function readPage(source: DocsSource, entry: DocsFile): DocsPage | Unreadable {
  const bytes = readBytesSync(entry.file);
  if ('failure' in bytes) return bytes;
  // Only binary files and UTF-16 have zero bytes.
  const decoded = bytes.includes(0) ? decodeText(bytes) : undefined;
  return decoded && 'failure' in decoded ? decoded : new DocsPage(source, entry, bytes);
}

/** Thousands of small files are read several times faster without a trip to the thread pool for each step. */
function readBytesSync(file: string): Buffer | Unreadable {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return { failure: 'unreadable', reason: 'is not a regular file' };
    return stats.size > LIMITS.pageBytes ? tooLarge(LIMITS.pageBytes) : readFileSync(descriptor);
  } catch (error) {
    return unreadable(error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
