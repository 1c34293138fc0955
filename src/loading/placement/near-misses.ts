import path from 'node:path';
import { isInside, posixRelative } from '../../files/paths';
import { ancestors } from '../parent-folders';
import type { LoadingAgent, LoadingContext, PathPattern, Product } from '../rules';
import { fixedNames, hasFixedName, withoutVariant } from './audience';

/** A file that looks like a customization by its path. */
export interface NearMiss extends Omit<PathPattern, 'path'> {
  readonly file: string;
  readonly scope: 'workspace' | 'user';
}

export const SHARED_FOLDERS = ['.agents', '.agent'];
const MAY_BE_CUSTOMIZATION = /(\.(mdc?|markdown|txt|jsonc?|ya?ml)|rules)$/i;
const KIND_FOLDER = /^(skills?|agents?|chatmodes?|(\w+-)?instructions?|rules?|prompts?|hooks?)$/i;
const GENERATED_FOLDER =
  /^(\..*|node_modules|bower_components|worktrees|vendor|dist|out|build|target|bin|obj|coverage|venv|__pycache__)$/;

/** The rest of a workspace is searched only this far, so that a huge one stays quick. */
const ELSEWHERE = { maxFolders: 2000 };
const IN_AGENT_FOLDERS = { maxFolders: 3000 };

const BY_NAME: readonly PathPattern[] = [
  { kind: 'server', path: /^(\/\.\w+)?\/\.?mcp([-_]config)?\.jsonc?$/i },
  { kind: 'skill', path: /[/.]skill(\.md)?\.(md|markdown|txt)$/i },
];
const BY_FOLDER: readonly PathPattern[] = [
  {
    kind: 'instructions',
    path: /^\/\.\w+\/(instructions?\.md|(instructions?|rules?)\/(.*\/)?(?!readme)[^/]+\.(mdc?|txt))$/i,
  },
  { kind: 'skill', path: /^\/\.\w+\/skills?\/((?!readme)[^/]+|[^/]+\/skills)\.md$/i },
  { kind: 'agent', path: /^\/\.\w+\/(agents?|chatmodes?)\/(?!readme)[^/]+\.md$/i },
  { kind: 'prompt', path: /^\/\.\w+\/prompts?\/(?!readme)[^/]+\.md$/i },
  { kind: 'skill', path: /^\/\.\w+\/skills?\/[^/]+\/[^/]+\.md$/i, byFolderOnly: true },
  { kind: 'agent', path: /^\/\.\w+\/agents?\/.+\.(md|txt|ya?ml)$/i, byFolderOnly: true },
];

/** The hidden folders in which customizations are kept. */
export function agentFolders(products: readonly Product[]): string[] {
  return [...SHARED_FOLDERS, ...products.flatMap(({ folders }) => folders)];
}

/** The files of the workspace that are worth a look: all in agents' folders, and the nearest elsewhere. */
export async function workspaceFiles(
  { installation, disk, lineup, focus }: LoadingContext,
  keeps = MAY_BE_CUSTOMIZATION,
): Promise<string[]> {
  const known = agentFolders(lineup.products);
  const walks = installation.places.roots.map(async ({ path: root }) => {
    const top = await disk.list(root);
    const folders = top.folders.filter((name) => known.includes(name.toLowerCase()));
    const toFocus = focus ? ancestors(path.dirname(focus)).filter((folder) => isInside(root, folder)) : [];
    return Promise.all([
      ...toFocus.map((folder) => disk.walk(folder, { depth: 0, keeps })),
      disk.walk(root, {
        keeps,
        ...ELSEWHERE,
        enters: (name, parent) =>
          (!GENERATED_FOLDER.test(name) || (parent !== top && known.includes(name))) &&
          !parent.files.includes('SKILL.md'),
      }),
      ...folders.map((name) =>
        disk.walk(path.join(root, name), {
          ...IN_AGENT_FOLDERS,
          keeps,
          enters: (each) => !/^(node_modules|\.git|worktrees)$/.test(each),
        }),
      ),
    ]);
  });
  return [...new Set(([] as string[]).concat(...(await Promise.all(walks)).flat()))];
}

export async function findNearMisses(context: LoadingContext): Promise<NearMiss[]> {
  const { installation, lineup } = context;
  const [inWorkspace, ...inHomes] = await Promise.all([
    workspaceFiles(context),
    ...lineup.reported.map((agent) => homeNearMisses(agent, context)),
  ]);
  const inRoots = installation.places.roots.flatMap(({ path: root }) => {
    const files = inWorkspace.filter((file) => isInside(root, file));
    return nearMissesAmong(files, (file) => `/${posixRelative(root, file)}`, 'workspace', lineup.products);
  });
  return [...new Map([...inRoots, ...inHomes.flat()].map((nearMiss) => [nearMiss.file, nearMiss])).values()];
}

async function homeNearMisses(
  agent: LoadingAgent,
  { installation, disk, lineup }: LoadingContext,
): Promise<NearMiss[]> {
  const home = agent.home(installation);
  const kindFolders = (await disk.list(home)).folders.filter((name) => KIND_FOLDER.test(name));
  const walks = kindFolders.map((name) => disk.walk(path.join(home, name), { depth: 2 }));
  const files = (await Promise.all([disk.walk(home, { depth: 0 }), ...walks])).flat();
  // A home may have any name, and is laid out like the product's folder in a workspace.
  const [folder = ''] = agent.loading.product.folders;
  return nearMissesAmong(files, (file) => `/${folder}/${posixRelative(home, file)}`, 'user', lineup.products);
}

function nearMissesAmong(
  files: readonly string[],
  pathFromRoot: (file: string) => string,
  scope: NearMiss['scope'],
  products: readonly Product[],
): NearMiss[] {
  const skillFolders = new Set(files.filter((file) => /[\\/]skill\.md$/i.test(file)).map((file) => path.dirname(file)));
  const byName = [...BY_NAME, ...products.flatMap(({ patterns = [] }) => patterns)];
  return files.flatMap((file): NearMiss[] => {
    if (/[\\/]readme\.\w+\.md$/i.test(file)) return [];
    if (!MAY_BE_CUSTOMIZATION.test(file)) return [];
    const relative = pathFromRoot(file);
    const matches = (pattern: PathPattern): boolean => pattern.path.test(relative);
    const fixed = isFixedNameInPlace(relative, products)
      ? ({ kind: 'instructions', byFolderOnly: false } as const)
      : undefined;
    const match = byName.find(matches) ?? fixed ?? BY_FOLDER.find(matches);
    if (!match || ((match.kind !== 'skill' || match.byFolderOnly) && isInSkill(file, skillFolders))) return [];
    return [{ file, scope, kind: match.kind, byFolderOnly: match.byFolderOnly }];
  });
}

/** Whether a path has a fixed name such as `AGENTS.md`. In a subfolder the case must fit: `docs/agents.md` is a page. */
function isFixedNameInPlace(relative: string, products: readonly Product[]): boolean {
  if (/^(\/\.\w+)?\/[^/]+$/.test(relative)) return hasFixedName(relative, products);
  return relative.endsWith('.md') && fixedNames(products).includes(withoutVariant(path.posix.basename(relative)));
}

/** Whether a file lies in a skill's folder, which makes it that skill's material. */
function isInSkill(file: string, skillFolders: ReadonlySet<string>): boolean {
  const folder = path.dirname(file);
  return (
    folder !== file &&
    /[\\/]skills?[\\/]/i.test(folder) &&
    (skillFolders.has(folder) || isInSkill(folder, skillFolders))
  );
}
