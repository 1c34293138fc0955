import path from 'node:path';
import { z } from 'zod';
import { isRecord } from '../files/jsonc';
import type { Extension } from '../installation/installation';
import { oneLine } from '../text/markdown';
import { nearestNames } from '../text/nearest';
import { degrades, type Flaw } from './flaw';
import type { Context } from './harness';
import { fieldOf, itemsOf, type Field } from './markdown/front-matter';

export type ToolJudge = (file: string, text: string, fields: readonly Field[]) => Flaw[];

/** The sets that every harness knows by these names, whichever tools are in them. */
const TOOL_SETS = ['*', 'read', 'search', 'edit', 'execute', 'agent', 'web', 'todo', 'vscode', 'browser'];

/** Copilot's own tools, and the names of Claude's that it takes for them. */
const COPILOT_TOOLS =
  /^(view|create|bash|powershell|shell|grep|rg|glob|task|skill|sql|write|(multi|notebook)edit|notebookread|web_?(fetch|search)|todowrite|update_todo|ask_user|custom-agent)$/i;

/** Old names that the editor still takes, and that no extension's `package.json` lists. */
const EDITOR_RENAMES = {
  runCommands: 'execute',
  runTasks: 'execute',
  runNotebooks: 'execute',
  runSubagent: 'agent',
  new: 'vscode',
  todos: 'todo',
};

const MAX_TOOLS = 200;

const declaredSchema = z.object({
  name: z.string(),
  legacyToolReferenceFullNames: z.array(z.string()).default([]),
});

/** Judges `tools:` entries against the tools that can be seen, and says nothing where none can. */
export async function toolJudge({ installation, disk }: Context, serverNames: readonly string[]): Promise<ToolJudge> {
  const { tools, toolView, extensions, places } = installation;
  if (toolView === 'unseen') return () => [];
  const setFiles = places.profile ? await disk.find(path.join(places.profile, 'prompts'), /\.toolsets\.jsonc$/) : [];
  const userSets = (await Promise.all(setFiles.map((file) => disk.json(file)))).filter(isRecord).flatMap(Object.keys);
  const fullNames = new Map(
    tools.map(({ name, referenceName, server }) => [name, referenceName ?? (server ? `${server}/${name}` : name)]),
  );
  const groups = [...fullNames.values()].flatMap((name) =>
    name.includes('/') ? [name.slice(0, name.lastIndexOf('/'))] : [],
  );
  const current = new Set([
    ...TOOL_SETS,
    ...userSets,
    ...fullNames.values(),
    ...groups.flatMap((group) => [group, `${group}/*`]),
  ]);
  const byLowerCase = new Map([...current].map((name) => [name.toLowerCase(), name]));
  const renamed = new Map([
    ...[...fullNames.values()].map((name) => [name.slice(name.lastIndexOf('/') + 1), name] as const),
    ...extensions.flatMap((extension) => legacyNames(extension, fullNames)),
    ...(toolView === 'registry' ? Object.entries(EDITOR_RENAMES) : []),
  ]);
  const seenGroups = new Set(groups.map((group) => group.toLowerCase()));
  const unstarted = new Set(serverNames.map((name) => name.toLowerCase()).filter((name) => !seenGroups.has(name)));

  function judge(entry: string): { code: 'renamed-tool' | 'unknown-tool'; cause: string; right?: string } | undefined {
    const [group = ''] = entry.toLowerCase().split('/');
    const isUnseen = unstarted.has(group) || group === 'github' || (toolView === 'given' && TOOL_SETS.includes(group));
    if (current.has(entry) || isUnseen || COPILOT_TOOLS.test(entry)) return undefined;
    const shown = oneLine(entry, 100);
    const inOtherCase = byLowerCase.get(entry.toLowerCase());
    if (inOtherCase)
      return { code: 'unknown-tool', cause: `The tool ${shown} is in the wrong letter case.`, right: inOtherCase };
    const right = renamed.get(entry) ?? renamed.get(entry.slice(entry.lastIndexOf('/') + 1));
    if (right)
      return toolView === 'given' && fullNames.has(entry)
        ? undefined
        : { code: 'renamed-tool', cause: `The tool ${shown} is now named ${right}.`, right };
    return { code: 'unknown-tool', cause: `No tool named ${shown} can be seen here.`, right: fullNames.get(entry) };
  }

  return (file, text, fields) => {
    const field = fieldOf(fields, 'tools');
    // Claude's agents name Claude's tools.
    if (!field || /[\\/]\.claude[\\/]/.test(file)) return [];
    const lines = text.split('\n', field.to - 1);
    return itemsOf(field.value)
      .slice(0, MAX_TOOLS)
      .flatMap((entry) => {
        const fault = judge(entry);
        if (!fault) return [];
        const written = new RegExp(`(?<![\\w/.-])${entry.replace(/[^\w]/g, '\\$&')}(?![\\w/.:-])`);
        const index = lines.findIndex((each, at) => at >= field.from - 1 && written.test(each));
        const line = index === -1 ? field.from : index + 1;
        const { code, cause, right } = fault;
        const [near] = right
          ? [right]
          : nearestNames(entry, [...current, ...renamed.keys()], 1).map((name) =>
              current.has(name) ? name : renamed.get(name),
            );
        const fix = right
          ? `Write ${right}.`
          : `${near ? `Perhaps ${near} is meant. ` : ''}Correct or remove it, or add what provides it.`;
        const edit = right &&
          index !== -1 && { from: line, to: line + 1, text: `${lines[index]?.replace(written, () => right) ?? ''}\n` };
        const quickFix = edit ? { title: `Change ${entry} to ${right}`, edit } : undefined;
        return [degrades(code, cause, fix, { line, quickFix, editorReports: code === 'renamed-tool' })];
      });
  };
}

function legacyNames(
  { packageJson: { contributes } }: Extension,
  fullNames: ReadonlyMap<string, string>,
): [string, string][] {
  const declared: unknown = isRecord(contributes) && contributes.languageModelTools;
  return (Array.isArray(declared) ? declared : []).flatMap((item) => {
    const { data } = declaredSchema.safeParse(item);
    const name = data && fullNames.get(data.name);
    return name ? data.legacyToolReferenceFullNames.map((old): [string, string] => [old, name]) : [];
  });
}
