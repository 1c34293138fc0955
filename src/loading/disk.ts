import type { Dirent, Stats } from 'node:fs';
import { lstat, readdir, readlink, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { parseJsonc } from '../files/jsonc';
import { isInside } from '../files/paths';
import {
  decodeText,
  MEGABYTE,
  readBytes,
  tooLarge,
  unreadable,
  type DecodedText,
  type Unreadable,
} from '../files/read-text';
import { counted, oneLine } from '../text/markdown';

export interface TextFile extends DecodedText {
  /** The absolute path. */
  readonly file: string;
  /** Its lines end with a carriage return alone. */
  readonly hadBareReturns: boolean;
}

export interface DirectoryListing {
  readonly files: readonly string[];
  readonly folders: readonly string[];
}

export interface WalkOptions {
  /** How many levels of folders below the first the agent enters. Without it, the walk's own limit is a gap. */
  readonly depth?: number;
  readonly maxFolders?: number;
  readonly enters?: (name: string, parent: DirectoryListing) => boolean;
  /** The names of the files to give. */
  readonly keeps?: RegExp;
}

export const MISSING: Unreadable = { failure: 'missing', reason: 'does not exist' };

const MAX_FILE_BYTES = MEGABYTE;
const MAX_DEPTH = 20;
const MAX_FOLDERS = 5000;
const MAX_OPEN_FILES = 32;

/** The disk as one check sees it: each folder is listed and each file is read once, and nothing throws. */
export class Disk {
  /** The folders that could not be listed or walked to their end, each with a phrase that completes “The folder …”. */
  readonly gaps = new Map<string, string>();
  /** The folders that exist and could not be listed. */
  readonly unlisted = new Set<string>();
  private readonly listings = new Map<string, Promise<DirectoryListing>>();
  private readonly texts = new Map<string, Promise<TextFile | Unreadable>>();
  private readonly stats = new Map<string, Promise<Stats | undefined>>();
  private readonly realPaths = new Map<string, Promise<string>>();
  private readonly hiddenFolders = new Map<string, Promise<boolean>>();
  private readonly withOpenFile = pLimit(MAX_OPEN_FILES);

  /** `unsaved` holds texts, by absolute path, that stand in for what is on disk. */
  constructor(private readonly unsaved?: ReadonlyMap<string, string>) {}

  list(folder: string): Promise<DirectoryListing> {
    const listing = this.listings.get(folder) ?? this.entries(folder).then((entries) => sortEntries(folder, entries));
    this.listings.set(folder, listing);
    return listing;
  }

  read(file: string, maxBytes = MAX_FILE_BYTES): Promise<TextFile | Unreadable> {
    const key = `${maxBytes} ${file}`;
    const text =
      this.texts.get(key) ??
      this.mayExist(file).then((may) =>
        may ? this.withOpenFile(() => readTextFile(file, this.unsaved?.get(file), maxBytes)) : MISSING,
      );
    this.texts.set(key, text);
    return text;
  }

  /** As much of a JSON file as can be read. */
  async json(file: string): Promise<unknown> {
    const read = await this.read(file);
    return 'failure' in read ? undefined : parseJsonc(read.text).value;
  }

  /** The files in a folder and below it, nearest first. */
  async walk(root: string, { depth, maxFolders = MAX_FOLDERS, enters, keeps }: WalkOptions = {}): Promise<string[]> {
    const found: string[] = [];
    let walked = 0;
    let level = [root];
    for (let below = 0; below <= (depth ?? MAX_DEPTH) && level.length > 0; below += 1) {
      const listed = await Promise.all(level.map(async (folder) => ({ folder, listing: await this.list(folder) })));
      for (const { folder, listing } of listed) {
        for (const name of listing.files) if (keeps?.test(name) ?? true) found.push(folder + path.sep + name);
      }
      walked += level.length;
      if (below === depth) return found;
      const next = listed.flatMap(({ folder, listing }) =>
        listing.folders.filter((name) => enters?.(name, listing) ?? true).map((name) => folder + path.sep + name),
      );
      level = next.slice(0, Math.max(0, maxFolders - walked));
      if (level.length < next.length) {
        this.gaps.set(root, `holds more than ${counted(maxFolders, 'folder')}, and only the nearest are searched`);
      }
    }
    if (level.length > 0) this.gaps.set(root, `is searched only ${MAX_DEPTH} folders deep`);
    return found;
  }

  /** The files of a walk whose names match. */
  find(folder: string, name: RegExp, walk: WalkOptions = { depth: 0 }): Promise<string[]> {
    return this.walk(folder, { ...walk, keeps: name });
  }

  /** The files that have this one's name in any letter case. */
  async inAnyCase(file: string): Promise<string[]> {
    const siblings = await this.walk(path.dirname(file), { depth: 0 });
    return siblings.filter((sibling) => sibling.toLowerCase() === file.toLowerCase());
  }

  /** Those of the files that exist. */
  async existing(...files: readonly string[]): Promise<string[]> {
    const stats = await Promise.all(files.map((file) => this.stat(file)));
    return files.filter((_, index) => stats[index]?.isFile());
  }

  async isLink(file: string): Promise<boolean> {
    return (await lstat(file).catch(() => undefined))?.isSymbolicLink() ?? false;
  }

  async exists(file: string): Promise<boolean> {
    return (await this.stat(file)) !== undefined;
  }

  async isExecutable(file: string): Promise<boolean> {
    return (((await this.stat(file))?.mode ?? 0) & 0o111) !== 0;
  }

  /** The path with every symbolic link resolved, or the path itself where it leads nowhere. */
  realPath(file: string): Promise<string> {
    const real = this.realPaths.get(file) ?? realpath(file).catch(() => file);
    this.realPaths.set(file, real);
    return real;
  }

  private stat(file: string): Promise<Stats | undefined> {
    const stats = this.stats.get(file) ?? this.mayExist(file).then((may) => (may ? statIfThere(file) : undefined));
    this.stats.set(file, stats);
    return stats;
  }

  /** Most places that agents search lie in a hidden folder that is not there, and one look at that answers for all. */
  private mayExist(file: string): Promise<boolean> {
    const hidden = /^.*[\\/]\.\w[^\\/]*(?=[\\/])/.exec(file)?.[0];
    if (hidden === undefined) return Promise.resolve(true);
    const isThere =
      this.hiddenFolders.get(hidden) ??
      stat(hidden).then(
        () => true,
        (error: unknown) => unreadable(error).failure !== 'missing',
      );
    this.hiddenFolders.set(hidden, isThere);
    return isThere;
  }

  private async entries(folder: string): Promise<Dirent[]> {
    if (!(await this.mayExist(folder + path.sep))) return [];
    return readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
      const { failure, reason } = unreadable(error);
      if (failure === 'missing') return [];
      this.gaps.set(folder, reason);
      this.unlisted.add(folder);
      return [];
    });
  }
}

function statIfThere(file: string): Promise<Stats | undefined> {
  return stat(file).catch(() => undefined);
}

async function sortEntries(folder: string, entries: readonly Dirent[]): Promise<DirectoryListing> {
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const links = entries.filter((entry) => entry.isSymbolicLink());
  await Promise.all(
    links.map(async ({ name }) => {
      const link = path.join(folder, name);
      const target = await statIfThere(link);
      // A link that leads nowhere counts as a file, so that reading it says what is wrong.
      if (!target?.isDirectory()) files.push(name);
      else if (!(await leadsUp(link))) folders.push(name);
    }),
  );
  return { files: files.sort(), folders: folders.sort() };
}

function leadsUp(link: string): Promise<boolean> {
  return Promise.all([realpath(link), realpath(path.dirname(link))]).then(
    ([target, parent]) => isInside(target, parent),
    () => true,
  );
}

async function readTextFile(
  file: string,
  unsaved: string | undefined,
  maxBytes: number,
): Promise<TextFile | Unreadable> {
  const bytes = await readBytes(file, maxBytes);
  if ('failure' in bytes) {
    const target = bytes.failure === 'missing' && (await readlink(file).catch(() => undefined));
    return target
      ? { ...bytes, reason: `is a symbolic link that leads nowhere: ${oneLine(target, 200)} is missing` }
      : bytes;
  }
  const saved = decodeText(bytes);
  if ('failure' in saved) return saved;
  if (unsaved && unsaved.length > maxBytes) return tooLarge(maxBytes);
  // Saving keeps the encoding, so unsaved text is judged in that of the file.
  const text = unsaved?.replace(/\r\n?/g, '\n') ?? saved.text;
  return { ...saved, file, text, hadBareReturns: bytes.includes('\r') && !bytes.includes('\n') };
}
