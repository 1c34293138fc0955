import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { withAgentsTable } from '../../../scripts/agents-table';
import { projectRoot } from '../../support/installation';

describe('the README’s table of agents', () => {
  it('is as the code defines it', () => {
    const readme = readFileSync(path.join(projectRoot, 'README.md'), 'utf8');
    assert.equal(readme, withAgentsTable(readme), 'Run: npm run generate');
  });
});
