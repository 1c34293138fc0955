import path from 'node:path';
import type { FileKind } from '../customizations';
import type { LoadingContext } from '../rules';

/** A file that looks like a customization by its path. */
export interface NearMiss {
  readonly file: string;
  readonly kind: FileKind | 'server';
  readonly scope: 'workspace' | 'user';
  /** Only its folder speaks for it, so it counts only if its text does too. */
  readonly byFolderOnly: boolean;
}

const AGENT_FOLDER = /^\.(github|claude|agents?|copilot|cursor|codex|gemini|windsurf|vscode)$/i;
const KIND_FOLDER = /^(skills?|agents?|chatmodes?|(copilot-)?instructions?|rules?|prompts?|hooks?)$/i;
const GENERATED_FOLDER =
  /^(\..*|node_modules|bower_components|vendor|dist|out|build|target|bin|obj|coverage|venv|__pycache__)$/;

/** The rest of a workspace is searched only this far, so that a huge one costs no more than a small one. */
const ELSEWHERE = { depth: 4, maxFolders: 300 };
const IN_AGENT_FOLDERS = { depth: 8, maxFolders: 3000 };

/** By the path with a leading `/`. The first that matches decides. */
const BY_NAME: readonly (readonly [RegExp, NearMiss['kind']])[] = [
  [/^(\/\.\w+)?\/\.?mcp([-_]config)?\.jsonc?$/i, 'server'],
  [/[/.]skill(\.md)?\.(md|markdown|txt)$/i, 'skill'],
  [/\.instructions?\.md$|\/copilot[-_.]?instructions?\.md$/i, 'instructions'],
  [/\.(agents?|chatmode)\.md$/i, 'agent'],
  [/\.prompts?\.md$/i, 'prompt'],
  [/\/(AGENTS?|CLAUDE|GEMINI)(\.local|\.override)?\.md$/, 'instructions'],
  [/^(\/\.\w+)?\/(agents?|claude|gemini|copilot)\.md$|^\/\.(cursor|windsurf|cline)rules$/i, 'instructions'],
  [
    /^\/\.\w+\/(copilot\/)?instructions?\.md$|^\/\.\w+\/((copilot-)?instructions?|rules?)\/(.*\/)?(?!readme)[^/]+\.(mdc?|txt)$/i,
    'instructions',
  ],
  [/^\/\.\w+\/skills?\/((?!readme)[^/]+|[^/]+\/skills)\.md$/i, 'skill'],
  [/^\/\.\w+\/(agents?|chatmodes?)\/(?!readme)[^/]+\.md$/i, 'agent'],
  [/^\/\.\w+\/prompts?\/(?!readme)[^/]+\.md$/i, 'prompt'],
];
const BY_FOLDER: typeof BY_NAME = [
  [/^\/\.\w+\/skills?\/[^/]+\/[^/]+\.md$/i, 'skill'],
  [/^\/\.\w+\/agents?\/.+\.(md|txt|ya?ml)$/i, 'agent'],
  [/^\/\.(github|copilot)\/hooks?(\/.+)?\.json$/i, 'hook'],
];

/** The files of the workspace that are worth a look: all in agents' folders, and the nearest elsewhere. */
export async function workspaceFiles({ installation, disk }: LoadingContext): Promise<string[]> {
  const walks = installation.places.roots.map(async ({ path: root }) => {
    const agentFolders = (await disk.list(root)).folders.filter((name) => AGENT_FOLDER.test(name));
    return Promise.all([
      disk.walk(root, {
        ...ELSEWHERE,
        enters: (name, parent) => !GENERATED_FOLDER.test(name) && !parent.files.includes('SKILL.md'),
      }),
      ...agentFolders.map((name) =>
        disk.walk(path.join(root, name), {
          ...IN_AGENT_FOLDERS,
          enters: (each) => !/^(node_modules|\.git|worktrees)$/.test(each),
        }),
      ),
    ]);
  });
  return (await Promise.all(walks)).flat(2);
}

export async function findNearMisses(context: LoadingContext): Promise<NearMiss[]> {
  const { roots, home } = context.installation.places;
  const [inWorkspace, atHome] = await Promise.all([workspaceFiles(context), homeFiles(context)]);
  const inRoots = roots.flatMap(({ path: root }) => lookalikes(inWorkspace, root, 'workspace'));
  return [...inRoots, ...lookalikes(atHome, home, 'user')];
}

async function homeFiles({ installation, disk }: LoadingContext): Promise<string[]> {
  const folder = path.join(installation.places.home, '.copilot');
  const kindFolders = (await disk.list(folder)).folders.filter((name) => KIND_FOLDER.test(name));
  const walks = kindFolders.map((name) => disk.walk(path.join(folder, name), { depth: 1 }));
  return (await Promise.all([disk.walk(folder, { depth: 0 }), ...walks])).flat();
}

function lookalikes(files: readonly string[], base: string, scope: NearMiss['scope']): NearMiss[] {
  const prefix = path.join(base, path.sep);
  const skillFolders = new Set(files.filter((file) => /[\\/]skill\.md$/i.test(file)).map((file) => path.dirname(file)));
  return files.flatMap((file): NearMiss[] => {
    if (!file.startsWith(prefix) || !/(\.(mdc?|markdown|txt|jsonc?|ya?ml)|rules)$/i.test(file)) return [];
    const relative = file.slice(prefix.length - 1).replaceAll(path.sep, '/');
    const named = BY_NAME.find(([pattern]) => pattern.test(relative))?.[1];
    if (named !== 'skill' && isInSkill(file, skillFolders)) return [];
    const kind = named ?? BY_FOLDER.find(([pattern]) => pattern.test(relative))?.[1];
    return kind ? [{ file, kind, scope, byFolderOnly: !named }] : [];
  });
}

/** What lies in a skill's folder is that skill's material. */
function isInSkill(file: string, skillFolders: ReadonlySet<string>): boolean {
  const folder = path.dirname(file);
  return (
    folder !== file &&
    /[\\/]skills?[\\/]/i.test(folder) &&
    (skillFolders.has(folder) || isInSkill(folder, skillFolders))
  );
}
