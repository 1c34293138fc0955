import path from 'node:path';
import type { Unreadable } from '../files/read-text';
import { Disk, MISSING, type DirectoryListing, type TextFile } from '../loading/disk';
import { once } from '../once';
import type { QuickFix } from '../problem';

/** Absolute paths. */
export interface Move {
  readonly from: string;
  readonly to: string;
  readonly isFolder: boolean;
}

/** A file's new text. Both texts have `\n` line ends and no byte order mark. */
export interface Rewrite {
  /** The absolute path before any move. */
  readonly file: string;
  /** Undefined for a new file. */
  readonly before: string | undefined;
  readonly after: string;
  /** It is saved as UTF-8 without a byte order mark, which it was not. */
  readonly reencode: boolean;
}

/** What fixes come to on disk: the moves in their order, and the new texts. */
export interface Patch {
  readonly rewrites: readonly Rewrite[];
  readonly moves: readonly Move[];
  /** New symbolic links to folders. `at` is absolute, and `to` is relative to the folder that holds the link. */
  readonly links?: readonly { readonly at: string; readonly to: string }[];
}

/** The disk as it would be after a patch, so that a fix can be checked before anything is written. */
export class Draft extends Disk implements Patch {
  constructor(
    readonly saved: Disk,
    readonly rewrites: readonly Rewrite[] = [],
    readonly moves: readonly Move[] = [],
  ) {
    super();
  }

  /** The draft with one more fix, of the file that is at `file` in this one. */
  async withFix(file: string, { edit, reencode = false, moveFrom, moveTo }: QuickFix): Promise<Draft> {
    const read = await this.read(file);
    const text = 'failure' in read ? '' : read.text;
    const { saved, rewrites, moves } =
      edit || reencode ? await this.withText(file, edit ? editedText(text, edit) : text, reencode) : this;
    const move = moveTo === undefined ? [] : [{ from: moveFrom ?? file, to: moveTo, isFolder: moveFrom !== undefined }];
    return new Draft(saved, rewrites, [...moves, ...move]);
  }

  async withText(at: string, after: string, toUtf8 = false): Promise<Draft> {
    const file = this.originOf(at) ?? at;
    const read = await this.saved.read(file);
    const saved = 'failure' in read ? undefined : read;
    const earlier = this.rewriteOf(file);
    // Nothing here writes a legacy encoding, so a file that has one is converted.
    const reencode = earlier?.reencode === true || toUtf8 || (saved !== undefined && saved.encoding !== 'utf-8');
    const others = this.rewrites.filter((each) => each !== earlier);
    return new Draft(this.saved, [...others, { file, before: saved?.text, after, reencode }], this.moves);
  }

  /** Where a saved file is in the draft, if anywhere: the inverse of `movedPath`. */
  originOf(file: string): string | undefined {
    const origin = movedPath(file, this.undoing());
    return movedPath(origin, this.moves) === file ? origin : undefined;
  }

  override async read(file: string, maxBytes?: number): Promise<TextFile | Unreadable> {
    const origin = this.originOf(file);
    if (origin === undefined) return MISSING;
    const read = await this.saved.read(origin, maxBytes);
    const rewrite = this.rewriteOf(origin);
    if (!rewrite) return 'failure' in read ? read : { ...read, file };
    const hadBom = !rewrite.reencode && 'hadBom' in read && read.hadBom;
    return { file, text: rewrite.after, encoding: 'utf-8', hadBom, hadBareReturns: false };
  }

  override list(folder: string): Promise<DirectoryListing> {
    const isTouched =
      this.moves.some(({ from }) => isAtOrBelow(folder, from) || isAtOrBelow(from, folder)) ||
      this.arrivals().some(({ to }) => isAtOrBelow(folder, to) || isAtOrBelow(to, folder));
    return isTouched ? this.listChanged(folder) : this.saved.list(folder);
  }

  private async listChanged(folder: string): Promise<DirectoryListing> {
    const origin = this.originOf(folder);
    const saved = origin === undefined ? { files: [], folders: [] } : await this.saved.list(origin);
    const stays = (name: string): boolean => this.originOf(folder + path.sep + name) !== undefined;
    const [files, folders] = [new Set(saved.files.filter(stays)), new Set(saved.folders.filter(stays))];
    for (const { to, isFolder } of this.arrivals()) {
      if (!to.startsWith(folder + path.sep)) continue;
      const [name = '', ...below] = to.slice(folder.length + 1).split(path.sep);
      (isFolder || below.length > 0 ? folders : files).add(name);
    }
    return { files: [...files].sort(), folders: [...folders].sort() };
  }

  override async existing(...files: readonly string[]): Promise<string[]> {
    const found = await Promise.all(
      files.map(async (file) => {
        const origin = this.originOf(file);
        return origin !== undefined && (this.rewriteOf(origin) ?? (await this.saved.existing(origin))[0]);
      }),
    );
    return files.filter((_, index) => found[index]);
  }

  override async exists(file: string): Promise<boolean> {
    const origin = this.originOf(file);
    return (
      this.arrivals().some(({ to }) => isAtOrBelow(file, to)) || (origin !== undefined && this.saved.exists(origin))
    );
  }

  override realPath(file: string): Promise<string> {
    return this.saved.realPath(file);
  }

  private readonly undoing = once(() => reversed(this.moves));

  private rewriteOf(origin: string): Rewrite | undefined {
    return this.rewrites.find(({ file }) => file === origin);
  }

  /** The last paths of all that is moved or made. */
  private arrivals(): Omit<Move, 'from'>[] {
    const made = this.rewrites.filter(({ before }) => before === undefined);
    return (this.arrived ??= [
      ...this.moves.map(({ to, isFolder }, at) => ({ to: movedPath(to, this.moves.slice(at + 1)), isFolder })),
      ...made.map(({ file }) => ({ to: movedPath(file, this.moves), isFolder: false })),
    ]);
  }
  private arrived?: Omit<Move, 'from'>[];
}

/** Where a file is after the moves. */
export function movedPath(file: string, moves: readonly Move[]): string {
  return moves.reduce((at, { from, to }) => (isAtOrBelow(from, at) ? to + at.slice(from.length) : at), file);
}

/** The moves that undo these. */
export function reversed(moves: readonly Move[]): Move[] {
  return moves.map(({ from, to, isFolder }) => ({ from: to, to: from, isFolder })).reverse();
}

export function editedText(text: string, { from, to, text: inserted }: NonNullable<QuickFix['edit']>): string {
  const lines = text.split(/(?<=\n)/);
  const head = lines.slice(0, from - 1).join('');
  return `${head}${head === '' || head.endsWith('\n') ? '' : '\n'}${inserted}${lines.slice(to - 1).join('')}`;
}

/** Unlike `isInside`, this heeds letter case on every platform: a move may change nothing else. */
export function isAtOrBelow(folder: string, file: string): boolean {
  return file.startsWith(folder) && (file.length === folder.length || file[folder.length] === path.sep);
}
