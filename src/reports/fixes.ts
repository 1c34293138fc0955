import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from 'diff';
import type { Call } from '../call/call';
import { displayPath } from '../files/paths';
import { fileChanges, type FileChange } from '../fixes/file-changes';
import { planFixes, type Leftover, type PlannedFix } from '../fixes/plan';
import { trialOf } from '../fixes/trial';
import { writePatch } from '../fixes/write-patch';
import type { Places } from '../installation/installation';
import { maskerFor } from '../loading/masked-text';
import { inertInLog } from '../text/ci-log';
import { counted, oneLine } from '../text/markdown';

export interface Fixes {
  /** False for a dry run. */
  readonly written: boolean;
  readonly fixed: readonly Pick<PlannedFix, 'kind' | 'name' | 'path' | 'steps'>[];
  /** In unified form, with whatever could be a secret masked. */
  readonly diff: string;
  readonly leftovers: readonly Leftover[];
}

export interface FixOptions {
  readonly dryRun?: boolean;
  /** Also fix the person's own files, which no repository can restore. */
  readonly includeUser?: boolean;
}

/** Applies every quick fix that makes nothing worse, for the agents in play. */
export async function fixAll(call: Call, { dryRun, includeUser }: FixOptions): Promise<Fixes> {
  const { fixes, patch, leftovers } = await planFixes(
    trialOf(call),
    ({ scope }) => includeUser === true || scope !== 'user',
  );
  if (!dryRun) await writePatch(patch);
  return {
    written: !dryRun,
    fixed: fixes.map(({ kind, name, path, steps }) => ({ kind, name, path, steps })),
    diff: fileChanges(patch)
      .map((change) => diffOf(change, call.installation.places))
      .join(''),
    leftovers: leftovers.map((each) =>
      each.isFixable && each.scope === 'user' && !each.withheld
        ? { ...each, withheld: 'It lies outside the workspace: add --include-user.' }
        : each,
    ),
  };
}

export function printFixes({ written, fixed, diff, leftovers }: Fixes): string {
  const done = fixed.flatMap(({ kind, name, path, steps }) => [
    oneLine(`- ${path}${kind === 'server' ? `, server ${name}` : ''}`),
    ...steps.map((step) => `  ${oneLine(`- ${step}`)}`),
  ]);
  const left = leftovers.flatMap(({ kind, name, path, line, severity, message, code, fix, withheld }) => [
    oneLine(`- ${path}:${line}: ${severity}: ${kind === 'server' ? `Server ${name}: ` : ''}${message} [${code}]`),
    `  Fix: ${oneLine(fix)}`,
    ...(withheld ? [`  Not done for you: ${oneLine(withheld)}`] : []),
  ]);
  const count = fixed.length === 0 ? 'nothing.' : `${counted(fixed.length, 'item')}:`;
  const report = [
    `${written ? 'Fixed' : 'Would fix'} ${count}`,
    ...done,
    '',
    left.length === 0 ? 'Nothing needs a hand.' : 'Needs a hand:',
    ...left,
  ];
  return [...(written || !diff ? [] : diff.split('\n')), ...report].map(inertInLog).join('\n');
}

function diffOf({ from, to, before, after, reencode }: FileChange, places: Places): string {
  const [old, now] = [from ?? to, to].map((file) => oneLine(displayPath(file, places)));
  const header = [
    `diff --git a/${old} b/${now}`,
    ...(from === undefined ? ['new file mode 100644'] : from === to ? [] : [`rename from ${old}`, `rename to ${now}`]),
  ];
  const patch = structuredPatch(from ? `a/${old}` : '/dev/null', `b/${now}`, before, after, '', '', { context: 1 });
  const mask = maskerFor(to, before);
  const masked = patch.hunks.map((hunk) => ({
    ...hunk,
    lines: hunk.lines.map((line) => line.charAt(0) + mask(line.slice(1))),
  }));
  const hunks = before === after ? '' : formatPatch({ ...patch, hunks: masked }, FILE_HEADERS_ONLY);
  return `${header.join('\n')}\n${hunks}${reencode ? `Saved as UTF-8 without a byte order mark.\n` : ''}`;
}
