import assert from 'node:assert/strict';
import path from 'node:path';
import { customizationsOf, installationOf, scratch } from '../../support/installation';

describe('a home that COPILOT_HOME has moved', () => {
  it('is where near misses are looked for, and where their fixes lead', async () => {
    const home = scratch({
      'skill/a/SKILL.md': '---\ndescription: Tidies\n---\n',
      'mcp.json': { mcpServers: { db: { url: 'http://a' } } },
    });
    const { files, servers } = await customizationsOf(installationOf({}, { env: { COPILOT_HOME: home } }), ['copilot']);
    assert.equal(files[0].problems[0].quickFix.moveTo, path.join(home, 'skills/a'));
    assert.ok(servers[0].problems[0].fix.includes(path.join(home, 'mcp-config.json')));
  });
});
