import path from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod';
import { parseJsonc } from '../../files/jsonc';
import { parseStrictYaml } from '../../loading/markdown/strict-yaml';
import { globMatcher } from '../../loading/patterns';
import type { ProjectFiles } from '../project-files';
import { shellWord } from '../quote';
import { nodeManager } from '../toolchains/node';
import type { Script, ScriptReader } from './script';

const NAME = 'package.json';
const MAX_PACKAGES = 1000;
/** How far below its fixed part a workspace pattern with `**` is followed. */
const GLOBSTAR_DEPTH = 3;
/** The package manager runs these by itself. */
const LIFECYCLE = /^(prepare|prepublishOnly|(pre|post)(install|pack|publish|version))$/;

const globs = z.array(z.string());
const workspacesSchema = z
  .union([globs, z.object({ packages: globs }).transform(({ packages }) => packages)])
  .catch([]);
const texts = z.record(z.string(), z.string().catch('')).catch({});
const packageSchema = z.object({
  name: z.string().catch(''),
  scripts: texts,
  'scripts-info': texts,
  workspaces: workspacesSchema,
});

/** The scripts of `package.json`, and those of its workspace's packages. */
export const packageScripts: ScriptReader = async (project) => {
  const root = await readPackage(project, NAME);
  if (!root) return [];
  const manager = await nodeManager(project);
  const word = (text: string): string => shellWord(text, project.reading);
  const folders = await workspaceFolders(project);
  if (folders.length > MAX_PACKAGES) {
    project.report(
      NAME,
      1,
      `Only the scripts of the first ${MAX_PACKAGES} of its workspace’s packages are read.`,
      'Open a smaller folder.',
    );
  }
  // npm runs these two without `run`. In Bun, `bun test` is not the script.
  const run = (name: string): string =>
    manager === 'npm' && /^(test|start)$/.test(name) ? `npm ${name}` : `${manager} run ${word(name)}`;
  const scripts = root.scripts.map((script): Script => ({ ...script, command: run(script.name) }));
  for (const folder of folders.slice(0, MAX_PACKAGES)) {
    const member = await readPackage(project, `${folder}/${NAME}`);
    const id = member?.name || path.posix.basename(folder);
    const selectors: Record<string, string> = {
      npm: `--workspace ${word(folder)}`,
      pnpm: `--dir ${word(folder)}`,
      yarn: `workspace ${word(id)}`,
      bun: `--filter ${word(id)}`,
    };
    for (const script of member?.scripts ?? []) {
      scripts.push({
        ...script,
        package: id,
        command: `${manager} ${selectors[manager] ?? ''} run ${word(script.name)}`,
      });
    }
  }
  return scripts;
};

async function readPackage(project: ProjectFiles, name: string) {
  const text = await project.text(name);
  if (text === undefined) return undefined;
  const { value, error, lineOf } = parseJsonc(text);
  if (error) project.report(name, error.line, `Invalid JSON: ${error.cause}. None of its scripts can be run.`);
  const { data } = packageSchema.safeParse(error ? {} : value);
  if (!data) return undefined;
  const isAutomatic = (key: string): boolean =>
    LIFECYCLE.test(key) || (/^(pre|post)/.test(key) && key.replace(/^(pre|post)/, '') in data.scripts);
  const scripts = Object.entries(data.scripts)
    .filter(([key]) => /^\w/.test(key) && !isAutomatic(key))
    .map(([key, body]) => ({
      name: key,
      // JSON has no comments, so people write them as scripts that cannot be run.
      description: data['scripts-info'][key] ?? data.scripts[`//${key}`] ?? data.scripts[`// ${key}`] ?? '',
      body,
      file: project.pathOf(name),
      line: lineOf(['scripts', key]),
    }));
  return { ...data, scripts };
}

/** The folders of the workspace's packages, relative to the project and with `/`. */
export async function workspaceFolders(project: ProjectFiles): Promise<string[]> {
  const manifest = packageSchema.safeParse(parseJsonc((await project.text(NAME)) ?? '').value).data;
  const pnpmFile = parseStrictYaml((await project.text('pnpm-workspace.yaml')) ?? '');
  const patterns = [...(manifest?.workspaces ?? []), ...workspacesSchema.parse('data' in pnpmFile && pnpmFile.data)];
  const cleaned = patterns.map((pattern) => pattern.replace(/(?<=^!?)\.\/|\/$/g, ''));
  const excluded = cleaned.filter((pattern) => pattern.startsWith('!')).map((pattern) => globMatcher(pattern.slice(1)));
  const found = cleaned.map(async (pattern) => {
    const { base, glob } = picomatch.scan(pattern);
    const depth = glob.includes('**') ? GLOBSTAR_DEPTH : glob.split('/').filter(Boolean).length;
    return /^[!./]/.test(pattern)
      ? []
      : (await project.foldersBelow(base, depth)).filter((folder) => globMatcher(pattern)(folder));
  });
  return [...new Set((await Promise.all(found)).flat())]
    .filter((folder) => folder && !excluded.some((matches) => matches(folder)))
    .sort();
}
