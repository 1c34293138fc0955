import { statSync } from 'node:fs';

/** What a file or folder looked like just before it was read, for telling later whether it has changed. */
export interface FileSignature {
  readonly path: string;
  /** Undefined if it was missing. */
  readonly stats?: { readonly ctimeMs: number; readonly mtimeMs: number; readonly size: number; readonly ino: number };
  /** The file had changed so recently that a second change could bear the same time, so it counts as changed. */
  readonly isRecent: boolean;
}

const FINE_CLOCK_MS = 50;
/** Some file systems count in steps of up to two seconds. */
const COARSE_CLOCK_MS = 2100;

export function fileSignature(path: string): FileSignature {
  const now = Date.now();
  const stats = statsOf(path);
  if (!stats) return { path, isRecent: false };
  const { ctimeMs, mtimeMs, size, ino } = stats;
  const isNear = (time: number): boolean =>
    Math.abs(now - time) < (time % 1000 === 0 ? COARSE_CLOCK_MS : FINE_CLOCK_MS);
  return { path, stats: { ctimeMs, mtimeMs, size, ino }, isRecent: isNear(ctimeMs) || isNear(mtimeMs) };
}

export function isUnchanged({ path, stats: then, isRecent }: FileSignature): boolean {
  if (isRecent) return false;
  const now = statsOf(path);
  if (!now || !then) return now === then;
  return now.ctimeMs === then.ctimeMs && now.mtimeMs === then.mtimeMs && now.size === then.size && now.ino === then.ino;
}

function statsOf(path: string): FileSignature['stats'] {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
