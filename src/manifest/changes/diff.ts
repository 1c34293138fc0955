import { snapshotKey, type Snapshot } from './snapshot';

export interface Change {
  readonly type: 'added' | 'removed' | 'changed';
  readonly kind: string;
  readonly name: string;
  /** A server's key, an extension's or agent's id, or a phrase. */
  readonly source: string;
  readonly path?: string;
  /** What differs in an entry that changed: `description`, `inputs`, `tags`, `state`, `path`, `loading`, or a part. */
  readonly aspects: readonly string[];
  /** The ids of the agents that no longer load an entry that changed. */
  readonly lostIn: readonly string[];
  /** The entry as plain text for a diff; empty on the side that lacks it. */
  readonly before: string;
  readonly after: string;
}

/** One entry then and now. At least one side is there. */
export interface Pair<Now extends Snapshot = Snapshot> {
  readonly before?: Snapshot;
  readonly after?: Now;
}

/** The entries that are not as they were. Several may share a name, so the unchanged ones are paired first. */
export function differingPairs<Now extends Snapshot>(before: readonly Snapshot[], after: readonly Now[]): Pair<Now>[] {
  const unmatched = new Map<string, Snapshot[]>();
  for (const old of before) unmatched.set(snapshotKey(old), [...(unmatched.get(snapshotKey(old)) ?? []), old]);
  const take = (now: Snapshot, fits: (old: Snapshot) => boolean): Snapshot | undefined => {
    const namesakes = unmatched.get(snapshotKey(now)) ?? [];
    const index = namesakes.findIndex(fits);
    return index === -1 ? undefined : namesakes.splice(index, 1)[0];
  };
  const pairs = after
    .filter((now) => !take(now, (old) => aspectsOf(old, now).length === 0))
    .map((now) => ({ before: take(now, ({ path }) => path !== undefined && path === now.path), after: now }))
    .map((pair) => ({ ...pair, before: pair.before ?? take(pair.after, Boolean) }));
  return [...pairs, ...[...unmatched.values()].flat().map((old) => ({ before: old }))];
}

/** What changed comes first: it is what a person is least likely to have done on purpose. */
export function changesOf(pairs: readonly Pair[]): Change[] {
  const changes = pairs.flatMap(({ before, after }): Change[] => {
    const entry = after ?? before;
    const aspects = before && after ? aspectsOf(before, after) : [];
    if (!entry || (before && after && aspects.length === 0)) return [];
    // A field that only one side's format has is no difference.
    const shown = (side: Snapshot | undefined, other = side): string =>
      side && other
        ? textOf({
            ...side,
            path: other.path && side.path,
            loadsIn: other.loadsIn && side.loadsIn,
            parts: other.parts && side.parts,
          })
        : '';
    return [
      {
        type: before ? (after ? 'changed' : 'removed') : 'added',
        kind: entry.kind,
        name: entry.name,
        source: entry.source.name,
        path: entry.path,
        aspects,
        lostIn: before?.loadsIn?.filter((id) => after?.loadsIn?.includes(id) === false) ?? [],
        before: shown(before, after),
        after: shown(after, before),
      },
    ];
  });
  return ['changed', 'added', 'removed'].flatMap((wanted) => changes.filter(({ type }) => type === wanted));
}

function aspectsOf(before: Snapshot, after: Snapshot): string[] {
  const differs = (key: keyof Snapshot): boolean => JSON.stringify(before[key]) !== JSON.stringify(after[key]);
  const differsIfKept = (key: keyof Snapshot): boolean => Boolean(before[key] && after[key]) && differs(key);
  const [old, now] = [new Map(before.parts), new Map(after.parts)];
  const labels = differsIfKept('parts') ? [...new Set([...now.keys(), ...old.keys()])] : [];
  return [
    ...(['description', 'inputs', 'tags'] as const).filter(differs),
    ...labels.filter((label) => old.get(label) !== now.get(label)),
    ...(differsIfKept('path') ? ['path'] : []),
    ...(differs('state') ? ['state'] : differsIfKept('loadsIn') ? ['loading'] : []),
  ];
}

function textOf({ state, path, loadsIn, description, tags = [], inputs, parts = [] }: Snapshot): string {
  return [
    `State: ${state}`,
    path && `Path: ${path}`,
    loadsIn && `Loads in: ${loadsIn.join(', ') || 'no agent'}`,
    tags.length > 0 && `Tags: ${tags.join(', ')}`,
    description && `Description:\n${description}`,
    inputs !== undefined && `Inputs:\n${JSON.stringify(inputs, undefined, 2)}`,
    ...parts.map(([label, text]) => `${label}:${text.includes('\n') || label === 'text' ? '\n' : ' '}${text}`),
  ]
    .flatMap((part) => (part ? `${part}\n` : []))
    .join('');
}
