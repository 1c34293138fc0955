import { parse, TomlError } from 'smol-toml';
import { isRecord } from '../../is-record';
import { shellWord } from '../quote';
import { pythonRunner } from '../toolchains/python';
import { commentAbove, type ScriptReader } from './script';

const NAME = 'pyproject.toml';

export const pyprojectScripts: ScriptReader = async (project) => {
  const text = await project.text(NAME);
  if (!text) return [];
  let document: unknown;
  try {
    document = parse(text);
  } catch (error) {
    project.report(
      NAME,
      error instanceof TomlError ? error.line : 1,
      'Its scripts are not known, since it is not valid TOML.',
    );
    return [];
  }
  const runner = await pythonRunner(project);
  const prefixByTable = {
    'project.scripts': runner,
    'tool.poetry.scripts': 'poetry run ',
    'tool.poe.tasks': `${runner}poe `,
    'tool.taskipy.tasks': `${runner}task `,
    'tool.pdm.scripts': 'pdm run ',
    'tool.hatch.envs.default.scripts': 'hatch run ',
    'tool.pixi.tasks': 'pixi run ',
    'tool.rye.scripts': 'rye run ',
  };
  const lines = text.split('\n');
  return Object.entries(prefixByTable).flatMap(([table, prefix]) => {
    const scripts = table.split('.').reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), document);
    const start = lines.findIndex((line) => line.startsWith(`[${table}`));
    return Object.entries(isRecord(scripts) ? scripts : {})
      .filter(([name]) => !name.startsWith('_'))
      .map(([name, written]) => {
        const defines = (line: string): boolean =>
          line
            .replace(`[${table}.`, '')
            .replaceAll('"', '')
            .split(/[\s=\].]/, 1)[0] === name;
        const index = Math.max(
          0,
          lines.findIndex((line, at) => at >= start && defines(line)),
        );
        const {
          help,
          description = help,
          cmd,
          shell,
          script = cmd ?? shell,
        } = isRecord(written) ? written : { script: written };
        const trailing = /\s#\s+([^"']*)$/.exec(lines[index] ?? '')?.[1];
        return {
          name,
          description: typeof description === 'string' ? description : (trailing ?? commentAbove(lines, index)),
          body: [script]
            .flat()
            .filter((step) => typeof step === 'string')
            .join('\n'),
          command: prefix + shellWord(name, project.reading),
          file: project.pathOf(NAME),
          line: index + 1,
        };
      });
  });
};
