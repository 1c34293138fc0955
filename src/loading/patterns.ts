import picomatch from 'picomatch';
import type { Delivery } from './customizations';

const MATCH_ALL = ['**', '**/*', '*'];
const MAX_PATTERN_LENGTH = 500;
/** Each wildcard multiplies the time that a failing match can take. */
const MAX_WILDCARDS = 8;

export function deliveryFor(patterns: readonly string[]): Delivery {
  return patterns.some((pattern) => MATCH_ALL.includes(pattern)) ? 'always' : 'for-matching-files';
}

/** A test of paths with `/`, in any letter case. A pattern past the limits matches nothing. */
export function globMatcher(pattern: string): (file: string) => boolean {
  const wildcards = pattern.match(/\*+/g)?.length ?? 0;
  if (!pattern || pattern.length > MAX_PATTERN_LENGTH || wildcards > MAX_WILDCARDS) return () => false;
  return picomatch(pattern, { dot: true, nocase: true, nonegate: true, noextglob: true });
}
