import { displayPath, isInside, posixRelative } from '../../files/paths';
import type { Installation } from '../../installation/installation';
import { globMatcher } from '../patterns';

/** Whether the person's `problems.ignore` covers a problem. */
export function isSilenced(code: string, file: string, { settings, places }: Installation): boolean {
  return settings['problems.ignore'].some((rule) => {
    if (rule.code !== undefined && rule.code !== code) return false;
    if (rule.path === undefined) return true;
    const glob = rule.path.replace(/^\.\/|\/$/g, '');
    const inRoots = places.roots
      .filter((root) => isInside(root.path, file))
      .map((root) => posixRelative(root.path, file));
    return [...inRoots, displayPath(file, places)].some(
      (path) => globMatcher(glob)(path) || path.startsWith(`${glob}/`),
    );
  });
}
