import type { Page } from '../action';
import type { Change } from '../manifest/changes/diff';
import type { Changes } from '../reports/changes';
import { counted } from '../text/markdown';
import { inPages, type TreeNode, type ViewContent } from './node';

const ICONS = { added: 'diff-added', removed: 'diff-removed', changed: 'diff-modified' };

export function changesContent({ baseline, markedAt = '', message, changes }: Changes): ViewContent {
  if (baseline === 'missing') return { nodes: [] };
  if (message) return { nodes: [{ label: 'Nothing to compare with', description: message, icon: 'warning' }] };
  const since = `since ${new Date(markedAt).toLocaleString()}`;
  if (changes.length === 0) return { nodes: [{ label: 'No changes', description: since, icon: 'check' }] };
  return { nodes: inPages(changes.map(changeNode)), summary: `${counted(changes.length, 'change')} ${since}` };
}

function changeNode({ type, kind, name, source, aspects }: Change): TreeNode {
  const side = (which: 'before' | 'after'): Page => ({
    title: `${name} ${which}`,
    report: 'change',
    input: { kind, name, source, side: which },
  });
  return {
    key: `${kind}:${source}:${name}`,
    label: name,
    description: `${type === 'changed' ? aspects.join(' and ') : kind} ${type} · ${source}`,
    icon: ICONS[type],
    action: { compare: [side('before'), side('after')], title: `${name} (seen ↔ now)` },
  };
}
