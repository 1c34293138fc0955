import path from 'node:path';
import { LOST_HEADING, lostItems } from '../compatibility';
import { showMigration } from '../reports/migration';
import type { Lost, Problems } from '../reports/problems';
import { counted } from '../text/markdown';
import { inPages, type TreeNode, type ViewContent } from './node';

/** What the move to another agent would lose, then every finding by severity. */
export function problemsContent(problems: Problems): ViewContent {
  const { findings } = problems;
  const group = (label: string, nodes: readonly TreeNode[], expanded = true): TreeNode[] =>
    nodes.length > 0 ? [{ label, description: `${nodes.length}`, expanded, children: () => inPages(nodes) }] : [];
  const ofSeverity = (wanted: string): TreeNode[] =>
    findings.filter(({ severity }) => severity === wanted).map(findingNode);
  const errors = ofSeverity('error');
  return {
    nodes: [
      ...group(LOST_HEADING, lostItems(problems).map(lostNode)).map((node) => ({
        ...node,
        offers: 'migrate' as const,
      })),
      ...group('Errors', errors),
      ...group('Warnings', ofSeverity('warning')),
      ...group('Probably on purpose', ofSeverity('info'), false),
    ],
    badge: errors.length > 0 ? { value: errors.length, tooltip: counted(errors.length, 'error') } : undefined,
  };
}

function lostNode({ kind, name, path: shown, file }: Lost): TreeNode {
  return {
    label: name,
    description: `${kind} in ${shown}`,
    icon: 'circle-slash',
    action: showMigration(file),
    offers: 'migrate',
    source: { file, line: 1 },
  };
}

function findingNode({
  path: shown,
  file,
  line,
  severity,
  message,
  fix,
  code,
}: Problems['findings'][number]): TreeNode {
  // Every skill's file has the same name.
  const label = path.posix.basename(/(^|\/)skill\.md$/i.test(shown) ? path.posix.dirname(shown) : shown);
  return {
    key: `${file}:${code}`,
    label,
    description: message,
    tooltip: `${shown}:${line}\n\n${message}\n\nFix: ${fix} (${code})`,
    icon: severity,
    action: { open: { file, line } },
  };
}
