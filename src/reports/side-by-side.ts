import { titlesOf } from '../agents/roster';
import type { Shared } from '../fixes/sharing/side-by-side';
import { inertInLog } from '../text/ci-log';
import { counted, listed, oneLine } from '../text/markdown';

/** More rows than this that are alike make one line, so that a collection of skills does not bury the rest. */
const MAX_ALIKE = 6;
const MAX_NAMED = 3;
const NOUNS = { instructions: 'instructions file', skill: 'skill', server: 'server' };

/** A table of who gets what, then for each agent the smallest change for each gap. */
export function printSideBySide(rows: readonly Shared[], agents: readonly string[]): string {
  const marks = ({ gets }: Shared): string[] =>
    agents.map((id) => (gets[id] ? 'yes' : gets[id] === false ? 'no' : '?'));
  const groups = groupsOf(rows, (row) => [row.kind, folderOf(row), ...marks(row)].join('\n'));
  const table = [
    ['Side by side', ...agents.map((id) => titlesOf([id]))],
    ...groups.flatMap((group) => {
      const [first] = group;
      return group.length > MAX_ALIKE
        ? [[oneLine(`${counted(group.length, NOUNS[first.kind])} in ${folderOf(first)}`), ...marks(first)]]
        : group.map((row) => [oneLine(labelOf(row), 80), ...marks(row)]);
    }),
  ];
  const widths = table[0]?.map((_, column) => Math.max(...table.map((cells) => cells[column]?.length ?? 0))) ?? [];
  const lines = table.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  const isFolded = groups.some(({ length }) => length > MAX_ALIKE);
  return [...lines, ...(isFolded ? ['--json lists each one.'] : []), ...changeLines(rows)].map(inertInLog).join('\n');
}

function changeLines(rows: readonly Shared[]): string[] {
  const changes = rows.flatMap((row) => row.remedies.map((remedy) => ({ row, ...remedy })));
  return groupsOf(changes, ({ agents }) => titlesOf(agents)).flatMap((forAgents) => [
    '',
    `For ${titlesOf(forAgents[0].agents)}:`,
    ...groupsOf(forAgents, ({ advice, adviceForMany = advice }) => adviceForMany).flatMap((alike) => {
      const [{ advice, adviceForMany }] = alike;
      if (alike.length <= (adviceForMany ? MAX_ALIKE : 1))
        return alike.map((each) => oneLine(`- ${labelOf(each.row)}: ${each.advice}`));
      return [oneLine(`- ${labelsOf(alike.map(({ row }) => row))}:`), `  ${oneLine(adviceForMany ?? advice)}`];
    }),
  ]);
}

function labelOf({ kind, name, path }: Shared): string {
  return kind === 'instructions' ? path : `${kind} ${name}`;
}

function labelsOf(rows: readonly Shared[]): string {
  const byKind = groupsOf(rows, ({ kind }) => kind).map((group) => {
    const names = group.map(({ kind, name, path }) =>
      kind === 'instructions' ? (path.split('/').at(-1) ?? path) : name,
    );
    return `${counted(group.length, NOUNS[group[0].kind])} (${listed(names, MAX_NAMED)})`;
  });
  return byKind.join(', ');
}

/** The first two steps of its path, such as `.claude/skills`. */
function folderOf({ path }: Shared): string {
  return /^(~?\/)?[^/]+(\/[^/]+)?/.exec(path)?.[0] ?? path;
}

function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}
