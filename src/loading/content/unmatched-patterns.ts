import path from 'node:path';
import { posixRelative } from '../../files/paths';
import { once } from '../../once';
import { listed, oneLine } from '../../text/markdown';
import { finding, type Finding } from '../findings/finding';
import { appliesTo, isPastLimits, MAX_PATTERN_LENGTH, MAX_WILDCARDS } from '../patterns';
import { workspaceFiles } from '../placement/near-misses';
import type { LoadingContext } from '../rules';

/** Gives the finding for instructions whose patterns match no file, and none where not every file could be seen. */
export function patternJudge(context: LoadingContext): (patterns: readonly string[]) => Promise<Finding | undefined> {
  const { installation, disk } = context;
  const roots = installation.places.roots.map((root) => root.path);
  const relative = (files: readonly string[]): string[] =>
    roots.flatMap((root) => files.filter((file) => file.startsWith(root)).map((file) => posixRelative(root, file)));
  const isCut = (): boolean => disk.gaps.size > 0;
  const nearest = once(() => workspaceFiles(context, /./));
  const all = once(async () => {
    const enters = (name: string): boolean => name !== 'node_modules' && name !== '.git';
    return relative((await Promise.all(roots.map((root) => disk.walk(root, { enters })))).flat());
  });

  const judged = new Map<string, Promise<Finding | undefined>>();
  return (patterns) => {
    const key = patterns.join('\n');
    const verdict = judged.get(key) ?? judge(patterns);
    judged.set(key, verdict);
    return verdict;
  };

  async function judge(written: readonly string[]): Promise<Finding | undefined> {
    const patterns = written.filter((pattern) => !pattern.startsWith('!'));
    if (patterns.some(isPastLimits)) {
      const message = `A pattern has more than ${MAX_PATTERN_LENGTH} characters or ${MAX_WILDCARDS} wildcards, so this check takes it to match nothing.`;
      return finding('unmatched-pattern', { message, fix: 'Split it into simpler patterns.', deliberate: true });
    }
    const tests = patterns.map(appliesTo);
    const matches = (file: string): boolean => tests.some((test) => test(file));
    const isMatched = (file: string): boolean => relative([file]).some(matches);
    // No finding can come of a search that was cut short.
    if (patterns.length === 0 || isCut() || (await nearest()).some(isMatched) || isCut()) return undefined;
    const files = await all();
    if (files.some(matches) || isCut()) return undefined;
    const data = {
      patterns: listed(
        patterns.map((pattern) => oneLine(pattern, 80)),
        3,
      ),
    };
    // A hidden folder is usually one that a tool writes as it works.
    const deliberate = patterns.every((pattern) => /(^|\/)\.[\w-]+\//.test(pattern));
    return finding('unmatched-pattern', { data, fix: otherSuffixes(patterns, files), deliberate });
  }
}

/** The fix for a pattern whose folder exists and holds files with other suffixes. */
function otherSuffixes(patterns: readonly string[], files: readonly string[]): string | undefined {
  const tests = patterns
    .filter((pattern) => /^[\w.]/.test(pattern) && pattern.includes('/'))
    .map((pattern) => appliesTo(pattern.replace(/\*\.[\w{},]+$/, '*')));
  const there = files.filter((file) => tests.some((test) => test(file)));
  const suffixes = [...new Set(there.map((file) => oneLine(path.extname(file), 20)))].filter(Boolean);
  return suffixes.length > 0
    ? `Correct the pattern: the files in that folder end in ${listed(suffixes, 4)}.`
    : undefined;
}
