import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import path from 'node:path';
import pLimit from 'p-limit';
import { decodeText, MEGABYTE, readBytesSync, type Unreadable } from '../../files/read-text';
import { fileSignature, isUnchanged, type FileSignature } from '../../files/signature';
import type { Job } from '../job';
import { LIMITS } from '../limits';
import type { DocsSource } from '../sources/source';
import { FileWatch } from './file-watch';
import { DocsPage } from './page';
import { scan, type DocsFile, type ScanResult, type Skipped } from './scan';
import { ROUTES_FILE } from './scope';

/** A source's files at one moment. It is the same object for as long as nothing changes. */
export interface SourceSnapshot {
  readonly source: DocsSource;
  /** By path, shallow ones first. */
  readonly pages: ReadonlyMap<string, DocsPage>;
  readonly routeFiles: readonly DocsPage[];
  readonly skipped: readonly Skipped[];
  readonly scan: ScanResult;
}

/** A file's content hash, which holds for as long as its signature does. */
export interface KnownFile {
  readonly signature: FileSignature;
  readonly key: string;
}

interface Reading {
  readonly signature: FileSignature;
  readonly result: DocsPage | Unreadable;
}

const SOURCE_IS_FULL = `is past the limit of ${LIMITS.sourceBytes / MEGABYTE} MB for one source`;

const UNKNOWN_ENCODING: Unreadable = {
  failure: 'binary',
  reason: 'is in an encoding other than UTF-8, UTF-16 and Latin-1; save it as UTF-8',
};

/** Holds the pages of one source, and checks them against the disk whenever it is asked. */
export class SourceCache {
  private readonly oneAtATime = pLimit(1);
  private readings = new Map<string, Reading>();
  private last?: SourceSnapshot;
  private watch?: FileWatch;

  constructor(readonly source: DocsSource) {}

  /** A file that is still as `known` describes it is not read. */
  snapshot(job: Job, known: readonly KnownFile[] = []): Promise<SourceSnapshot> {
    return this.oneAtATime(async () => {
      const { last } = this;
      const hasSameFiles = last?.scan.signatures.every(isUnchanged);
      if (hasSameFiles && last && (await this.hasSameContents())) return last;
      this.close();
      return (this.last = await this.load(hasSameFiles && last ? last.scan : await scan(this.source, job), known, job));
    });
  }

  /** Stops watching. It can still be asked. */
  close(): void {
    this.watch?.close();
    this.watch = undefined;
  }

  get known(): KnownFile[] {
    return [...this.readings.values()].flatMap(({ signature, result }) =>
      result instanceof DocsPage ? { signature, key: result.key } : [],
    );
  }

  /** The watch starts with the second request, which a run of the command line never makes. */
  private hasSameContents(): Promise<boolean> {
    const { readings } = this;
    this.watch ??= new FileWatch([...readings.keys()]);
    return this.watch.isUnchanged(() => [...readings.values()].every(({ signature }) => isUnchanged(signature)));
  }

  private async load(found: ScanResult, known: readonly KnownFile[], job: Job): Promise<SourceSnapshot> {
    const knownByFile = new Map(known.map((file) => [file.signature.path, file]));
    const readings = new Map<string, Reading>();
    const pages = new Map<string, DocsPage>();
    const routeFiles: DocsPage[] = [];
    const skipped = [...found.skipped];
    let bytes = 0;
    for (const entry of found.files) {
      if (bytes >= LIMITS.sourceBytes) {
        skipped.push({ ...entry, reason: SOURCE_IS_FULL });
        continue;
      }
      const reading = this.read(entry, knownByFile.get(entry.file));
      const { signature, result } = reading;
      readings.set(entry.file, reading);
      if (!(result instanceof DocsPage)) skipped.push({ ...entry, reason: result.reason });
      else if (path.posix.basename(entry.path) === ROUTES_FILE) routeFiles.push(result);
      else pages.set(entry.path, result);
      if (result instanceof DocsPage) bytes += signature.stats?.size ?? 0;
      await job.pause();
    }
    if (this.source.kind === 'guide' && found.files.length + skipped.length === 0)
      skipped.push(missingGuide(this.source));
    this.readings = readings;
    return { source: this.source, pages, routeFiles, skipped, scan: found };
  }

  private read(entry: DocsFile, known?: KnownFile): Reading {
    const earlier = this.readings.get(entry.file);
    if (earlier && isUnchanged(earlier.signature)) return earlier;
    if (known && isUnchanged(known.signature))
      return { signature: known.signature, result: new DocsPage(this.source, entry, known.key) };
    const signature = fileSignature(entry.file);
    const result = readPage(this.source, entry);
    // A read can fail for a passing reason, such as another program's lock, which leaves no trace in the signature.
    const mayPass = !(result instanceof DocsPage) && result.failure === 'unreadable';
    return { signature: mayPass ? { ...signature, isRecent: true } : signature, result };
  }
}

function readPage(source: DocsSource, entry: DocsFile): DocsPage | Unreadable {
  const bytes = readBytesSync(entry.file, LIMITS.pageBytes);
  if ('failure' in bytes) return bytes;
  // Only binary files and UTF-16 have zero bytes.
  const decoded = bytes.includes(0) ? decodeText(bytes) : undefined;
  if (decoded && 'failure' in decoded) return decoded;
  if (!decoded && hasUnknownEncoding(bytes)) return UNKNOWN_ENCODING;
  const key = createHash('sha256').update(`${entry.path}\0`).update(bytes).digest('base64url');
  return new DocsPage(source, entry, key, bytes);
}

/** Latin-1 has an accented letter here and there. Shift JIS, GBK and Cyrillic code pages have whole words of high bytes. */
function hasUnknownEncoding(bytes: Buffer): boolean {
  if (isUtf8(bytes)) return false;
  const decoded = decodeText(bytes);
  const text = 'text' in decoded ? decoded.text : '';
  return /(?:\ufffd[^]{0,2}){4}/.test(text) || text.match(/[\x80-\xff\u0152-\u2122]{5}/) !== null;
}

function missingGuide({ folder, include: [name = ''] }: DocsSource): Skipped {
  return { path: name, file: path.join(folder, name), reason: 'does not exist, or is excluded' };
}
