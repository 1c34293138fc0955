import { movedPath, type Patch } from './draft';

/** What becomes of one file or folder, for a person to review. */
export interface FileChange {
  /** Absolute paths. `from` is undefined for a new file. */
  readonly from: string | undefined;
  readonly to: string;
  /** Both are empty where the text stays. */
  readonly before: string;
  readonly after: string;
  readonly reencode: boolean;
  readonly isFolder: boolean;
}

export function fileChanges({ rewrites, moves }: Patch): FileChange[] {
  const rewritten = rewrites.map(({ file, before, after, reencode }) => {
    const from = before === undefined ? undefined : file;
    return { from, to: movedPath(file, moves), before: before ?? '', after, reencode, isFolder: false };
  });
  const onlyMoved = moves
    .filter(({ from }, at) => !moves.slice(0, at).some(({ to }) => to === from))
    .filter(({ from }) => !rewrites.some(({ file }) => file === from))
    .map(({ from, isFolder }) => ({
      from,
      to: movedPath(from, moves),
      before: '',
      after: '',
      reencode: false,
      isFolder,
    }));
  return [...rewritten, ...onlyMoved].sort((a, b) => (a.to < b.to ? -1 : 1));
}
