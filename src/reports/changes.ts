import { z } from 'zod';
import type { Call } from '../call/call';
import { baselineFile, readBaseline, writeBaseline, type Baseline } from '../manifest/changes/baseline';
import { diffSnapshots, restingServers, snapshotsOf, type Change } from '../manifest/changes/diff';
import { InputError } from '../problem';
import { bullets, code, counted, fenced, joinBlocks, listed, plain } from '../text/markdown';
import type { Report } from '../tools/tool';

export interface Changes {
  readonly baseline: Baseline['status'];
  readonly markedAt?: string;
  /** Why there is nothing to compare with, and what to do. */
  readonly message?: string;
  readonly changes: readonly Change[];
  /** Servers whose tools could not be compared, because they have not started. */
  readonly notStarted: readonly string[];
}

export interface Marked {
  readonly markedAt: string;
  readonly entries: number;
  /** Where a damaged baseline was moved. */
  readonly keptDamaged?: string;
}

const MAX_DETAILED = 20;
const MAX_NAMES = 40;
const MAX_DIFF_LINES = 12;
const MAX_LINE_LENGTH = 1000;
const noInput = z.object({});

export const changesReport: Report<typeof noInput, Changes> = {
  input: noInput,

  async run(_input, call) {
    const baseline = await readBaseline(baselineFile(call.installation));
    if (baseline.status !== 'marked') {
      const how = call.installation.app.surface === 'editor' ? '“Mark changes as seen”' : 'self-knowledge mark-seen';
      const unmarked = `Nothing has been marked as seen here yet. The person can run ${how} to start from now.`;
      const message = baseline.status === 'missing' ? unmarked : baseline.message;
      return { baseline: baseline.status, message, changes: [], notStarted: [] };
    }
    // The person marked the baseline, so it is compared with what the person sees.
    const manifest = await call.asPerson().configuredManifest();
    const { status, markedAt, entries } = baseline;
    const changes = diffSnapshots(entries, snapshotsOf(manifest, entries));
    return { baseline: status, markedAt, changes, notStarted: restingServers(manifest, entries) };
  },

  render({ markedAt = '', message, changes, notStarted }) {
    if (message) return `There is nothing to compare with. ${plain(message)}`;
    const since = `since the person marked this installation as seen (${markedAt.slice(0, 16).replace('T', ' ')} UTC)`;
    const named = (type: Change['type'], label: string): string | false => {
      const names = changes.filter((change) => change.type === type).map(nameOf);
      return names.length > 0 && `${label}: ${listed(names, MAX_NAMES)}`;
    };
    return joinBlocks(
      `${changes.length === 0 ? 'Nothing has changed' : counted(changes.length, 'change')} ${since}.`,
      bullets([
        named('changed', 'Changed'),
        named('added', 'Added'),
        named('removed', 'Removed'),
        notStarted.length > 0 && `Not started, so not compared: ${listed(notStarted.map(code), MAX_NAMES)}`,
      ]),
      ...changes
        .filter(({ type }) => type === 'changed')
        .slice(0, MAX_DETAILED)
        .map(renderChange),
    );
  },
};

/** Makes the installation as it is now the baseline. Throws an `InputError` that says why it could not. */
export async function markSeen(call: Call): Promise<Marked> {
  const file = baselineFile(call.installation);
  const [old, manifest] = await Promise.all([readBaseline(file), call.asPerson().configuredManifest()]);
  if (old.status === 'newer' || old.status === 'unreadable') throw new InputError(old.message);
  const entries = snapshotsOf(manifest, old.status === 'marked' ? old.entries : []);
  const keptDamaged = old.status === 'damaged' ? `${file}.damaged-${Date.now()}` : undefined;
  return { markedAt: await writeBaseline(file, entries, keptDamaged), entries: entries.length, keptDamaged };
}

export const markSeenReport: Report<typeof noInput, Marked> = {
  input: noInput,
  run: (_input, call) => markSeen(call),
  render: ({ entries, keptDamaged }) =>
    joinBlocks(
      `Marked ${counted(entries, 'entry', 'entries')} as seen.`,
      keptDamaged && `The damaged baseline is kept as ${code(keptDamaged)}.`,
    ),
};

function nameOf({ kind, name, source }: Change): string {
  return `${kind} ${code(name)}${source === name ? '' : ` (${plain(source, 60)})`}`;
}

function renderChange(change: Change): string {
  const [before, after] = [change.before.split('\n'), change.after.split('\n')];
  // Only the stretch between the first and the last line that differ is worth the model's tokens.
  const shared = (a: string[], b: string[]): number => {
    const index = a.findIndex((line, at) => line !== b[at]);
    return index === -1 ? a.length : index;
  };
  const start = shared(before, after);
  const end = shared(before.slice(start).reverse(), after.slice(start).reverse());
  const side = (lines: string[], other: string[], sign: string): string[] => {
    const stretch = lines.slice(start, lines.length - end);
    const elsewhere = new Set(stretch.length > MAX_DIFF_LINES ? other : []);
    const own = stretch.filter((line) => !elsewhere.has(line));
    const shown = own.slice(0, MAX_DIFF_LINES).map((line) => `${sign} ${line.slice(0, MAX_LINE_LENGTH)}`);
    return own.length > shown.length ? [...shown, `${sign} …`] : shown;
  };
  const diff = fenced([...side(before, after, '-'), ...side(after, before, '+')].join('\n'), 'diff');
  return `The ${change.aspects.join(' and ')} of ${code(change.name)}, quoted before (-) and after (+):\n\n${diff}`;
}
