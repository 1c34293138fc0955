import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { projectRoot } from './installation';

const skill = (name: string, description: string) => ({
  [`.github/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\nFollow the steps.\n`,
});

/** Always-on instructions of real prose, and a few skills. */
export const COSTLY_FILES = {
  '.github/copilot-instructions.md': readFileSync(path.join(projectRoot, 'CONTRIBUTING.md'), 'utf8'),
  ...skill('release', 'Cuts a release. Use when asked to bump the version, write the changelog or tag a commit.'),
  ...skill('migrate-schema', 'Writes and checks a PostgreSQL migration. Use when a table or an index has to change.'),
  ...skill('triage', 'Sorts new bug reports by area and severity, and asks for the steps to reproduce them.'),
};

/** The total that an answer of `about_me`, part `cost`, gives. */
export function statedCost(answer: string) {
  const [, total] = /carries ([\d,]+) tokens/.exec(answer) ?? assert.fail(`No total in: ${answer}`);
  return Number(total.replaceAll(',', ''));
}

export function assertWithinTenPercent(stated: number, actual: number) {
  assert.ok(Math.abs(stated - actual) <= actual / 10, `${stated} tokens were stated, and o200k counts ${actual}`);
}
