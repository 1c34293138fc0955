import type { Dirent, Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { parseJsonc } from '../files/jsonc';
import { isInside } from '../files/paths';
import { decodeText, MEGABYTE, readBytes, tooLarge, type DecodedText, type Unreadable } from '../files/read-text';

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
  /** How many levels of folders below the first to enter. */
  readonly depth?: number;
  readonly maxFolders?: number;
  readonly enters?: (name: string, parent: DirectoryListing) => boolean;
}

const EMPTY: DirectoryListing = { files: [], folders: [] };
const MAX_FILE_BYTES = MEGABYTE;
const MAX_DEPTH = 20;
const MAX_FOLDERS = 5000;
const MAX_OPEN_FILES = 32;

/** The disk as one check sees it: each folder is listed and each file is read once, and nothing throws. */
export class Disk {
  private readonly listings = new Map<string, Promise<DirectoryListing>>();
  private readonly texts = new Map<string, Promise<TextFile | Unreadable>>();
  private readonly lanes: Promise<unknown>[] = [];

  /** `bases` are folders, such as the home, below which many places are tried and few exist. */
  constructor(
    private readonly bases: readonly string[] = [],
    private readonly unsaved: ReadonlyMap<string, string> = new Map(),
  ) {}

  list(folder: string): Promise<DirectoryListing> {
    const listing =
      this.listings.get(folder) ?? this.mayExist(folder).then((may) => (may ? listFolder(folder) : EMPTY));
    this.listings.set(folder, listing);
    return listing;
  }

  read(file: string): Promise<TextFile | Unreadable> {
    const known = this.texts.get(file);
    if (known) return known;
    const lane = this.texts.size % MAX_OPEN_FILES;
    const text = Promise.resolve(this.lanes[lane]).then(() => readTextFile(file, this.unsaved.get(file)));
    this.lanes[lane] = text;
    this.texts.set(file, text);
    return text;
  }

  /** As much of a JSON file as can be read. */
  async json(file: string): Promise<unknown> {
    if (!(await this.mayExist(file))) return undefined;
    const read = await this.read(file);
    return 'failure' in read ? undefined : parseJsonc(read.text).value;
  }

  /** The files in a folder and below it, nearest first. */
  async walk(
    root: string,
    { depth = MAX_DEPTH, maxFolders = MAX_FOLDERS, enters }: WalkOptions = {},
  ): Promise<string[]> {
    const found: string[][] = [];
    let level = [root];
    for (let below = 0; below <= depth && level.length > 0; below += 1) {
      const listed = await Promise.all(level.map(async (folder) => ({ folder, listing: await this.list(folder) })));
      for (const { folder, listing } of listed) found.push(listing.files.map((name) => folder + path.sep + name));
      level = listed
        .flatMap(({ folder, listing }) =>
          listing.folders.filter((name) => enters?.(name, listing) ?? true).map((name) => folder + path.sep + name),
        )
        .slice(0, Math.max(0, maxFolders - found.length));
    }
    return found.flat();
  }

  /** The files of a walk whose names match. */
  async find(folder: string, name: RegExp, walk: WalkOptions = { depth: 0 }): Promise<string[]> {
    return (await this.walk(folder, walk)).filter((file) => name.test(path.basename(file)));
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

  async exists(file: string): Promise<boolean> {
    return (await this.stat(file)) !== undefined;
  }

  private async stat(file: string): Promise<Stats | undefined> {
    return (await this.mayExist(file)) ? stat(file).catch(() => undefined) : undefined;
  }

  /** One listing of a base answers for every hidden folder that it lacks. */
  private async mayExist(file: string): Promise<boolean> {
    const base = this.bases.find((each) => file.startsWith(`${each}${path.sep}.`));
    if (base === undefined) return true;
    const [first = ''] = file
      .slice(base.length + 1)
      .toLowerCase()
      .split(path.sep, 1);
    const { files, folders } = await this.list(base);
    return [folders, files].some((names) => names.some((name) => name[0] === '.' && name.toLowerCase() === first));
  }
}

async function listFolder(folder: string): Promise<DirectoryListing> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((): Dirent[] => []);
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const links = entries.filter((entry) => entry.isSymbolicLink());
  await Promise.all(
    links.map(async ({ name }) => {
      const link = path.join(folder, name);
      const target = await stat(link).catch(() => undefined);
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

async function readTextFile(file: string, unsaved: string | undefined): Promise<TextFile | Unreadable> {
  const bytes = await readBytes(file, MAX_FILE_BYTES);
  if ('failure' in bytes) return bytes;
  const saved = decodeText(bytes);
  if ('failure' in saved) return saved;
  if (unsaved && unsaved.length > MAX_FILE_BYTES) return tooLarge(MAX_FILE_BYTES);
  // Saving keeps the encoding, so unsaved text is judged in that of the file.
  const text = unsaved?.replace(/\r\n?/g, '\n') ?? saved.text;
  return { ...saved, file, text, hadBareReturns: bytes.includes('\r') && !bytes.includes('\n') };
}
