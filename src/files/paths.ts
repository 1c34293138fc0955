import path from 'node:path';

/** Whether `file` is `folder` or lies below it. Resolve links first where they matter. */
export function isInside(folder: string, file: string): boolean {
  const relative = relativePath(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** A relative path with `/` on every platform. */
export function posixRelative(folder: string, file: string): string {
  return relativePath(folder, file).replaceAll(path.sep, '/');
}

/** `path.relative`, which is slow enough to show in a check of thousands of files, with a short cut for the usual case. */
function relativePath(folder: string, file: string): string {
  const rest = file.startsWith(folder + path.sep) ? file.slice(folder.length + 1) : '';
  const isNormalized = !/(^|[\\/])\.{0,2}([\\/]|$)/.test(rest) && (path.sep === '/' || !rest.includes('/'));
  return isNormalized ? rest : path.relative(folder, file);
}

export interface Root {
  readonly name: string;
  readonly path: string;
}

/** The workspace folder that holds a file. */
export function rootOf(file: string, { roots }: { roots: readonly Root[] }): string | undefined {
  return roots.find((root) => isInside(root.path, file))?.path;
}

/** A path as people write it: relative to the workspace (led by the root's name if there are several) or to `~`. */
export function displayPath(file: string, { roots, home }: { roots: readonly Root[]; home: string }): string {
  const root = roots.find((candidate) => isInside(candidate.path, file));
  if (root) return path.posix.join(roots.length > 1 ? root.name : '', posixRelative(root.path, file));
  return isInside(home, file) ? `~/${posixRelative(home, file)}` : file;
}
