import * as z from 'zod';
import { parseStrictYaml } from '../../loading/markdown/strict-yaml';
import { shellWord } from '../quote';
import { commentAbove, type ScriptReader } from './script';

const NAMES = [
  'Taskfile.yml',
  'taskfile.yml',
  'Taskfile.yaml',
  'taskfile.yaml',
  'Taskfile.dist.yml',
  'Taskfile.dist.yaml',
];

const text = z.string().catch('');
const step = z.union([z.string(), z.object({ cmd: text }).transform(({ cmd }) => cmd)]).catch('');
const taskSchema = z.object({
  desc: text,
  summary: text,
  cmd: step,
  cmds: z.array(step).catch([]),
  internal: z.boolean().catch(false),
});
const fileSchema = z.object({ tasks: z.record(z.string(), z.unknown()).catch({}) });

export const taskfileTasks: ScriptReader = async (project) => {
  const name = NAMES.find((each) => project.has(each));
  const source = name && (await project.text(name));
  if (!source) return [];
  const parsed = parseStrictYaml(source);
  if ('error' in parsed) {
    project.report(name, parsed.line, `Its tasks are not known, since it cannot be read as YAML: ${parsed.error}.`);
    return [];
  }
  const lines = source.split('\n');
  return Object.entries(fileSchema.parse(parsed.data).tasks).flatMap(([task, written]) => {
    // A task may be written as its commands alone.
    const { desc, summary, cmd, cmds, internal } =
      taskSchema.safeParse(written).data ?? taskSchema.parse({ cmds: [written].flat() });
    const index = Math.max(
      0,
      lines.findIndex((line) => line.replace(/^ {1,4}|["']/g, '').trimEnd() === `${task}:`),
    );
    return internal
      ? []
      : {
          name: task,
          description: desc || summary || commentAbove(lines, index),
          body: [cmd, ...cmds].filter(Boolean).join('\n'),
          command: `task ${shellWord(task, project.reading)}`,
          file: project.pathOf(name),
          line: index + 1,
        };
  });
};
