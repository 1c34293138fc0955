import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { MEGABYTE, readText } from '../files/read-text';
import type { LocatedProblem } from '../problem';

/** What the readers of one workspace share. */
export interface Reading {
  /** Notes a path whose change makes the result stale. */
  readonly dependOn: (path: string) => void;
  readonly problems: LocatedProblem[];
  readonly platform: NodeJS.Platform;
}

/** One folder of a project. A file that cannot be read becomes a problem, and counts as absent. */
export class ProjectFiles {
  private readonly texts = new Map<string, Promise<string | undefined>>();
  private readonly listings = new Map<string, Promise<Dirent[]>>();

  private constructor(
    readonly folder: string,
    private readonly names: readonly string[],
    readonly reading: Reading,
    /** The project that this one lies in, whose lock file may serve for both. */
    readonly parent?: ProjectFiles,
  ) {}

  static async open(folder: string, reading: Reading, parent?: ProjectFiles): Promise<ProjectFiles> {
    reading.dependOn(folder);
    return new ProjectFiles(folder, await readdir(folder).catch(() => []), reading, parent);
  }

  below(name: string): Promise<ProjectFiles> {
    return ProjectFiles.open(this.pathOf(name), this.reading, this);
  }

  has(name: string | RegExp): boolean {
    return this.names.some((each) => (typeof name === 'string' ? each === name : name.test(each)));
  }

  pathOf(name: string): string {
    return path.join(this.folder, name);
  }

  /** `name` may lead through folders. */
  text(name: string): Promise<string | undefined> {
    const text = this.texts.get(name) ?? this.read(name);
    this.texts.set(name, text);
    return text;
  }

  /** The text of a file that may as well be no text, which is then no problem. */
  async textIfAny(name: string): Promise<string | undefined> {
    this.reading.dependOn(this.pathOf(name));
    const read = await readText(this.pathOf(name), MEGABYTE);
    return 'text' in read ? read.text : undefined;
  }

  /** What a folder of the project holds. Empty if it is not there. */
  entriesOf(folder: string): Promise<Dirent[]> {
    this.reading.dependOn(this.pathOf(folder));
    const entries = this.listings.get(folder) ?? readdir(this.pathOf(folder), { withFileTypes: true }).catch(() => []);
    this.listings.set(folder, entries);
    return entries;
  }

  /** A folder and those up to `depth` levels below it, with `/`. Hidden folders and installed packages are left out. */
  async foldersBelow(folder: string, depth: number): Promise<string[]> {
    if (depth === 0) return [folder];
    const children = (await this.entriesOf(folder))
      .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name))
      .map(({ name }) => this.foldersBelow(path.posix.join(folder, name), depth - 1));
    return [folder, ...(await Promise.all(children)).flat()];
  }

  report(name: string, line: number, message: string, fix = 'Correct it at this line.'): void {
    this.reading.problems.push({
      file: this.pathOf(name),
      line,
      code: 'unreadable-scripts',
      severity: 'warning',
      message,
      fix,
    });
  }

  private async read(name: string): Promise<string | undefined> {
    // The folder's own signature covers a file that is not in it.
    if (!this.has(name.split('/', 1).join())) return undefined;
    this.reading.dependOn(this.pathOf(name));
    const read = await readText(this.pathOf(name), MEGABYTE);
    if ('text' in read) return read.text;
    if (read.failure !== 'missing') {
      this.report(
        name,
        1,
        `The file ${read.reason}, so its commands are not known.`,
        'Replace it with a readable text file.',
      );
    }
    return undefined;
  }
}
