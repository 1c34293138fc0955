import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { capabilities, contributes } from '../../../package.json';
import { rosterFor } from '../../../src/agents/roster';
import { contributedFiles, contributions } from '../../../src/contributions/contributions';
import { EDITOR_PROMPT_FILE, promptFor, serverPrompt } from '../../../src/profile/prompt';
import { installationOf, projectRoot } from '../../support/installation';

const HINT = 'Run: npm run generate';

describe('the contributions', () => {
  it('are in package.json as the code defines them', () => {
    assert.deepEqual(contributes, JSON.parse(JSON.stringify(contributions())), HINT);
  });

  it('point to files that are as the code defines them', () => {
    for (const [file, text] of Object.entries(contributedFiles())) {
      assert.equal(readFileSync(path.join(projectRoot, file), 'utf8'), text, HINT);
    }
  });

  it('restrict only settings that exist', () => {
    const { restrictedConfigurations } = capabilities.untrustedWorkspaces;
    assert.deepEqual(
      restrictedConfigurations.filter((id) => !(id in contributes.configuration.properties)),
      [],
    );
  });
});

describe('what every request pays, in o200k tokens', () => {
  const atMost = (limit: number, text: string) => assert.ok(countTokens(text) <= limit, `${countTokens(text)} tokens`);
  const definitions = contributes.languageModelTools.map(({ name, modelDescription: description, inputSchema }) =>
    JSON.stringify({ type: 'function', function: { name, description, parameters: inputSchema } }),
  );

  it('is at most 150 for the prompt section', () => {
    atMost(150, EDITOR_PROMPT_FILE);
    atMost(150, serverPrompt({ installation: installationOf(), roster: rosterFor(installationOf()) })!);
    atMost(150, promptFor({ installation: installationOf(), roster: rosterFor(installationOf()) }));
  });

  it('is at most 130 for about_me', () =>
    atMost(
      130,
      definitions.find((text) => text.includes('"about_me"')),
    ));

  it('is at most 620 for all seven tools', () => {
    assert.equal(definitions.length, 7);
    atMost(620, definitions.join());
  });
});
