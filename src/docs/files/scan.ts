import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { isInside } from '../../files/paths';
import { readText, unreadable } from '../../files/read-text';
import { isPagePath } from '../formats/to-markdown';
import type { Job } from '../job';
import { LIMITS } from '../limits';
import type { DocsSource } from '../sources/source';
import { GitIgnores } from './git-ignores';
import { Scope } from './scope';
import { fileSignature, type FileSignature } from '../../files/signature';

export interface DocsFile {
  /** Relative to the source's folder, with `/`. */
  readonly path: string;
  readonly file: string;
}

export interface Skipped extends DocsFile {
  /** Why it is not searched, as a predicate: "is binary, not text". */
  readonly reason: string;
}

export interface ScanResult {
  /** The source's pages, shallow ones first. */
  readonly files: DocsFile[];
  readonly skipped: Skipped[];
  /** The listing holds for as long as none of these changes. */
  readonly signatures: FileSignature[];
  readonly ignores: GitIgnores;
  /** The source's folder with symbolic links resolved. */
  realRoot: string;
  /** The paths of files among the docs that are in a format that is not read. */
  readonly otherFormats: string[];
  /** The paths of a workspace's pages that lie outside its docs. */
  readonly strayPages: string[];
  /** A workspace's `package.json` files, and its folders that are named like Python environments. */
  readonly packageFiles: string[];
  readonly environments: string[];
  hasPlugAndPlay: boolean;
}

interface Visit extends DocsFile {
  /** The file's path with symbolic links resolved. */
  readonly real: string;
}

const MAX_GITIGNORE_BYTES = 256 * 1024;
const OTHER_FORMAT =
  /(?<!requirements[\w-]*|robots|CMakeLists)\.(?:txt|html?|pdf|docx?|odt|rtf|ipynb|org|tex|textile|rdoc|pod|[qr]md|dita)$/i;
const PYTHON_ENVIRONMENT = /^\.?(?:(?:v|virtual|py)?env|conda)(?:[-_.\d].*)?$/i;

/** Finds the files of a source. */
export function scan(source: DocsSource, job: Job): Promise<ScanResult> {
  return new Scan(source).run(job);
}

class Scan {
  private readonly listing: ScanResult = {
    files: [],
    skipped: [],
    signatures: [],
    ignores: new GitIgnores(),
    realRoot: '',
    otherFormats: [],
    strayPages: [],
    packageFiles: [],
    environments: [],
    hasPlugAndPlay: false,
  };
  private readonly scope: Scope;
  private readonly folders: Visit[] = [];
  /** Followed last, so that a page is listed under its own name where it has one. */
  private readonly links: Visit[] = [];
  private readonly seen = new Set<string>();

  constructor(private readonly source: DocsSource) {
    this.scope = new Scope(source);
  }

  async run(job: Job): Promise<ScanResult> {
    const root = { path: '', file: this.source.folder };
    try {
      this.listing.realRoot = realpathSync.native(root.file);
      this.folders.push({ ...root, real: this.listing.realRoot });
    } catch (error) {
      this.listing.signatures.push(fileSignature(root.file));
      // Most of the folders that may hold an agent's docs are not there.
      const { failure, reason } = unreadable(error);
      if (failure !== 'missing' || this.source.kind !== 'agent') this.skip(root, reason);
    }
    for (let folders = 0, links = 0; this.isWithinLimits(folders);) {
      await job.pause();
      const [folder, link] = [this.folders[folders], this.links[links]];
      if (folder) {
        folders += 1;
        await this.enter(folder);
      } else if (link) {
        links += 1;
        this.follow(link);
      } else break;
    }
    return this.listing;
  }

  private isWithinLimits(folders: number): boolean {
    const root = { path: '', file: this.source.folder };
    if (this.listing.files.splice(LIMITS.sourcePages).length > 0) {
      this.skip(root, `has more than the limit of ${LIMITS.sourcePages} pages, so the deepest are left out`);
    } else if (folders >= LIMITS.sourceFolders && folders < this.folders.length) {
      this.skip(root, `has more than the limit of ${LIMITS.sourceFolders} folders, so the deepest are left out`);
    } else return true;
    return false;
  }

  private async enter(folder: Visit): Promise<void> {
    this.listing.signatures.push(fileSignature(folder.file));
    const entries = this.entriesOf(folder);
    const prefix = folder.path && `${folder.path}/`;
    if (entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
      const file = path.join(folder.file, '.gitignore');
      this.listing.signatures.push(fileSignature(file));
      const read = await readText(file, MAX_GITIGNORE_BYTES);
      if ('text' in read) this.listing.ignores.add(prefix, read.text);
    }
    for (const entry of entries) {
      const relative = prefix + entry.name;
      const isFolder = entry.isDirectory();
      const isLink = entry.isSymbolicLink();
      const isWanted = isFolder
        ? this.scope.mayHoldDocs(relative)
        : this.scope.hasFile(relative) || (isLink && this.scope.covers(relative) && this.scope.mayHoldDocs(relative));
      if (!isWanted || isFolder) this.noteOther(entry, { path: relative, file: path.join(folder.file, entry.name) });
      if (!isWanted || this.isIgnored(isFolder ? `${relative}/` : relative)) continue;
      const [file, real] = [path.join(folder.file, entry.name), path.join(folder.real, entry.name)];
      if (isLink) this.links.push({ path: relative, file, real });
      else this.add({ path: relative, file, real }, isFolder);
    }
  }

  /** Notes what is no page of the source, but tells of its libraries or of docs that are passed over. */
  private noteOther(entry: Dirent, { path: relative, file }: DocsFile): void {
    const { listing, scope } = this;
    if (entry.isFile() && OTHER_FORMAT.test(relative) && scope.isAmongDocs(relative) && !this.isIgnored(relative)) {
      listing.otherFormats.push(relative);
    }
    if (this.source.kind !== 'workspace') return;
    if (!entry.isFile() && PYTHON_ENVIRONMENT.test(entry.name)) listing.environments.push(file);
    else if (entry.name === 'package.json') listing.packageFiles.push(file);
    else if (entry.name === '.pnp.cjs') listing.hasPlugAndPlay = true;
    else if (
      isPagePath(relative) &&
      !relative.startsWith('.') &&
      !scope.isExcluded(relative) &&
      !this.isIgnored(relative)
    ) {
      listing.strayPages.push(relative);
    }
  }

  /** Only the workspace obeys `.gitignore`: a folder that a person named is wanted even if it is generated. */
  private isIgnored(relative: string): boolean {
    return this.source.kind === 'workspace' && this.listing.ignores.match(relative);
  }

  private entriesOf(folder: Visit): Dirent[] {
    try {
      return readdirSync(folder.file, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      if (folder.path === '' || this.scope.covers(folder.path)) this.skip(folder, unreadable(error).reason);
      return [];
    }
  }

  private add(visit: Visit, isFolder: boolean): void {
    // A workspace is walked beyond its docs, so a link from the docs may lead to a folder that was seen as no docs.
    const key = isFolder ? `${String(this.scope.covers(visit.path))} ${visit.real}` : visit.real;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    if (!isFolder) this.listing.files.push({ path: visit.path, file: visit.file });
    else if (visit.path.split('/').length <= LIMITS.folderDepth) this.folders.push(visit);
    else this.skip(visit, `is nested deeper than the limit of ${LIMITS.folderDepth} folders`);
  }

  private follow(link: Visit): void {
    this.listing.signatures.push(fileSignature(link.file));
    try {
      const real = realpathSync.native(link.file);
      const isFolder = statSync(real).isDirectory();
      if (!isFolder && !this.scope.hasFile(link.path)) return;
      // The guide's own path was checked when its setting was read.
      if (!isInside(this.listing.realRoot, real) && this.source.kind !== 'guide')
        this.skip(link, 'is a link that leaves its source');
      else if (isFolder && isInside(real, link.real)) this.skip(link, 'is a link that loops');
      else if (!isFolder && !this.mayShow(real)) this.skip(link, 'is a link to a file that is not a page');
      else this.add({ ...link, real }, isFolder);
    } catch (error) {
      const loops = (error as NodeJS.ErrnoException).code === 'ELOOP';
      this.skip(link, loops ? 'is a link that loops' : `is a link to something that ${unreadable(error).reason}`);
    }
  }

  /** A link named `notes.md` must not show `.env`. */
  private mayShow(real: string): boolean {
    return this.source.kind === 'guide' || isPagePath(real);
  }

  private skip({ path: relative, file }: DocsFile, reason: string): void {
    this.listing.skipped.push({ path: relative || '.', file, reason });
  }
}
