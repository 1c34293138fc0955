import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { projectRoot } from './installation';
import type { ModelRequest } from './model';

const skill = (name: string, description: string) => ({
  [`.github/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\nFollow the steps.\n`,
});

export const PROSE = readFileSync(path.join(projectRoot, 'CONTRIBUTING.md'), 'utf8');

/** Always-on instructions of real prose, and a few skills. */
export const COSTLY_FILES = {
  '.github/copilot-instructions.md': PROSE,
  ...skill('release', 'Cuts a release. Use when asked to bump the version, write the changelog or tag a commit.'),
  ...skill('migrate-schema', 'Writes and checks a PostgreSQL migration. Use when a table or an index has to change.'),
  ...skill('triage', 'Sorts new bug reports by area and severity, and asks for the steps to reproduce them.'),
};

/** The total that an answer of `about_me`, part `cost`, gives; or the sum of its items that match. */
export function statedCost(answer: string, item?: RegExp) {
  if (item) {
    const lines = answer
      .split('\n')
      .filter((line) => line.startsWith('- ') && item.test(line) && !line.includes('deferred'));
    return lines.reduce((sum, line) => sum + parseInt(line.slice(2).replaceAll(',', '')), 0);
  }
  const [, total] = /carries ([\d,]+) tokens/.exec(answer) ?? assert.fail(`No total in: ${answer}`);
  return Number(total.replaceAll(',', ''));
}

/** What o200k counts for a request's tool definitions, and for all its other text, in any of the model APIs. */
export function tokensOf({ body }: ModelRequest) {
  const tools: unknown[] = [];
  const texts: string[] = [];
  JSON.stringify(body, (key, value) => {
    if (key === 'tools') return void tools.push(value);
    if (typeof value === 'string' && ['text', 'content', 'instructions'].includes(key)) texts.push(value);
    return value;
  });
  return { tools: countTokens(JSON.stringify(tools)), text: countTokens(texts.join('\n')) };
}

export function assertWithinTenPercent(stated: number, actual: number) {
  assert.ok(Math.abs(stated - actual) <= actual / 10, `${stated} tokens were stated, and o200k counts ${actual}`);
}
