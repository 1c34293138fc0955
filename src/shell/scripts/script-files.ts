import path from 'node:path';
import type { ProjectFiles } from '../project-files';
import { shellWord } from '../quote';
import { pythonRunner } from '../toolchains/python';
import type { Script, ScriptReader } from './script';

const FOLDERS = ['', 'scripts', 'script', 'bin'];
const MAX_FILES = 100;
/** The root holds many a `.py` and `.js` file that is no script. */
const FILE_NAME = { root: /^[a-z][\w.-]*\.(sh|ps1)$/i, folder: /^[a-z][\w-]*(\.(sh|bash|ps1|py|[cm]?js))?$/i };
const SHELL = /^#!.*\b((?:ba|z)?sh)\b/;
const PYTHON_TOOL = /^\s*(\w+=\S+ )*(python3?|pytest|coverage|ruff|mypy|black|alembic)\s/;
/** A comment or docstring that opens the file, unless it is a licence, a directive or about the shell's options. */
const OPENING =
  /^(?:#!.*\n)?\s*(?:(?:#|\/\/|\/\*+|"""|<#)[\s*#]*)(?!.*(?:copyright|licen[cs]e|shellcheck|coding[:=]|\nset -))([a-z].*)/i;

/** The script files in the project's root and in its folders for scripts. */
export const scriptFiles: ScriptReader = async (project) => {
  const listed = FOLDERS.filter((folder) => folder === '' || project.has(folder)).map(async (folder) => {
    const names = (await project.entriesOf(folder))
      .filter((entry) => entry.isFile() && FILE_NAME[folder ? 'folder' : 'root'].test(entry.name))
      .map(({ name }) => path.posix.join(folder, name));
    const firstLeftOut = names[MAX_FILES];
    if (firstLeftOut) {
      const message = `Only the first ${MAX_FILES} script files of its folder are read.`;
      project.report(firstLeftOut, 1, message, 'Give those that matter a name in a Makefile or package.json.');
    }
    return names.slice(0, MAX_FILES);
  });
  const scripts = await Promise.all((await Promise.all(listed)).flat().map((file) => readScript(file, project)));
  return scripts.flatMap((script) => script ?? []);
};

async function readScript(file: string, project: ProjectFiles): Promise<Script | undefined> {
  // `bin` often holds compiled programs, which are no fault.
  const text = (await project.textIfAny(file)) ?? '';
  const { name, ext } = path.posix.parse(file);
  const shell = SHELL.exec(text)?.[1] ?? (/sh$/.test(ext) ? 'bash' : undefined);
  const interpreter = shell ?? interpreterOf(ext, text);
  if (!text || !interpreter) return undefined;
  const body = shell ? text.split('\n').filter((line) => !/^\s*(#|set [-+]|$)/.test(line)) : [];
  const needsEnvironment = interpreter === 'python' || body.some((line) => PYTHON_TOOL.test(line));
  return {
    name,
    description: OPENING.exec(text)?.[1]?.replace(/\s*("""|\*\/)$/, '') ?? '',
    body: body.join('\n'),
    command: `${needsEnvironment ? await pythonRunner(project) : ''}${interpreter} ${shellWord(file, project.reading)}`,
    isFile: true,
    file: project.pathOf(file),
    line: 1,
  };
}

/** Without a sign that it is meant to be run, a file of Python or JavaScript may be only a module of another. */
function interpreterOf(extension: string, text: string): string | undefined {
  if (extension === '.ps1') return 'pwsh';
  if (extension === '.py') return /^#!|^if __name__/m.test(text) ? 'python' : undefined;
  return extension.endsWith('js') && text.startsWith('#!') ? 'node' : undefined;
}
