import picomatch from 'picomatch';
import type { Delivery } from './customizations';

const MATCH_ALL = ['**', '**/*', '*'];
export const MAX_PATTERN_LENGTH = 500;
/** Each wildcard multiplies the time that a failing match can take. */
export const MAX_WILDCARDS = 8;

export function deliveryFor(patterns: readonly string[]): Delivery {
  return patterns.some((pattern) => MATCH_ALL.includes(pattern)) ? 'always' : 'for-matching-files';
}

/** A test of paths with `/`, in any letter case. A pattern past the limits matches nothing. */
export function globMatcher(pattern: string): (file: string) => boolean {
  if (!pattern || isPastLimits(pattern)) return () => false;
  return picomatch(pattern, { dot: true, nocase: true, nonegate: true, noextglob: true });
}

/** The test of an instructions file's pattern, which matches at any depth. */
export function appliesTo(pattern: string): (file: string) => boolean {
  return globMatcher(pattern.replace(/^(\*\*\/|\.\/)?/, '**/'));
}

export function isPastLimits(pattern: string): boolean {
  return pattern.length > MAX_PATTERN_LENGTH || (pattern.match(/\*+/g)?.length ?? 0) > MAX_WILDCARDS;
}
