// Whom a file is meant for. It is no fault of a file that an agent outside its audience ignores it.
import path from 'node:path';
import { isInside, posixRelative, rootOf } from '../../files/paths';
import type { LoadingAgent, LoadingContext, Product } from '../rules';

/**
 * The agents of the products that search a file's place or own its path. A file that none of them does, such as a
 * skill in a misspelt folder, may be meant for any of them.
 */
export function audienceOf(
  file: string,
  searchers: readonly LoadingAgent[],
  context: LoadingContext,
): readonly LoadingAgent[] {
  const { installation, lineup } = context;
  const atHome = rootOf(file, installation.places)
    ? []
    : lineup.reported.filter((agent) => isInside(agent.home(installation), file));
  const products = [...[...searchers, ...atHome].map(({ loading }) => loading.product), productOwning(file, context)];
  const audience = lineup.reported.filter(({ loading }) => products.includes(loading.product));
  return audience.length > 0 ? audience : lineup.reported;
}

/** The product whose conventions a path follows. */
export function productOwning(file: string, { installation: { places }, lineup }: LoadingContext): Product | undefined {
  // Above the workspace, a path counts from the folder that the two have in common.
  const base = rootOf(file, places) ?? places.roots[0]?.path ?? places.home;
  const fromHome = posixRelative(places.home, file);
  const isPersonal = !isInside(base, file) && /^\.[^.]/.test(fromHome);
  const relative = isPersonal ? fromHome : posixRelative(base, file).replace(/^(\.\.\/)+/, '');
  const [top = ''] = relative.toLowerCase().split('/', 1);
  const name = path.basename(file).toLowerCase();
  return lineup.products.findLast(
    ({ folders, instructions, patterns = [] }) =>
      folders.includes(top) ||
      instructions.some((each) => each.toLowerCase() === name) ||
      patterns.some((pattern) => pattern.path.test(`/${relative}`)),
  );
}

/** The names of the instructions files that are sent whole: the shared `AGENTS.md`, and each product's own. */
export function fixedNames(products: readonly Product[]): string[] {
  return ['AGENTS.md', 'AGENT.md', ...products.flatMap(({ instructions }) => instructions)];
}

/** Whether a file has one of the fixed names, in any letter case and with or without `.local` or `.override`. */
export function hasFixedName(file: string, products: readonly Product[]): boolean {
  const name = withoutVariant(path.basename(file).toLowerCase());
  return fixedNames(products).some((each) => each.toLowerCase() === name);
}

export function withoutVariant(fileName: string): string {
  return fileName.replace(/\.(local|override)\.md$/, '.md');
}
