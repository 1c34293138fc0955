import { z } from 'zod';
import { InputError } from '../problem';
import { check, printCheck, type Check } from '../reports/check';
import type { Report } from '../tools/tool';
import { githubAnnotations, sarifLog } from './ci-formats';

const FORMATS = { github: githubAnnotations, sarif: sarifLog };

export const CHECK_FLAGS = {
  '--format <format>': 'print the findings for a pull request: github or sarif',
};

const input = z.object({
  format: z.enum(['github', 'sarif']).optional(),
  json: z.boolean().optional(),
});

interface CheckRun extends Check {
  readonly format?: keyof typeof FORMATS;
}

/** The check, with what only the command line adds to it. */
export const checkCommand: Report<typeof input, CheckRun> = {
  input,
  async run({ format, json }, call) {
    if (format && json) throw new InputError('Give --format or --json, not both.');
    return { ...(await check.run({}, call)), format };
  },
  render: (result) => check.render(result),
};

export function printCheckCommand(result: CheckRun): string {
  return result.format ? FORMATS[result.format](result) : printCheck(result);
}
