import path from 'node:path';
import { MEGABYTE, type Unreadable } from '../../files/read-text';
import { Queue, type Job } from '../job';
import { LIMITS } from '../limits';
import type { DocsSource } from '../sources/sources';
import { ChangeSignal } from './change-signal';
import { DocsPage, readPage } from './page';
import { scan, type DocsFile, type ScanResult, type Skipped } from './scan';
import { ROUTES_FILE } from './scope';
import { isUnchanged, fileSignature, type FileSignature } from '../../files/signature';

/** A source's files at one moment. It is the same object for as long as nothing changes. */
export interface SourceSnapshot {
  readonly source: DocsSource;
  /** By path, shallow ones first. */
  readonly pages: ReadonlyMap<string, DocsPage>;
  readonly routeFiles: readonly DocsPage[];
  readonly skipped: readonly Skipped[];
  /** Whether a `.gitignore` in the source names this path. */
  readonly isIgnored: (path: string) => boolean;
}

interface Reading {
  readonly signature: FileSignature;
  readonly result: DocsPage | Unreadable;
}

const SOURCE_IS_FULL: Unreadable = {
  failure: 'too-large',
  reason: `is past the limit of ${LIMITS.sourceBytes / MEGABYTE} MB for one source`,
};
const CHECKS_BETWEEN_PAUSES = 500;

/** Holds the pages of one source, and checks them against the disk whenever it is asked. */
export class SourceCache {
  private readonly queue = new Queue();
  private readonly readings = new Map<string, Reading>();
  private last?: {
    readonly listing: ScanResult;
    readonly signatures: readonly FileSignature[];
    readonly snapshot: SourceSnapshot;
  };
  private signal?: ChangeSignal;

  constructor(readonly source: DocsSource) {}

  snapshot(job: Job): Promise<SourceSnapshot> {
    return this.queue.run(async () => {
      const { last } = this;
      if (!last || !(await areUnchanged(last.listing.signatures, job))) {
        this.close();
        return this.load(await scan(this.source, job), job);
      }
      this.signal ??= new ChangeSignal(last.listing.files.map(({ file }) => file));
      const isCurrent = await this.signal.isUnchanged(() => areUnchanged(last.signatures, job));
      return isCurrent ? last.snapshot : this.load(last.listing, job);
    });
  }

  /** Stops watching. The shelf can still be asked. */
  close(): void {
    this.signal?.close();
    this.signal = undefined;
  }

  private async load(listing: ScanResult, job: Job): Promise<SourceSnapshot> {
    const pages = new Map<string, DocsPage>();
    const routeFiles: DocsPage[] = [];
    const skipped = [...listing.skipped];
    const signatures: FileSignature[] = [];
    let bytes = 0;
    for (const entry of listing.files) {
      const reading = bytes < LIMITS.sourceBytes ? this.read(entry) : undefined;
      const result = reading?.result ?? SOURCE_IS_FULL;
      if (reading) signatures.push(reading.signature);
      if (!(result instanceof DocsPage)) skipped.push({ ...entry, reason: result.reason });
      else if (path.posix.basename(entry.path) === ROUTES_FILE) routeFiles.push(result);
      else pages.set(entry.path, result);
      if (result instanceof DocsPage) bytes += result.size;
      await job.pause();
    }
    const current = new Set(signatures);
    for (const [file, { signature }] of this.readings) if (!current.has(signature)) this.readings.delete(file);
    if (this.source.kind === 'guide' && listing.files.length + skipped.length === 0)
      skipped.push(missingGuide(this.source));
    const snapshot = {
      source: this.source,
      pages,
      routeFiles,
      skipped,
      isIgnored: (file: string) => listing.ignores.match(file),
    };
    this.last = { listing, signatures, snapshot };
    return snapshot;
  }

  private read(entry: DocsFile): Reading {
    const earlier = this.readings.get(entry.file);
    if (earlier && isUnchanged(earlier.signature)) return earlier;
    const signature = fileSignature(entry.file);
    const result = readPage(this.source, entry);
    const isSame =
      result instanceof DocsPage && earlier?.result instanceof DocsPage && earlier.result.key === result.key;
    // A read can fail for a passing reason, such as another program's lock, which leaves no trace in the stamp.
    const mayPass = !(result instanceof DocsPage) && result.failure === 'unreadable';
    const reading = {
      signature: mayPass ? { ...signature, isRecent: true } : signature,
      result: isSame ? earlier.result : result,
    };
    this.readings.set(entry.file, reading);
    return reading;
  }
}

async function areUnchanged(signatures: readonly FileSignature[], job: Job): Promise<boolean> {
  for (let at = 0; at < signatures.length; at += CHECKS_BETWEEN_PAUSES) {
    if (!signatures.slice(at, at + CHECKS_BETWEEN_PAUSES).every(isUnchanged)) return false;
    await job.pause();
  }
  return true;
}

function missingGuide({ folder, include: [name = ''] }: DocsSource): Skipped {
  return { path: name, file: path.join(folder, name), reason: 'does not exist, or is excluded' };
}
