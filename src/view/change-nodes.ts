import type { Change } from '../manifest/changes/diff';
import { compareSides, sourceOf, changeSummary, type Changes } from '../reports/changes';
import { counted } from '../text/markdown';
import { inPages, type TreeNode, type ViewContent } from './node';

const ICONS = { added: 'diff-added', removed: 'diff-removed', changed: 'diff-modified' };

export function changesContent({ baseline, markedAt = '', message, changes, caveat }: Changes): ViewContent {
  if (baseline === 'missing') return { nodes: [] };
  if (message) return { nodes: [{ label: 'Nothing to compare with', description: message, icon: 'warning' }] };
  const since = `since ${new Date(markedAt).toLocaleString()}`;
  const caveats = caveat ? [{ label: 'Not all is compared', description: caveat, icon: 'info' }] : [];
  if (changes.length === 0) return { nodes: [{ label: 'No changes', description: since, icon: 'check' }, ...caveats] };
  const summary = `${counted(changes.length, 'change')} ${since}`;
  return { nodes: [...inPages(changes.map(changeNode)), ...caveats], summary };
}

function changeNode(change: Change): TreeNode {
  const { type, kind, name, source, path } = change;
  return {
    key: `${kind}:${source}:${name}`,
    label: name,
    description: `${changeSummary(change)} · ${path ?? sourceOf(change)}`,
    icon: ICONS[type],
    action: compareSides(change),
  };
}
