import { lstatSync, statfsSync, watch, type FSWatcher } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';

/** Below this many files, looking at each is as quick. */
const MIN_FILES = 500;
/** Watches are a resource that the editor needs too. */
const MAX_FOLDERS = 500;
/** ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. A network or shared folder can change with no event. */
const LOCAL_FILE_SYSTEMS = new Set([0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630]);

/**
 * Tells that none of many files has changed, without looking at each. Only Linux can promise that, because it queues
 * the event before the write returns. Anywhere else, and on any doubt, the answer is always that some may have.
 */
export class FileWatch {
  private readonly watchers: FSWatcher[] = [];
  private events = 0;
  private eventsWhenVerified?: number;

  constructor(files: readonly string[]) {
    const folders = new Set(files.map((file) => path.dirname(file)));
    if (process.platform !== 'linux' || files.length < MIN_FILES || folders.size > MAX_FOLDERS) return;
    try {
      if (![...folders].every(isLocal) || !files.every(hasOneName)) return;
      for (const folder of folders) {
        const watcher = watch(folder, { persistent: false }, () => (this.events += 1));
        this.watchers.push(watcher.on('error', this.close));
      }
    } catch {
      this.close();
    }
  }

  /** Whether the files are unchanged. `verify` looks at each, and is spared when nothing has happened since it last did. */
  async isUnchanged(verify: () => boolean): Promise<boolean> {
    if (this.watchers.length === 0) return verify();
    // Two turns of the event loop hold one whole poll, which delivers every event that was queued before this call.
    await setImmediate();
    await setImmediate();
    const { events } = this;
    if (events !== this.eventsWhenVerified && !verify()) return false;
    this.eventsWhenVerified = events;
    return true;
  }

  readonly close = (): void => {
    for (const watcher of this.watchers.splice(0)) watcher.close();
    this.events += 1;
  };
}

function isLocal(folder: string): boolean {
  return LOCAL_FILE_SYSTEMS.has(statfsSync(folder).type);
}

/** A link's content can change in another folder. */
function hasOneName(file: string): boolean {
  const stats = lstatSync(file);
  return stats.isFile() && stats.nlink === 1;
}
