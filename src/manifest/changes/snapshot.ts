import * as z from 'zod';
import { isRecord } from '../../is-record';
import { serverKey } from '../entries/server-entries';
import { compareText, entriesOf, type Manifest } from '../manifest';

/** What is kept of an entry to compare it later. It holds no secret, and nothing that is made from one. */
export const snapshotSchema = z.object({
  kind: z.string(),
  name: z.string(),
  source: z.object({ type: z.string(), name: z.string() }),
  state: z.string(),
  description: z.string(),
  tags: z.array(z.string()).optional(),
  inputs: z.unknown().optional(),
  /** As people write it. Format 1 has none of the fields from here on. */
  path: z.string().optional(),
  /** The ids of the agents that load it. */
  loadsIn: z.array(z.string()).optional(),
  /** What it tells the agent, masked: each field, text, script or rule under its label. */
  parts: z.array(z.tuple([z.string(), z.string()])).optional(),
});

export type Snapshot = z.output<typeof snapshotSchema>;

export type Part = NonNullable<Snapshot['parts']>[number];

export function snapshotKey({ kind, name, source }: Snapshot): string {
  return JSON.stringify([kind, source.type, source.name, name]);
}

/** The current snapshots, and from `earlier` those of servers that have merely not started. */
export function withResting<Current extends Snapshot>(
  current: readonly Current[],
  manifest: Manifest,
  earlier: readonly Snapshot[],
): (Current | Snapshot)[] {
  const resting = new Set(restingServers(manifest, earlier).map(serverKey));
  const listed = new Set(entriesOf(manifest, 'server').map(({ name }) => serverKey(name)));
  const carried = earlier.filter(({ kind, name, source }) =>
    kind === 'server'
      ? resting.has(serverKey(name)) && !listed.has(serverKey(name))
      : kind === 'tool' && source.type === 'server' && resting.has(serverKey(source.name)),
  );
  return [...current, ...carried].sort((a, b) => compareText(snapshotKey(a), snapshotKey(b)));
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

export function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isRecord(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}
