import path from 'node:path';
import { compact } from '../compact';
import { posixRelative } from '../files/paths';
import { fileSignature, isUnchanged, type FileSignature } from '../files/signature';
import { getEnv } from '../installation/environment';
import { findProgram, pathFolders, type Machine } from '../installation/find-program';
import type { Installation } from '../installation/installation';
import { isRecord } from '../is-record';
import type { LocatedProblem } from '../problem';
import { maskSecrets } from '../text/secrets';
import { ProjectFiles, type Reading } from './project-files';
import { shellWord } from './quote';
import { composerScripts } from './scripts/composer';
import { djangoCommands } from './scripts/django';
import { editorTasks } from './scripts/editor-tasks';
import { justRecipes } from './scripts/justfile';
import { makefileTargets } from './scripts/makefile';
import { packageScripts } from './scripts/package-json';
import { pyprojectScripts } from './scripts/pyproject';
import type { InFolder, Script } from './scripts/script';
import { scriptFiles } from './scripts/script-files';
import { taskfileTasks } from './scripts/taskfile';
import { subprojectsOf } from './subprojects';
import { toolchainsOf } from './toolchains';
import type { Toolchain } from './toolchains/toolchain';

/** What the agent's terminal can run. Nothing is ever run to find out, and no text here holds a secret. */
export interface Shell {
  readonly scripts: readonly InFolder<Script>[];
  readonly toolchains: readonly InFolder<Toolchain>[];
  /**
   * The word that starts a program in `folder`, or in the first workspace folder: its name, or its path where the
   * project has its own copy. Undefined if it is missing.
   */
  readonly locate: (program: string, folder?: string) => string | undefined;
  readonly problems: readonly LocatedProblem[];
}

export type ShellReader = (installation: Installation) => Promise<Shell>;

const READERS = [
  packageScripts,
  justRecipes,
  makefileTargets,
  taskfileTasks,
  pyprojectScripts,
  composerScripts,
  djangoCommands,
  editorTasks,
  scriptFiles,
];
/** Where package managers put a project's own programs. */
const PROJECT_BINS = ['node_modules/.bin', 'vendor/bin', '.venv/bin', '.venv/Scripts', 'venv/bin', 'venv/Scripts'];
const TERMINAL_SETTINGS: Partial<Record<NodeJS.Platform, string>> = { win32: 'windows', darwin: 'osx' };
const MAX_BODY_LENGTH = 500;

/** Reads again only when the PATH, or one of the files and folders that were read, has changed. */
export function shellReader(): ShellReader {
  let last: { key: string; signatures: ReadonlyMap<string, FileSignature>; shell: Shell } | undefined;
  return async (installation) => {
    const folders = terminalPath(installation);
    const key = JSON.stringify([folders, installation.places.roots]);
    if (last?.key === key && [...last.signatures.values()].every(isUnchanged)) return last.shell;
    // Several readers may use one path. Its first signature is older than all their reads.
    const signatures = new Map<string, FileSignature>();
    const dependOn = (file: string): void => void signatures.set(file, signatures.get(file) ?? fileSignature(file));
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
  for (const folder of pathEntries) reading.dependOn(folder);
  const read = async (project: ProjectFiles, folder: string | undefined, subproject?: string) => {
    const scripts = withoutHelpers((await Promise.all(READERS.map((reader) => reader(project)))).flat(), project);
    return {
      folder,
      scripts: scripts.map((script) => ({ package: subproject, ...withoutSecrets(script), folder })),
      toolchains: (await toolchainsOf(project)).map((toolchain) => ({ ...toolchain, package: subproject, folder })),
      locate: locator(installation, pathEntries, project),
    };
  };
  const inRoots = roots.map(async (root) => {
    const folder = roots.length > 1 ? root.name : undefined;
    const own = await ProjectFiles.open(root.path, reading);
    const below = (await subprojectsOf(own)).map(({ name, project }) =>
      read(project, path.posix.join(folder ?? '', name), name),
    );
    return Promise.all([read(own, folder), ...below]);
  });
  const projects = (await Promise.all(inRoots)).flat();
  const locateByDefault = projects[0]?.locate ?? locator(installation, pathEntries);
  return {
    scripts: projects.flatMap(({ scripts }) => scripts),
    toolchains: projects.flatMap(({ toolchains }) => toolchains),
    locate: (program, folder) => (projects.find((each) => each.folder === folder)?.locate ?? locateByDefault)(program),
    problems: reading.problems,
  };
}

/** A file that a named script runs is reached through that script. */
function withoutHelpers(scripts: readonly Script[], { folder }: ProjectFiles): Script[] {
  const bodies = scripts.flatMap(({ isFile, body }) => (isFile ? [] : body)).join('\n');
  return scripts.filter(({ isFile, file }) => !isFile || !bodies.includes(posixRelative(folder, file)));
}

function withoutSecrets(script: Script): Script {
  const { description, body, command } = script;
  const safeBody = maskSecrets(body.slice(0, MAX_BODY_LENGTH));
  // An editor's task is its own command line, which is of no use once a part of it is masked.
  const isUsable = command !== body || safeBody === body;
  return { ...script, description: maskSecrets(description), body: safeBody, command: isUsable ? command : undefined };
}

function locator(machine: Machine, pathEntries: string[], project?: ProjectFiles): Shell['locate'] {
  const bins = compact(project, project?.parent).flatMap((each) => PROJECT_BINS.map((bin) => each.pathOf(bin)));
  // A project's `bin` may wrap a program that is on the PATH too, so it comes last.
  const binstubs = compact(project?.pathOf('bin'));
  for (const folder of [...bins, ...binstubs]) project?.reading.dependOn(folder);
  const find = (program: string): string | undefined => {
    if (program.startsWith('./')) return program;
    const ownIn = (folders: string[]): string | undefined => {
      const file = findProgram(program, machine, folders);
      return file && shellWord(path.relative(project?.folder ?? '', file), machine.app);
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
