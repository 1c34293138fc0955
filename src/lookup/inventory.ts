import { compareText, type Entry, type Kind } from '../manifest/manifest';

/** The names of one kind from one source. */
export interface InventoryGroup {
  readonly kind: Kind;
  /** Where they come from, unless their kind says it. */
  readonly source?: string;
  readonly names: readonly string[];
  /** How many more there are. */
  readonly more: number;
}

const KINDS: readonly Kind[] = ['script', 'skill', 'prompt', 'agent', 'server', 'tool', 'program'];
const MAX_GROUPS = 12;
const MAX_CHARACTERS = 2400;

/** What there is, by source and in few words, for the model to choose from where no word matched. */
export function inventoryOf(usable: readonly Entry[]): InventoryGroup[] {
  const groups = new Map<string, { kind: Kind; source: string; names: string[] }>();
  for (const entry of usable.filter(isWorthNaming)) {
    const { kind } = entry;
    const source = entry.source.type === 'shell' ? '' : entry.source.name;
    const key = `${kind} ${source}`;
    const group = groups.get(key) ?? { kind, source, names: [] };
    group.names.push(
      (entry.kind === 'script' && entry.command !== entry.body ? entry.command : undefined) ?? entry.name,
    );
    groups.set(key, group);
  }
  const shown = [...groups.values()]
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || compareText(a.source, b.source))
    .slice(0, MAX_GROUPS);
  return shown.map(({ kind, source, names }) => {
    let room = MAX_CHARACTERS / Math.max(2, shown.length);
    const end = names.findIndex((name) => (room -= name.length) < 0);
    const kept = end === -1 ? names : names.slice(0, Math.max(1, end));
    return { kind, source: source || undefined, names: kept, more: names.length - kept.length };
  });
}

/** The model knows its built-in tools, and a server that runs is listed by its tools. */
function isWorthNaming(entry: Entry): boolean {
  return (
    KINDS.includes(entry.kind) &&
    !(entry.kind === 'tool' && entry.isBuiltIn) &&
    !(entry.kind === 'server' && entry.started)
  );
}
