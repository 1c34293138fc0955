import path from 'node:path';
import { fileSignature, isUnchanged, type FileSignature } from '../files/signature';
import { getEnv } from '../installation/environment';
import { findProgram, pathFolders, type Machine } from '../installation/find-program';
import type { Installation } from '../installation/installation';
import { isRecord } from '../is-record';
import type { LocatedProblem } from '../problem';
import { maskSecrets } from '../text/secrets';
import { ProjectFiles, type Reading } from './project-files';
import { shellWord } from './quote';
import { djangoCommands } from './scripts/django';
import { editorTasks } from './scripts/editor-tasks';
import { justRecipes } from './scripts/justfile';
import { makefileTargets } from './scripts/makefile';
import { packageScripts } from './scripts/package-json';
import { pyprojectScripts } from './scripts/pyproject';
import type { InFolder, Script } from './scripts/script';
import { taskfileTasks } from './scripts/taskfile';
import { toolchainsOf } from './toolchains';
import type { Toolchain } from './toolchains/toolchain';

/** What the agent's terminal can run. Nothing is ever run to find out, and no text here holds a secret. */
export interface Shell {
  readonly scripts: readonly InFolder<Script>[];
  readonly toolchains: readonly InFolder<Toolchain>[];
  /** The word that starts a program: its name, or its path where the project has its own copy. Undefined if it is missing. */
  readonly locate: (program: string) => string | undefined;
  readonly problems: readonly LocatedProblem[];
}

export type ShellReader = (installation: Installation) => Promise<Shell>;

const READERS = [
  packageScripts,
  justRecipes,
  makefileTargets,
  taskfileTasks,
  pyprojectScripts,
  djangoCommands,
  editorTasks,
];
/** Where package managers put a project's own programs. */
const PROJECT_BINS = ['node_modules/.bin', '.venv/bin', '.venv/Scripts', 'venv/bin', 'venv/Scripts'];
const TERMINAL_SETTINGS: Partial<Record<NodeJS.Platform, string>> = { win32: 'windows', darwin: 'osx' };
const MAX_BODY_LENGTH = 500;

/** Reads again only when the PATH, or one of the files and folders that were read, has changed. */
export function shellReader(): ShellReader {
  let last: { key: string; signatures: FileSignature[]; shell: Shell } | undefined;
  return async (installation) => {
    const folders = terminalPath(installation);
    const key = JSON.stringify([folders, installation.places.roots]);
    if (last?.key === key && last.signatures.every(isUnchanged)) return last.shell;
    const signatures: FileSignature[] = [];
    const dependOn = (file: string): void => void signatures.push(fileSignature(file));
    const shell = await readShell(installation, folders, {
      dependOn,
      problems: [],
      platform: installation.app.platform,
    });
    last = { key, signatures, shell };
    return shell;
  };
}

async function readShell(installation: Installation, pathEntries: string[], reading: Reading): Promise<Shell> {
  const { roots } = installation.places;
  const projects = await Promise.all(
    roots.map(async (root) => {
      const folder = roots.length > 1 ? root.name : undefined;
      const project = await ProjectFiles.open(root.path, reading);
      const scripts = (await Promise.all(READERS.map((read) => read(project)))).flat();
      return {
        scripts: scripts.map((script) => ({ ...withoutSecrets(script), folder })),
        toolchains: (await toolchainsOf(project)).map((toolchain) => ({ ...toolchain, folder })),
      };
    }),
  );
  return {
    scripts: projects.flatMap(({ scripts }) => scripts),
    toolchains: projects.flatMap(({ toolchains }) => toolchains),
    locate: locator(installation, pathEntries, roots[0]?.path, reading),
    problems: reading.problems,
  };
}

function withoutSecrets(script: Script): Script {
  const { description, body, command } = script;
  const safeBody = maskSecrets(body.slice(0, MAX_BODY_LENGTH));
  // An editor's task is its own command line, which is of no use once a part of it is masked.
  const isUsable = command !== body || safeBody === body;
  return { ...script, description: maskSecrets(description), body: safeBody, command: isUsable ? command : undefined };
}

function locator(machine: Machine, pathEntries: string[], root: string | undefined, reading: Reading): Shell['locate'] {
  const bins = root ? PROJECT_BINS.map((bin) => path.join(root, bin)) : [];
  // A project's `bin` may wrap a program that is on the PATH too, so it comes last.
  const binstubs = root ? [path.join(root, 'bin')] : [];
  for (const folder of [...pathEntries, ...bins, ...binstubs]) reading.dependOn(folder);
  const find = (program: string): string | undefined => {
    if (program.startsWith('./')) return program;
    const ownIn = (folders: string[]): string | undefined => {
      const file = findProgram(program, machine, folders);
      return file && shellWord(path.relative(root ?? '', file), reading);
    };
    // Many systems have Python's programs only under their versioned names.
    const names = /^(python|pip)$/.test(program) ? [program, `${program}3`] : [program];
    return ownIn(bins) ?? names.find((name) => findProgram(name, machine, pathEntries)) ?? ownIn(binstubs);
  };
  const known = new Map<string, string | undefined>();
  return (program) => {
    if (!known.has(program)) known.set(program, find(program));
    return known.get(program);
  };
}

/** The editor's terminal may be given a PATH of its own. */
function terminalPath(installation: Installation): string[] {
  const { app, editorSetting } = installation;
  const env = app.editor && editorSetting(`terminal.integrated.env.${TERMINAL_SETTINGS[app.platform] ?? 'linux'}`);
  const own = isRecord(env) ? (env.PATH ?? env.Path) : undefined;
  if (typeof own !== 'string') return pathFolders(installation);
  const PATH = own
    .replace(/\$\{env:(\w+)\}/g, (_, name: string) => getEnv(name, installation) ?? '')
    .replaceAll('${workspaceFolder}', installation.places.roots[0]?.path ?? '');
  // The shell's start-up files usually put the system's folders back.
  return [...pathFolders({ app, env: { PATH } }), ...pathFolders(installation)];
}
