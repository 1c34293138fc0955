import type { ProjectFiles } from './project-files';
import { workspaceFolders } from './scripts/package-json';

const MAX_SUBPROJECTS = 100;
/** Folders that only group a repository's projects. */
const GROUP = /^(apps|packages|services|libs|projects|modules|src)$/;
const NO_PROJECT =
  /(^|\/)(examples?|samples?|tests?|fixtures?|templates?|vendor|third.party|build|dist|out|target|v?env)$/;
/** The files of a project that is built by itself. */
const STANDALONE =
  /^(package\.json|pyproject\.toml|requirements\.txt|manage\.py|go\.mod|Gemfile|composer\.json|mix\.exs|pubspec\.yaml)$/;
/** Below a project of the same kind, these are its modules, which its own commands build. */
const MODULAR = [/^Cargo\.toml$/, /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/, /\.(slnx?|[cf]sproj)$/];

/** The folders that are projects of their own, such as `backend` or `services/billing`, with `/`. */
export async function subprojectsOf(root: ProjectFiles): Promise<{ name: string; project: ProjectFiles }[]> {
  const top = (await root.foldersBelow('', 1)).filter(Boolean);
  const below = await Promise.all(top.map((name) => root.foldersBelow(name, GROUP.test(name) ? 1 : 0)));
  // The scripts of a package manager's workspace are run from the root, and are read with the root's.
  const members = new Set(await workspaceFolders(root));
  const names = below.flat().filter((name) => !members.has(name) && !NO_PROJECT.test(name));
  const opened = await Promise.all(names.map(async (name) => ({ name, project: await root.below(name) })));
  const found = opened.filter(
    ({ project }) => project.has(STANDALONE) || MODULAR.some((file) => project.has(file) && !root.has(file)),
  );
  const firstLeftOut = found[MAX_SUBPROJECTS];
  if (firstLeftOut) {
    const message = `Only the commands of the first ${MAX_SUBPROJECTS} projects in subfolders are read.`;
    root.report(firstLeftOut.name, 1, message, 'Open a smaller folder.');
  }
  return found.slice(0, MAX_SUBPROJECTS);
}
