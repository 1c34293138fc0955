import path from 'node:path';
import * as z from 'zod';
import { version } from '../../package.json';
import { commandButton, type Action, type Page } from '../action';
import { AGENTS } from '../agents';
import { titlesOf } from '../agents/roster';
import type { Call } from '../call/call';
import { findProgram } from '../installation/find-program';
import type { Installation } from '../installation/installation';
import { agentIds } from '../loading/by-agent';
import { baselineFile, readBaseline, writeBaseline, type Baseline } from '../manifest/changes/baseline';
import { changesOf, differingPairs, type Change } from '../manifest/changes/diff';
import { withoutUpdate } from '../manifest/changes/other-release';
import { restingServers, withResting } from '../manifest/changes/snapshot';
import { takeSnapshots, type Taken } from '../manifest/changes/take-snapshots';
import type { Manifest } from '../manifest/manifest';
import { InputError } from '../problem';
import { shellLine } from '../shell/quote';
import { changedLines } from '../text/changed-lines';
import { bullets, code, counted, fenced, joinBlocks, listed, plain } from '../text/markdown';
import { MODEL } from '../text/reader';
import type { Report } from '../tools/tool';

export interface Changes {
  readonly baseline: Baseline['status'];
  readonly markedAt?: string;
  /** Why there is nothing to compare with, and what to do. */
  readonly message?: string;
  readonly changes: readonly Change[];
  /** Servers whose tools could not be compared, because they have not started. */
  readonly notStarted: readonly string[];
  /** What else is not compared, and what to do about that. */
  readonly caveat?: string;
}

export interface Marked {
  readonly markedAt: string;
  readonly entries: number;
  /** Where a damaged baseline is kept. */
  readonly keptDamaged?: string;
}

const MAX_DETAILED = 20;
const MAX_NAMES = 40;
const noInput = z.object({});

const FIRST_FORMAT =
  'The baseline is from a release that kept no text of files, servers, hooks or approval rules. Marking again adds those.';
const OTHER_RELEASE = 'The baseline is from another release, so a file is compared only if it was touched since.';

function markCommand(installation: Installation): string {
  const { app, places } = installation;
  if (app.surface === 'editor') return '“Mark changes as seen”';
  // The plugin starts the server by its path, and puts nothing on the PATH.
  const program = findProgram('self-knowledge', installation)
    ? ['self-knowledge']
    : ['node', path.join(places.product, 'dist', 'cli.js')];
  return shellLine([...program, 'mark-seen'], app);
}

export const changesReport: Report<typeof noInput, Changes> = {
  input: noInput,

  async run(_input, call) {
    const baseline = await readBaseline(baselineFile(call.installation));
    if (baseline.status !== 'marked') {
      const unmarked = `Nothing has been marked as seen here yet. Running ${markCommand(call.installation)} starts from now.`;
      const message = baseline.status === 'missing' ? unmarked : baseline.message;
      return { baseline: baseline.status, message, changes: [], notStarted: [] };
    }
    const { status, format, markedAt, entries, agents } = baseline;
    const { manifest, taken } = await presentState(call, agents);
    const pairs = differingPairs(entries, withResting(taken, manifest, entries));
    const isOwn = baseline.version === version;
    return {
      baseline: status,
      markedAt,
      changes: changesOf(isOwn ? pairs : await withoutUpdate(pairs, taken, call.installation, baseline)),
      notStarted: restingServers(manifest, entries),
      caveat: isOwn ? undefined : format === 1 ? FIRST_FORMAT : OTHER_RELEASE,
    };
  },

  render({ markedAt = '', message, changes, notStarted, caveat }, reader = MODEL) {
    if (message) return `There is nothing to compare with. ${plain(message)}`;
    const who = reader.say('the person', 'you');
    const since = `since ${who} marked this installation as seen (${markedAt.slice(0, 16).replace('T', ' ')} UTC)`;
    const nameOf = (change: Change): string => {
      const place = change.path ?? sourceOf(change);
      return `${change.kind} ${reader.link(code(change.name), compareSides(change))}${place === change.name ? '' : ` (${plain(place, 80)})`}`;
    };
    const named = (type: Change['type'], label: string): string | false => {
      const names = changes.filter((change) => change.type === type).map(nameOf);
      return names.length > 0 && `${label}: ${listed(names, MAX_NAMES)}`;
    };
    // A new extension brings dozens of tools, whose names say enough.
    const detailed = changes.filter(
      ({ type, kind }) => type === 'changed' || (kind !== 'tool' && kind !== 'extension'),
    );
    return joinBlocks(
      `${changes.length === 0 ? 'Nothing has changed' : counted(changes.length, 'change')} ${since}.`,
      bullets([
        named('changed', 'Changed'),
        named('added', 'Added'),
        named('removed', 'Removed'),
        notStarted.length > 0 && `Not started, so not compared: ${listed(notStarted.map(code), MAX_NAMES)}`,
        caveat,
      ]),
      ...detailed.slice(0, MAX_DETAILED).map((change) => {
        const diff = fenced(changedLines(change.before, change.after), 'diff');
        return `${code(change.name)}: ${plain(changeSummary(change))}. Quoted before (-) and after (+):\n\n${diff}`;
      }),
    );
  },

  buttons: ({ baseline, changes, caveat }) =>
    baseline === 'missing' || changes.length > 0 || caveat ? [commandButton('markSeen')] : [],
};

/** Makes the installation as it is now the baseline, for every agent. Throws an error that says why it could not. */
export async function markSeen(call: Call): Promise<Marked> {
  const file = baselineFile(call.installation);
  const [markedAt, agents] = [new Date().toISOString(), agentIds(AGENTS)];
  const [old, { manifest, taken }] = await Promise.all([readBaseline(file), presentState(call, agents)]);
  if (old.status === 'newer' || old.status === 'unreadable') throw new InputError(old.message);
  const entries = withResting(taken, manifest, old.status === 'marked' ? old.entries : []);
  const keptDamaged = old.status === 'damaged' ? `${file}.damaged-${Date.now()}` : undefined;
  await writeBaseline(file, { markedAt, version, agents, entries }, keptDamaged);
  return { markedAt, entries: entries.length, keptDamaged };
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

/** What happened to an entry, as a phrase: "applyTo and text changed", "skill added". */
export function changeSummary({ type, kind, aspects, lostIn }: Change): string {
  const changed = aspects.filter((aspect) => lostIn.length === 0 || (aspect !== 'loading' && aspect !== 'state'));
  return [
    ...(lostIn.length > 0 ? [`no longer loads in ${titlesOf(lostIn)}`] : []),
    ...(type === 'changed' ? [] : [`${kind} ${type}`]),
    ...(changed.length > 0 ? [`${new Intl.ListFormat('en-GB').format(changed)} changed`] : []),
  ].join('; ');
}

export function sourceOf({ kind, source }: Change): string {
  return kind === 'approval rules' ? titlesOf([source]) : source;
}

/** Opens a change in the diff editor. */
export function compareSides({ kind, name, source, path }: Change): Action {
  const side = (which: 'before' | 'after'): Page => ({
    title: `${name} ${which}`,
    report: 'change',
    input: { kind, name, source, path, side: which },
  });
  return { compare: [side('before'), side('after')], title: `${name} (seen ↔ now)` };
}

/** The same whoever asks and whichever agents are in play, neither of which changes the installation. */
async function presentState(asked: Call, ids: readonly string[]): Promise<{ manifest: Manifest; taken: Taken[] }> {
  const call = asked.forAgents(agentIds(AGENTS).filter((id) => ids.includes(id)));
  const [manifest, customizations] = await Promise.all([call.configuredManifest(), call.customizations()]);
  const { installation, roster } = call;
  return { manifest, taken: await takeSnapshots({ installation, agents: roster.inPlay, customizations, manifest }) };
}
