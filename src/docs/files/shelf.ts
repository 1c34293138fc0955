import path from 'node:path';
import { MEGABYTE, type Unreadable } from '../../files/read-text';
import { Queue, type Job } from '../job';
import { LIMITS } from '../limits';
import type { DocsSource } from '../sources';
import { ChangeSignal } from './change-signal';
import { Page, readPage } from './page';
import { scan, type Entry, type Listing, type Skipped } from './scan';
import { ROUTES_FILE } from './scope';
import { isUnchanged, stampOf, type Stamp } from './stamp';

/** A source's files at one moment. It is the same object for as long as nothing changes. */
export interface Contents {
  readonly source: DocsSource;
  /** By path, shallow ones first. */
  readonly pages: ReadonlyMap<string, Page>;
  readonly routeFiles: readonly Page[];
  readonly skipped: readonly Skipped[];
  /** Whether a `.gitignore` in the source names this path. */
  readonly isIgnored: (path: string) => boolean;
}

interface Reading {
  readonly stamp: Stamp;
  readonly result: Page | Unreadable;
}

const SOURCE_IS_FULL: Unreadable = {
  failure: 'too-large',
  reason: `is past the limit of ${LIMITS.sourceBytes / MEGABYTE} MB for one source`,
};
const CHECKS_BETWEEN_PAUSES = 500;

/** Holds the pages of one source, and checks them against the disk whenever it is asked. */
export class Shelf {
  private readonly queue = new Queue();
  private readonly readings = new Map<string, Reading>();
  private last?: { readonly listing: Listing; readonly stamps: readonly Stamp[]; readonly contents: Contents };
  private signal?: ChangeSignal;

  constructor(readonly source: DocsSource) {}

  contents(job: Job): Promise<Contents> {
    return this.queue.run(async () => {
      const { last } = this;
      if (!last || !(await areUnchanged(last.listing.stamps, job))) {
        this.close();
        return this.load(await scan(this.source, job), job);
      }
      this.signal ??= new ChangeSignal(last.listing.files.map(({ file }) => file));
      const isCurrent = await this.signal.isUnchanged(() => areUnchanged(last.stamps, job));
      return isCurrent ? last.contents : this.load(last.listing, job);
    });
  }

  /** Stops watching. The shelf can still be asked. */
  close(): void {
    this.signal?.close();
    this.signal = undefined;
  }

  private async load(listing: Listing, job: Job): Promise<Contents> {
    const pages = new Map<string, Page>();
    const routeFiles: Page[] = [];
    const skipped = [...listing.skipped];
    const stamps: Stamp[] = [];
    let bytes = 0;
    for (const entry of listing.files) {
      const reading = bytes < LIMITS.sourceBytes ? this.read(entry) : undefined;
      const result = reading?.result ?? SOURCE_IS_FULL;
      if (reading) stamps.push(reading.stamp);
      if (!(result instanceof Page)) skipped.push({ ...entry, reason: result.reason });
      else if (path.posix.basename(entry.path) === ROUTES_FILE) routeFiles.push(result);
      else pages.set(entry.path, result);
      if (result instanceof Page) bytes += result.size;
      await job.pause();
    }
    const current = new Set(stamps);
    for (const [file, { stamp }] of this.readings) if (!current.has(stamp)) this.readings.delete(file);
    if (this.source.kind === 'guide' && listing.files.length + skipped.length === 0)
      skipped.push(missingGuide(this.source));
    const contents = {
      source: this.source,
      pages,
      routeFiles,
      skipped,
      isIgnored: (file: string) => listing.ignores.match(file),
    };
    this.last = { listing, stamps, contents };
    return contents;
  }

  private read(entry: Entry): Reading {
    const earlier = this.readings.get(entry.file);
    if (earlier && isUnchanged(earlier.stamp)) return earlier;
    const stamp = stampOf(entry.file);
    const result = readPage(this.source, entry);
    const isSame = result instanceof Page && earlier?.result instanceof Page && earlier.result.key === result.key;
    // A read can fail for a passing reason, such as another program's lock, which leaves no trace in the stamp.
    const mayPass = !(result instanceof Page) && result.failure === 'unreadable';
    const reading = { stamp: mayPass ? { ...stamp, isRecent: true } : stamp, result: isSame ? earlier.result : result };
    this.readings.set(entry.file, reading);
    return reading;
  }
}

async function areUnchanged(stamps: readonly Stamp[], job: Job): Promise<boolean> {
  for (let at = 0; at < stamps.length; at += CHECKS_BETWEEN_PAUSES) {
    if (!stamps.slice(at, at + CHECKS_BETWEEN_PAUSES).every(isUnchanged)) return false;
    await job.pause();
  }
  return true;
}

function missingGuide({ folder, include: [name = ''] }: DocsSource): Skipped {
  return { path: name, file: path.join(folder, name), reason: 'does not exist, or is excluded' };
}
