import * as z from 'zod';
import { parseJsonc } from '../../files/jsonc';
import { isRecord } from '../../is-record';
import { shellLine } from '../quote';
import type { ScriptReader } from './script';

const NAME = '.vscode/tasks.json';
const PLATFORM_KEYS: Partial<Record<NodeJS.Platform, string>> = { win32: 'windows', darwin: 'osx', linux: 'linux' };

const text = z.string().catch('');
const taskSchema = z.object({
  label: z.string().min(1),
  detail: text,
  type: text,
  command: text,
  args: z.array(z.string()).default([]).catch(['${unknown}']),
  options: z.object({ cwd: z.string().optional(), env: z.unknown().optional() }).catch({}),
  dependsOn: z.unknown().optional(),
});

export const editorTasks: ScriptReader = async (project) => {
  const { value, error, lineOf } = parseJsonc((await project.text(NAME)) ?? '');
  if (error) project.report(NAME, error.line, `Invalid JSON: ${error.cause}. Some of its tasks may be missed.`);
  const tasks: unknown[] = isRecord(value) && Array.isArray(value.tasks) ? value.tasks : [];
  return tasks.filter(isRecord).flatMap((written, index) => {
    const own = written[PLATFORM_KEYS[project.reading.platform] ?? ''];
    const { data } = taskSchema.safeParse({ ...written, ...(isRecord(own) && own) });
    if (!data) return [];
    const inFolder = (word: string): string => word.replaceAll('${workspaceFolder}', '.');
    const body = `${inFolder(data.command)} ${shellLine(data.args.map(inFolder), project.reading)}`.trim();
    const { cwd = '.', env } = data.options;
    // Only the editor fills in its variables, runs other tasks first, and knows an extension's type of task.
    const isPlain =
      /^(shell|process|)$/.test(data.type) && !body.includes('${') && inFolder(cwd) === '.' && !env && !data.dependsOn;
    return {
      name: data.label,
      description: data.detail,
      body,
      command: isPlain && body ? body : undefined,
      file: project.pathOf(NAME),
      line: lineOf(['tasks', index]),
    };
  });
};
