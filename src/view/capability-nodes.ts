import { showCapability } from '../action';
import { VOCABULARY } from '../capabilities/vocabulary';
import { compareText, KINDS, type Entry, type Manifest, type Source } from '../manifest/manifest';
import { keyOfSource } from '../profile/now';
import { counted } from '../text/markdown';
import { KIND_ICONS, SOURCE_ICONS } from './icons';
import { inPages, type TreeNode } from './node';

const SOURCE_ORDER = Object.keys(SOURCE_ICONS);

/** What there is, by where it comes from, and then what nothing provides. */
export function capabilityNodes({ entries, gaps }: Manifest): TreeNode[] {
  const groups = new Map<string, { source: Source; members: Entry[] }>();
  // An extension shows through what it contributes.
  for (const entry of entries.filter(({ kind, source }) => kind !== 'extension' || source.type !== 'extension')) {
    const key = keyOfSource(entry.source);
    if (!groups.get(key)?.members.push(entry)) groups.set(key, { source: entry.source, members: [entry] });
  }
  const rank = ({ type }: Source): number => SOURCE_ORDER.indexOf(type);
  const bySource = [...groups]
    .sort(([, a], [, b]) => rank(a.source) - rank(b.source) || a.source.name.localeCompare(b.source.name))
    .map(([key, { source, members }]) => ({
      key,
      label: source.name,
      description: summary(members),
      icon: SOURCE_ICONS[source.type],
      children: () => inPages(members.toSorted(byKindAndName).map(entryNode)),
    }));
  const missing = {
    label: 'No dedicated tool',
    description: counted(gaps.length, 'capability', 'capabilities'),
    icon: 'circle-large-outline',
    children: () => gaps.map(gapNode),
  };
  return gaps.length > 0 ? [...bySource, missing] : bySource;
}

export function entryNode(entry: Entry): TreeNode {
  const { kind, name, description, reason, fix, file, line = 1 } = entry;
  const isWaiting = entry.kind === 'server' && entry.started === false;
  return {
    key: `${kind}:${name}`,
    label: name,
    description: reason ? `off: ${reason}` : isWaiting ? 'not started' : description,
    tooltip: [`${name} (${kind})`, reason && `Off: ${reason} ${fix}`, description].filter(Boolean).join('\n\n'),
    icon: reason ? 'circle-slash' : KIND_ICONS[kind],
    action: showCapability(entry),
    source: file === undefined ? undefined : { file, line },
  };
}

function gapNode(gap: Manifest['gaps'][number]): TreeNode {
  const need = VOCABULARY[gap].does;
  return { label: gap, description: need, action: { show: { title: gap, report: 'need', input: { need } } } };
}

function summary(members: readonly Entry[]): string {
  const off = members.filter(({ state }) => state === 'off').length;
  const counts = KINDS.flatMap((kind) => {
    const count = members.filter((entry) => entry.kind === kind).length;
    return count > 0 ? counted(count, kind === 'instructions' ? 'instructions file' : kind) : [];
  });
  return counts.join(', ') + (off > 0 ? ` (${off} off)` : '');
}

function byKindAndName(a: Entry, b: Entry): number {
  return KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || compareText(a.name, b.name);
}
