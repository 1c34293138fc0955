import * as z from 'zod';
import { sideBySide, spansProducts, type Shared } from '../fixes/sharing/side-by-side';
import { trialOf } from '../fixes/trial';
import { InputError } from '../problem';
import { check, printCheck, type Check } from '../reports/check';
import { fixAll, printFixes, type Fixes } from '../reports/fixes';
import { printSideBySide } from '../reports/side-by-side';
import { joinBlocks } from '../text/markdown';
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
  /** Present when agents of more than one product are in play. */
  readonly sideBySide?: readonly Shared[];
  readonly format?: keyof typeof FORMATS;
}

/** The check, with what only the command line adds to it. */
export const checkCommand: Report<typeof input, CheckRun> = {
  input,
  async run({ fix, dryRun, includeUser, format, json }, call) {
    if (format && json) throw new InputError('Give --format or --json, not both.');
    const fixes = (fix ?? dryRun) ? await fixAll(call, { dryRun, includeUser }) : undefined;
    const rows = spansProducts(call.roster) && !format ? await sideBySide(trialOf(call)) : undefined;
    return { ...(await check.run({}, call)), fixes, sideBySide: rows, format };
  },
  render: (result) => check.render(result),
};

export function printCheckCommand(result: CheckRun): string {
  if (result.format) return FORMATS[result.format](result);
  if (result.fixes) return printFixes(result.fixes);
  const { sideBySide: rows = [], harnesses } = result;
  return joinBlocks(rows.length > 0 && printSideBySide(rows, harnesses), printCheck(result));
}
