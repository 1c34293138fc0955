import { z } from 'zod';
import { isRecord } from '../../is-record';
import { serverKey } from '../entries/server-entries';
import { compareText, entriesOf, type Entry, type Manifest } from '../manifest';

/** What is kept of an entry to compare it later. Paths, needs and findings are not. */
export const snapshotSchema = z.object({
  kind: z.string(),
  name: z.string(),
  source: z.object({ type: z.string(), name: z.string() }),
  state: z.string(),
  description: z.string(),
  tags: z.array(z.string()).optional(),
  inputs: z.unknown().optional(),
});

export type Snapshot = z.output<typeof snapshotSchema>;

const ASPECTS = ['description', 'inputs', 'tags', 'state'] as const;

export interface Change {
  readonly type: 'added' | 'removed' | 'changed';
  readonly kind: string;
  readonly name: string;
  /** A server's key, an extension's id, or a phrase. */
  readonly source: string;
  /** What differs in an entry that changed. */
  readonly aspects: readonly (typeof ASPECTS)[number][];
  /** The entry as plain text for a diff; empty on the side that lacks it. */
  readonly before: string;
  readonly after: string;
}

/** The manifest's entries, and from `earlier` those of servers that have merely not started. */
export function snapshotsOf(manifest: Manifest, earlier: readonly Snapshot[] = []): Snapshot[] {
  const current = manifest.entries.map(snapshotOf);
  const resting = new Set(restingServers(manifest, earlier).map(serverKey));
  const listed = new Set(entriesOf(manifest, 'server').map(({ name }) => serverKey(name)));
  const carried = earlier.filter(({ kind, name, source }) =>
    kind === 'server'
      ? resting.has(serverKey(name)) && !listed.has(serverKey(name))
      : kind === 'tool' && source.type === 'server' && resting.has(serverKey(source.name)),
  );
  return [...current, ...carried].sort((a, b) => compareText(identityOf(a), identityOf(b)));
}

/** The servers whose tools were known earlier, and that are still there but have not started. */
export function restingServers(manifest: Manifest, earlier: readonly Snapshot[]): string[] {
  const servers = entriesOf(manifest, 'server');
  const isListed = (name: string): boolean => servers.some((server) => serverKey(server.name) === serverKey(name));
  const hasStarted = (name: string): boolean =>
    servers.some((server) => server.started && serverKey(server.name) === serverKey(name));
  const earlierServers = earlier.filter(({ kind }) => kind === 'server');
  // A provider's server shows only through its tools, so it counts as there until a provider goes.
  const providersRemain = earlierServers.every(({ name, source }) => source.type !== 'extension' || isListed(name));
  const hadTools = new Set(earlier.flatMap(({ source }) => (source.type === 'server' ? serverKey(source.name) : [])));
  const resting = earlierServers
    .filter(({ name }) => hadTools.has(serverKey(name)) && !hasStarted(name))
    .filter(({ name, source }) => isListed(name) || (source.type === 'editor' && providersRemain));
  return [...new Set(resting.map(({ name }) => name))];
}

/** Rewordings come first: they are what a person is least likely to have done on purpose. */
export function diffSnapshots(before: readonly Snapshot[], after: readonly Snapshot[]): Change[] {
  const unmatched = new Map<string, Snapshot[]>();
  for (const old of before) unmatched.set(identityOf(old), [...(unmatched.get(identityOf(old)) ?? []), old]);
  const take = (now: Snapshot, fits: (old: Snapshot) => boolean): Snapshot | undefined => {
    const namesakes = unmatched.get(identityOf(now)) ?? [];
    const index = namesakes.findIndex(fits);
    return index === -1 ? undefined : namesakes.splice(index, 1)[0];
  };
  // Entries may share a name, so the unchanged ones are paired first.
  const different = after.filter((now) => !take(now, (old) => aspectsOf(old, now).length === 0));
  const changes = [
    ...different.map((now) => change(now, take(now, Boolean), now)),
    ...[...unmatched.values()].flat().map((old) => change(old, old, undefined)),
  ];
  return ['changed', 'added', 'removed'].flatMap((wanted) => changes.filter(({ type }) => type === wanted));
}

function snapshotOf(entry: Entry): Snapshot {
  const { kind, name, source, state, description } = entry;
  const snapshot = { kind, name, source: { type: source.type, name: source.id ?? source.name }, state, description };
  if (entry.kind !== 'tool') return snapshot;
  return { ...snapshot, tags: entry.tags.toSorted(), inputs: withSortedKeys(entry.inputSchema) };
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isRecord(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}

function identityOf({ kind, name, source }: Snapshot): string {
  return JSON.stringify([kind, source.type, source.name, name]);
}

function aspectsOf(before: Snapshot, after: Snapshot): Change['aspects'] {
  return ASPECTS.filter((aspect) => JSON.stringify(before[aspect]) !== JSON.stringify(after[aspect]));
}

function change({ kind, name, source }: Snapshot, before?: Snapshot, after?: Snapshot): Change {
  return {
    type: before ? (after ? 'changed' : 'removed') : 'added',
    kind,
    name,
    source: source.name,
    aspects: before && after ? aspectsOf(before, after) : [],
    before: before ? textOf(before) : '',
    after: after ? textOf(after) : '',
  };
}

function textOf({ state, description, tags = [], inputs }: Snapshot): string {
  return [
    `State: ${state}`,
    tags.length > 0 && `Tags: ${tags.join(', ')}`,
    description && `Description:\n${description}`,
    inputs !== undefined && `Inputs:\n${JSON.stringify(inputs, undefined, 2)}`,
  ]
    .flatMap((part) => (part ? `${part}\n` : []))
    .join('');
}
