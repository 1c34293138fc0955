import path from 'node:path';
import { MEGABYTE, readBytes } from '../../files/read-text';
import { findProgram } from '../../installation/find-program';
import { oneLine } from '../../text/markdown';
import { maskSecrets, readsAsWords } from '../../text/secrets';
import { finding, type Finding } from '../findings/finding';
import type { LoadingContext, LoadingRules, Origin } from '../rules';
import { PLUGIN_VARIABLE } from '../servers/variables';
import type { HookEntry } from './entries';
import { programsOfLine, scriptsOfLine } from './scripts';

/** Where a hook's file lies. `base` is its plugin's folder, or the project's where that is not the workspace folder. */
interface HookPlace extends Pick<Origin, 'scope'> {
  readonly root: string | undefined;
  readonly base: string | undefined;
}

const MAX_SHEBANG_BYTES = 256;
const LEADING_VARIABLE = /^(~|\$\(git rev-parse --show-toplevel\)|\$\w+|\$\{\w+\})(?=\/)/;

/** The scripts and programs of a hook that are missing or cannot be run. A path that cannot be worked out is left alone. */
export async function scriptFindings(
  { event, command = '', cwd, line }: HookEntry,
  place: HookPlace,
  { marksScriptsExecutable }: LoadingRules,
  context: LoadingContext,
): Promise<Finding[]> {
  const { disk, installation } = context;
  const user = `its ${oneLine(event, 60)} hook`;
  const findings = scriptsOfLine(command).map(async ({ path: written, isProgram }) => {
    const candidates = possiblePaths(written, cwd, place, context);
    const [file] = await disk.existing(...candidates);
    const data = { name: oneLine(maskSecrets(written), 200), user };
    if (!file) return candidates.length > 0 ? [finding('missing-script', { data, line })] : [];
    const isMarked = marksScriptsExecutable && command.startsWith(written) && !written.includes('$');
    if (!isProgram || installation.app.platform === 'win32') return [];
    if (!isMarked && !(await disk.isExecutable(file))) return [finding('not-executable', { data, line })];
    return (await hasReturnInShebang(file)) ? [finding('windows-line-ends', { data, line })] : [];
  });
  // On Windows the line may be PowerShell, whose commands are no programs.
  const absent = (installation.app.platform === 'win32' ? [] : programsOfLine(command))
    .filter((name) => readsAsWords(name) && !findProgram(name, installation))
    .map((name) => finding('missing-hook-program', { data: { name: oneLine(name, 60), user }, line }));
  return [...(await Promise.all(findings)).flat(), ...absent];
}

/** Linux then looks for an interpreter whose name ends in a carriage return. */
async function hasReturnInShebang(file: string): Promise<boolean> {
  const bytes = await readBytes(file, MEGABYTE);
  return !('failure' in bytes) && /^#!.*\r\n/.test(bytes.toString('latin1', 0, MAX_SHEBANG_BYTES));
}

function possiblePaths(
  written: string,
  cwd: string | undefined,
  { root, base, scope }: HookPlace,
  { installation: { places } }: LoadingContext,
): string[] {
  const project = (scope === 'plugin' ? undefined : base) ?? root ?? places.roots[0]?.path;
  const [lead = ''] = LEADING_VARIABLE.exec(written) ?? [];
  const rest = written.slice(lead.length);
  if (/[$%*?`{\\]/.test(rest) || (cwd && /^~|[$%]/.test(cwd))) return [];
  const name = lead.replace(/[${}]/g, '');
  const under = (...folders: (string | undefined)[]): string[] =>
    folders.flatMap((folder) => (folder ? [path.join(folder, rest)] : []));
  if (name === '~' || name === 'HOME') return under(places.home);
  if (PLUGIN_VARIABLE.test(name)) return scope === 'plugin' && name.endsWith('ROOT') ? under(base) : [];
  if (/_PROJECT_DIR$|^\(git /.test(name)) return scope === 'plugin' ? [] : under(project);
  if (lead) return [];
  if (path.isAbsolute(rest)) return [rest];
  return [project, base].flatMap((folder) => (folder ? [path.resolve(folder, cwd ?? '', rest)] : []));
}
