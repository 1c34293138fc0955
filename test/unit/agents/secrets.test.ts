import assert from 'node:assert/strict';
import { AGENTS } from '../../../src/agents';
import { withoutFileText } from '../../../src/problem';
import { customizationsOf, installationOf } from '../../support/installation';

describe('a token pasted in place of a variable’s name', () => {
  const token = 'ghp_SAMPLE7f3a9c1e5b0d4f6a8c2e1b3d5f7a9c0e';
  const wiki = { command: 'node', env: { A: `\${env:${token}}`, B: `\${${token}}` } };
  const files = {
    '.mcp.json': { mcpServers: { wiki } },
    '.gemini/settings.json': { mcpServers: { wiki } },
    '.codex/config.toml': `[mcp_servers.wiki]\ncommand = "node"\nenv = { A = "${wiki.env.A}", B = "${wiki.env.B}" }\n`,
  };

  for (const { id } of AGENTS) {
    it(`is in no finding for ${id}`, async () => {
      const { servers } = await customizationsOf(installationOf(files), [id]);
      const problems = servers.flatMap((server) => server.problems.map(withoutFileText));
      assert.ok(problems.length > 0);
      assert.doesNotMatch(JSON.stringify(problems), /SAMPLE7f3a/);
    });
  }
});
