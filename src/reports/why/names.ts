// The names and paths by which people point at a customization.
import path from 'node:path';
import { isInside } from '../../files/paths';
import type { Places } from '../../installation/installation';
import type { Customizations } from '../../loading/customizations';
import { nameByPath } from '../../loading/names';

export type Item = Customizations['files' | 'servers'][number];

export function kindOf(item: Item): string {
  return 'kind' in item ? item.kind : 'server';
}

/** A file also goes by its own name, a skill by its folder's, and a hook file by its events and scripts. */
export function knownNamesOf(item: Item): string[] {
  if (!('kind' in item) || item.kind === 'server') return [item.name];
  const { name, kind, file, hooks = [] } = item;
  const scripts = hooks.flatMap((hook) => hook.scripts.map((script) => path.win32.basename(script)));
  const stems = kind === 'hook' ? [file, ...scripts].map((each) => path.parse(each).name) : [];
  return [name, nameByPath(kind, file), path.basename(file), ...scripts, ...stems, ...hooks.map(({ event }) => event)];
}

/** The items that go by a name, or lie at or below a path, or else the server that a tool's name starts with. */
export function itemsNamed(written: string, items: readonly Item[], places: Places): Item[] {
  const name = written.replace(/^[/@#]/, '').toLowerCase();
  const paths = absolutePaths(written, places);
  const isRunBy = (item: Item): boolean =>
    'hooks' in item &&
    (item.hooks ?? []).some(({ scripts }) => scripts.some((script) => `/${script}`.toLowerCase().endsWith(`/${name}`)));
  const tiers = [
    (item: Item) => paths.includes(item.file) || knownNamesOf(item).some((each) => each.toLowerCase() === name),
    (item: Item) => `/${item.path}`.toLowerCase().endsWith(`/${name}`) || isRunBy(item),
    (item: Item) => /[\\/]|^\.\w/.test(written) && paths.some((folder) => isInside(folder, item.file)),
    (item: Item) => !('kind' in item) && isToolOf(item.name, name),
  ];
  return tiers.map((fits) => items.filter(fits)).find(({ length }) => length > 0) ?? [];
}

/** Agents name a server's tool `mcp_ledger_query`, `mcp__ledger__query` or `ledger/query`. */
function isToolOf(server: string, name: string): boolean {
  const words = (text: string): string => text.toLowerCase().replace(/[\W_]+/g, ' ');
  return /^mcp_|^[^/.]+\/[^/.]+$/.test(name) && words(name.replace(/^mcp_+/, '')).startsWith(`${words(server)} `);
}

/** What a path may mean: with several roots, it may start with the name of one. */
export function absolutePaths(written: string, { roots, home }: Places): string[] {
  const slashed = written.replaceAll('\\', '/');
  if (slashed.startsWith('~/')) return [path.resolve(home, slashed.slice(2))];
  const named = roots.filter(({ name }) => roots.length > 1 && slashed.startsWith(`${name}/`));
  return [
    ...named.map((root) => path.resolve(root.path, slashed.slice(root.name.length + 1))),
    ...(path.isAbsolute(written) ? [path.resolve(written)] : roots.map((root) => path.resolve(root.path, slashed))),
  ];
}
