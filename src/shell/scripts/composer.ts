import * as z from 'zod';
import { parseJsonc } from '../../files/jsonc';
import { shellWord } from '../quote';
import type { ScriptReader } from './script';

const NAME = 'composer.json';
const schema = z.object({
  scripts: z.record(z.string(), z.union([z.string(), z.array(z.string())]).catch('')).catch({}),
  'scripts-descriptions': z.record(z.string(), z.string()).catch({}),
});

export const composerScripts: ScriptReader = async (project) => {
  const text = await project.text(NAME);
  if (!text) return [];
  const { value, error, lineOf } = parseJsonc(text);
  if (error) project.report(NAME, error.line, `Invalid JSON: ${error.cause}. None of its scripts can be run.`);
  const { data } = schema.safeParse(error ? {} : value);
  // Composer runs the scripts of its events by itself.
  return Object.entries(data?.scripts ?? {})
    .filter(([name]) => !/^(pre|post)-/.test(name))
    .map(([name, steps]) => ({
      name,
      description: data?.['scripts-descriptions'][name] ?? '',
      // `@php` and `@composer` stand for those programs.
      body: [steps].flat().join('\n').replace(/^@/gm, ''),
      command: `composer run ${shellWord(name, project.reading)}`,
      file: project.pathOf(NAME),
      line: lineOf(['scripts', name]),
    }));
};
