import path from 'node:path';
import * as z from 'zod';
import type { Extension, ToolInfo } from '../../../../installation/installation';
import { isRecord } from '../../../../is-record';
import type { LoadingContext } from '../../../../loading/rules';

/** The names that a `tools:` entry may have here. */
export interface KnownTools {
  readonly current: ReadonlySet<string>;
  /** Each name by its misspellings: in another letter case, or with a `/*` that it does not take. */
  readonly byLowerCase: ReadonlyMap<string, string>;
  /** Old and short names that still work, each with the current one. */
  readonly renamed: ReadonlyMap<string, string>;
  /** The names that models call tools by, which no file may use, each with the current one. */
  readonly byModelName: ReadonlyMap<string, string>;
  /** Sets and servers, in lower case, whose tools cannot be seen from here. */
  readonly unseenGroups: ReadonlySet<string>;
  /** The short names of tools that an extension declares but that are not on offer here, and may be elsewhere. */
  readonly dormant: ReadonlySet<string>;
}

/** The sets that every harness knows by these names, whichever tools are in them. */
const TOOL_SETS = ['*', 'read', 'search', 'edit', 'execute', 'agent', 'web', 'todo', 'vscode', 'browser'];

/** Copilot brings this server itself. */
const BUILT_IN_SERVER = 'github';

/** Old names that the editor still takes, and that no extension's `package.json` lists. */
const EDITOR_RENAMES = {
  runCommands: 'execute',
  runTasks: 'execute',
  runNotebooks: 'execute',
  runSubagent: 'agent',
  todos: 'todo',
};

const declaredSchema = z.object({
  name: z.string(),
  toolReferenceName: z.string().optional(),
  legacyToolReferenceFullNames: z.array(z.string()).default([]),
});

/** Undefined where no tool list can be seen. */
export async function knownTools(
  context: LoadingContext,
  serverNames: readonly string[],
): Promise<KnownTools | undefined> {
  const { tools, toolView, extensions } = context.installation;
  if (toolView === 'unseen') return undefined;
  // Where the editor gives reference names, a tool without one cannot be listed in a file.
  const listable = toolView === 'registry' && tools.some(isReferable) ? tools.filter(isReferable) : tools;
  const declared = extensions.flatMap(declaredTools);
  const byModelName = new Map(
    listable.map(({ name, referenceName, server }) => [name, referenceName ?? (server ? `${server}/${name}` : name)]),
  );
  const fullNames = [...byModelName.values()];
  const groups = new Set(fullNames.filter((name) => name.includes('/')).map((name) => path.posix.dirname(name)));
  // The editor takes `/*` only after the name of an MCP server, and passes over any other set that is written so.
  const extensionIds = extensions.map(({ id }) => id.toLowerCase());
  const sets = [...groups].filter(
    (group) => [...TOOL_SETS, ...extensionIds].includes(group) && !serverNames.includes(group),
  );
  const current = new Set([
    ...TOOL_SETS,
    ...(await userToolSets(context)),
    ...fullNames,
    ...fullNames.flatMap(inUsualSets),
    ...[...groups].flatMap((group) => (sets.includes(group) ? group : [group, `${group}/*`])),
    // A list that a caller gives has only the names that its model uses.
    ...(toolView === 'given' ? byModelName.keys() : []),
  ]);
  const byLowerCase = new Map([
    ...[...current].map((name) => [name.toLowerCase(), name] as const),
    ...sets.map((set) => [`${set}/*`, set] as const),
  ]);
  const unstarted = serverNames.map((name) => name.toLowerCase()).filter((name) => !byLowerCase.has(`${name}/*`));
  return {
    current,
    byLowerCase,
    byModelName,
    renamed: new Map([
      ...fullNames.map((name) => [path.posix.basename(name), name] as const),
      ...declared.flatMap(({ name, aliases }) => {
        const fullName = byModelName.get(name);
        return fullName ? aliases.map((alias) => [alias, fullName] as const) : [];
      }),
      ...Object.entries(EDITOR_RENAMES),
    ]),
    unseenGroups: new Set([BUILT_IN_SERVER, ...unstarted, ...(toolView === 'given' ? TOOL_SETS : [])]),
    dormant: new Set(declared.flatMap(({ name, aliases }) => (byModelName.has(name) ? [] : aliases))),
  };
}

/** A tool in one of the editor's extra sets, such as `vscodeTasks`, is in a usual set too, and only one name shows. */
function inUsualSets(fullName: string): string[] {
  const name = /^vscode[A-Z]\w+\/(.+)/.exec(fullName)?.[1];
  return name ? TOOL_SETS.map((set) => `${set}/${name}`) : [];
}

async function userToolSets({ installation: { places }, disk }: LoadingContext): Promise<string[]> {
  const files = places.profile ? await disk.find(path.join(places.profile, 'prompts'), /\.toolsets\.jsonc$/) : [];
  return (await Promise.all(files.map((file) => disk.json(file)))).filter(isRecord).flatMap(Object.keys);
}

function isReferable({ referenceName }: ToolInfo): boolean {
  return referenceName !== undefined;
}

/** An extension's tools, each with the short and old names that it answers to. */
function declaredTools({ packageJson }: Extension): { name: string; aliases: string[] }[] {
  const declared: unknown = isRecord(packageJson.contributes) && packageJson.contributes.languageModelTools;
  return (Array.isArray(declared) ? declared : []).flatMap((item) => {
    const { data } = declaredSchema.safeParse(item);
    if (!data) return [];
    const oldNames = data.legacyToolReferenceFullNames.flatMap((old) => [old, path.posix.basename(old)]);
    return { name: data.name, aliases: oldNames.concat(data.toolReferenceName ?? []) };
  });
}
