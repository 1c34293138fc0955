import { titlesOf } from '../agents/roster';
import type { Shared } from '../fixes/sharing/side-by-side';
import { inertInLog } from '../text/ci-log';
import { oneLine } from '../text/markdown';

function labelOf({ kind, name, path }: Shared): string {
  return kind === 'instructions' ? path : `${kind} ${name}`;
}

/** A table of who gets what, then the smallest change for each gap. */
export function printSideBySide(rows: readonly Shared[], agents: readonly string[]): string {
  const mark = (gets: boolean | null | undefined): string => (gets ? 'yes' : gets === false ? 'no' : '?');
  const table = [
    ['Side by side', ...agents.map((id) => titlesOf([id]))],
    ...rows.map((row) => [oneLine(labelOf(row), 60), ...agents.map((id) => mark(row.gets[id]))]),
  ];
  const widths = table[0]?.map((_, column) => Math.max(...table.map((cells) => cells[column]?.length ?? 0))) ?? [];
  const lines = table.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  const changes = rows
    .filter(({ remedies }) => remedies.length > 0)
    .flatMap((row) => [
      oneLine(`- ${labelOf(row)}${row.kind === 'instructions' ? '' : `, in ${row.path}`}`),
      ...row.remedies.map(({ agents: ids, advice }) => `  ${oneLine(`For ${titlesOf(ids)}: ${advice}`)}`),
    ]);
  return [...lines, ...(changes.length > 0 ? ['', 'To reach the rest:', ...changes] : [])].map(inertInLog).join('\n');
}
