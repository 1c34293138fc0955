// What Codex itself writes into its home: the skills that come with it, and its log.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { customizationsOf, projectRoot } from '../../support/installation';
import { withJsonRpc } from '../../support/json-rpc';
import { runProgram } from '../../support/programs';
import { until } from '../../support/until';
import type { Scene } from '../conformance/scene';
import type { useCodex } from './cli';

export function testOwnFiles(scene: Scene, cli: ReturnType<typeof useCodex>) {
  it('agrees on the skills that come with it', async () => {
    await scene.set({ samples: {} });
    const { seen } = await scene.observe();
    const { files } = await customizationsOf(scene.installation, ['codex']);
    assert.ok(files.some(({ loads }) => loads.codex));
    for (const { name, scope, loads } of files)
      assert.deepEqual([name, scope, loads.codex], [name, 'agent', seen.includes(`/${name}/SKILL.md`)]);
  });

  it('reads a crash from its log where Node has SQLite, and else names its own command', async () => {
    const crashing = `[mcp_servers.ledger]\ncommand = "node"\nargs = ["-e", "require('left-out')"]\n`;
    await scene.set({ samples: { '.codex/config.toml': crashing } });
    const home = path.join(cli.home, '.codex');
    const logged = () =>
      readdirSync(home)
        .filter((name) => /^logs_2\.sqlite(-wal)?$/.test(name))
        .map((name) => readFileSync(path.join(home, name), 'latin1'))
        .join();
    // The app server is what an interactive chat runs on.
    await withJsonRpc([cli.script(), ...cli.onModel(), 'app-server'], cli.options, async (request) => {
      await request('initialize', { clientInfo: { name: 'test', version: '1' } });
      const { thread } = await request('thread/start', { cwd: cli.workspace });
      await request('turn/start', { threadId: thread.id, input: [{ type: 'text', text: 'Hello.' }] });
      await until(() => logged().includes('MCP server startup failed server_name="ledger"'));
    });
    const args = [path.join(projectRoot, 'dist/cli.js'), 'why', 'ledger', '--harness', 'codex'];
    assert.match(
      await runProgram(process.execPath, args, cli.options),
      process.getBuiltinModule('node:sqlite') ? /failed in Codex[^]*Cannot find module/ : /not exposed.*`\/mcp`/,
    );
  });
}
