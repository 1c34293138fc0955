import { titlesOf } from '../agents/roster';
import type { LastRun } from '../logs/last-runs';
import type { Problem } from '../problem';
import { hashEntries } from './hash';
import { type Entry, type Manifest } from './manifest';

/** A server whose last start failed is off, and it and a hook that failed have a finding that says how. */
export function withRunFailures(manifest: Manifest, runs: readonly LastRun[]): Manifest {
  const failed = runs.filter(({ failure }) => failure && !failure.isOutdated);
  if (failed.length === 0) return manifest;
  const entries = manifest.entries.map((entry): Entry => {
    // A server whose tools are there is running, whatever an older log says.
    if (entry.kind === 'server' && entry.started) return entry;
    const findings = runsOf(entry, failed).map((run) => runProblem(entry, run));
    const [first] = findings;
    if (!first) return entry;
    const worksElsewhere = runsOf(entry, runs).some(({ failure }) => !failure);
    const turnsOff = entry.kind === 'server' && entry.state === 'on' && !worksElsewhere;
    const withFindings = { ...entry, findings: [...findings, ...entry.findings] };
    return turnsOff ? { ...withFindings, state: 'off', reason: first.message, fix: first.fix } : withFindings;
  });
  return { ...manifest, entries, hash: hashEntries(entries) };
}

export function runsOf({ kind, file, name }: Entry, runs: readonly LastRun[]): LastRun[] {
  return kind === 'server' || kind === 'hook' ? runs.filter(({ of }) => of.file === file && of.name === name) : [];
}

function runProblem({ kind, line = 1 }: Entry, run: LastRun): Problem {
  const isServer = kind === 'server';
  return {
    code: isServer ? 'server-failed' : 'hook-failed',
    severity: 'warning',
    line,
    message: runSentence(run),
    fix: `Mend what its error output names. Its next ${isServer ? 'start' : 'run'} that succeeds clears this.`,
    harnesses: [run.agent],
  };
}

/** What happened and when, as plain text. */
export function runSentence({ agent, hook, at, failure }: LastRun): string {
  const subject = hook === undefined ? 'It' : `Its hook ${hook}`;
  const when = `in ${titlesOf([agent])} at ${at.slice(0, 16).replace('T', ' ')} UTC`;
  if (!failure) return `${subject} last ${hook === undefined ? 'started' : 'ran'} without an error ${when}.`;
  const { exitCode, times, lines } = failure;
  const how = [exitCode !== undefined && `with exit code ${exitCode}`, times > 1 && `${times} times in a row`];
  const said = lines[0] === undefined ? '' : ` Its output: “${lines[0].replace(/[“”]/g, '"')}”`;
  return `${[`${subject} failed ${when}`, ...how].filter(Boolean).join(', ')}.${said}`;
}
