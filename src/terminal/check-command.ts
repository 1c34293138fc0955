import { z } from 'zod';
import { InputError } from '../problem';
import { check, printCheck, type Check } from '../reports/check';
import { fixAll, printFixes, type Fixes } from '../reports/fixes';
import type { Report } from '../tools/tool';
import { githubAnnotations, sarifLog } from './ci-formats';

const FORMATS = { github: githubAnnotations, sarif: sarifLog };

export const CHECK_FLAGS = {
  '--fix': 'apply every fix that makes nothing worse, then list what needs a hand',
  '--dry-run': 'with --fix: print the diff, and write nothing',
  '--include-user': 'with --fix: also fix your own files outside the workspace',
  '--format <format>': 'print the findings for a pull request: github or sarif',
};

const input = z.object({
  fix: z.boolean().optional(),
  dryRun: z.boolean().optional(),
  includeUser: z.boolean().optional(),
  format: z.enum(['github', 'sarif']).optional(),
  json: z.boolean().optional(),
});

/** The check is of the files as they are after any fixes. */
interface CheckRun extends Check {
  readonly fixes?: Fixes;
  readonly format?: keyof typeof FORMATS;
}

/** The check, with what only the command line adds to it. */
export const checkCommand: Report<typeof input, CheckRun> = {
  input,
  async run({ fix, dryRun, includeUser, format, json }, call) {
    if (format && json) throw new InputError('Give --format or --json, not both.');
    const fixes = (fix ?? dryRun) ? await fixAll(call, { dryRun, includeUser }) : undefined;
    return { ...(await check.run({}, call)), fixes, format };
  },
  render: (result) => check.render(result),
};

export function printCheckCommand(result: CheckRun): string {
  if (result.format) return FORMATS[result.format](result);
  return result.fixes ? printFixes(result.fixes) : printCheck(result);
}
