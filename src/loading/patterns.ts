import path from 'node:path';
import picomatch from 'picomatch';
import { isInside, posixRelative } from '../files/paths';
import type { Places } from '../installation/installation';
import { HARNESS_IDS, type CheckedFile, type Customizations, type Delivery, type AgentId } from './customizations';

const MATCH_ALL = ['**', '**/*', '*'];
/** Copilot adds these when it reads a file in or below their folder. */
const PER_FOLDER = /[\\/](AGENTS|CLAUDE|GEMINI)\.md$/;
const MAX_PATTERN_LENGTH = 500;
/** Matching takes time that grows with the power of this. */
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

export interface Applying {
  readonly instructions: CheckedFile;
  /** The pattern that matches; undefined where the instructions are sent with every request. */
  readonly pattern?: string;
  readonly harnesses: readonly AgentId[];
}

/** The instructions that apply while the agent works on `file`, an absolute path that need not exist. */
export function instructionsFor({ files }: Customizations, file: string, { roots }: Places): Applying[] {
  const root = roots.find((candidate) => isInside(candidate.path, file));
  const relative = root ? posixRelative(root.path, file) : file.replaceAll('\\', '/').replace(/^\//, '');
  return files.flatMap((instructions): Applying[] => {
    if (instructions.kind !== 'instructions') return [];
    const folder = path.dirname(instructions.file);
    if (instructions.loads.copilot === false && PER_FOLDER.test(instructions.file) && isInside(folder, file)) {
      const isBelowRoot = root !== undefined && folder !== root.path && isInside(root.path, folder);
      if (isBelowRoot)
        return [{ instructions, pattern: `${posixRelative(root.path, folder)}/**`, harnesses: ['copilot'] }];
    }
    // A pattern matches at any depth, as if it began with `**/`.
    const pattern = instructions.patterns.find((glob) => globMatcher(glob.replace(/^(\*\*\/)?/, '**/'))(relative));
    const harnesses = HARNESS_IDS.filter((id) => {
      const delivery = instructions.delivery[id];
      return delivery === 'always' || (delivery === 'for-matching-files' && pattern !== undefined);
    });
    return harnesses.length > 0 ? [{ instructions, pattern, harnesses }] : [];
  });
}
