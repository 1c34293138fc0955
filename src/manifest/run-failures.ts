import { AGENTS } from '../agents';
import { titlesOf } from '../agents/roster';
import type { LastRun } from '../logs/last-runs';
import type { Problem } from '../problem';
import type { Entry, Manifest, Obstacle } from './manifest';

const CODES = { server: 'server-failed', hook: 'hook-failed' };

/** A server whose last start failed is off, with its tools. It and a hook that failed have a finding that says how. */
export function withRunFailures(manifest: Manifest, runs: readonly LastRun[]): Manifest {
  if (!runs.some(isFailure)) return manifest;
  const crashed = new Map<string, Obstacle>();
  const judged = manifest.entries.map((entry): Entry => {
    const own = entry.kind === 'server' || entry.kind === 'hook' ? runsOf(entry, runs) : [];
    const failures = own.filter(isFailure).map((run) => runProblem(entry, run));
    const [first] = failures;
    if (!first) return entry;
    const withFindings = { ...entry, findings: [...failures, ...entry.findings] };
    if (entry.kind !== 'server' || worksElsewhere(entry.started, own)) return withFindings;
    const obstacle = { reason: first.message, fix: first.fix };
    crashed.set(entry.name, obstacle);
    return entry.state === 'off' ? withFindings : { ...withFindings, state: 'off', ...obstacle };
  });
  // The editor goes on listing the tools that a server had when it last worked.
  const entries = judged.map((entry): Entry => {
    const obstacle = entry.source.type === 'server' ? crashed.get(entry.source.name) : undefined;
    if (!obstacle || entry.state === 'off') return entry;
    return { ...entry, state: 'off', reason: `Its server does not run. ${obstacle.reason}`, fix: obstacle.fix };
  });
  return { ...manifest, entries };
}

export function runsOf({ file, name }: Pick<Entry, 'file' | 'name'>, runs: readonly LastRun[]): LastRun[] {
  return runs.filter(({ of }) => of.file === file && of.name === name);
}

/** The findings of an entry that tell of a failed run. */
export function runFindings({ findings }: Pick<Entry, 'findings'>): Problem[] {
  return findings.filter(({ code }) => Object.values(CODES).includes(code));
}

/** A failure from before its file was last saved may be mended. */
export function isFailure({ failure }: LastRun): boolean {
  return failure !== undefined && !failure.isOutdated;
}

/** A server's tools in the editor's registry show that it works, unless the editor's own log says otherwise. */
function worksElsewhere(hasTools: boolean | null, runs: readonly LastRun[]): boolean {
  const isEditors = ({ agent }: LastRun): boolean =>
    AGENTS.some(({ id, isEditorNative }) => id === agent && isEditorNative);
  return runs.some(({ failure }) => !failure) || (hasTools === true && !runs.some(isEditors));
}

function runProblem({ kind, line = 1 }: Entry, run: LastRun): Problem {
  const [said] = run.failure?.lines ?? [];
  return {
    code: kind === 'server' ? CODES.server : CODES.hook,
    severity: 'warning',
    line,
    message: `${runSentence(run)}${said === undefined ? '' : ` Its output: “${said.replace(/[“”]/g, '"')}”`}`,
    fix: runFix(run),
    harnesses: [run.agent],
  };
}

/** What happened and when, as plain text. */
export function runSentence({ agent, hook, at, failure }: LastRun): string {
  const subject = hook === undefined ? 'It' : `Its hook ${hook}`;
  const when = `in ${titlesOf([agent])} at ${at.slice(0, 16).replace('T', ' ')} UTC`;
  if (!failure) return `${subject} last ${hook === undefined ? 'started' : 'ran'} without an error ${when}.`;
  const { exitCode, times } = failure;
  const how = [exitCode !== undefined && `with exit code ${exitCode}`, times > 1 && `${times} times in a row`];
  return `${[`${subject} failed ${when}`, ...how].filter(Boolean).join(', ')}.`;
}

export function runFix({ hook, failure }: LastRun): string {
  const isSilent = failure?.lines.length === 0;
  const mend = isSilent ? 'It printed no error: run its command by hand to see why' : 'Mend what its output names';
  return hook === undefined ? `${mend}, then start it again.` : `${mend}. Its next run that succeeds clears this.`;
}
