import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { withJsonRpc } from '../../support/json-rpc';
import type { Scene } from '../conformance/scene';
import { onStart } from '../samples/json';
import type { useCodex } from './cli';

const [hook] = JSON.parse(onStart).hooks.SessionStart;
const hooks = (event: string, group: object) => JSON.stringify({ hooks: { [event]: [group] } });

export function testHookTrust(scene: Scene, { script, options, workspace, home }: ReturnType<typeof useCodex>) {
  it('agrees on hooks that were trusted, and doubts one that changed since', async () => {
    await scene.set({
      samples: {
        '.codex/hooks.json': hooks('SessionStart', {
          matcher: 'startup',
          hooks: [{ ...hook, timeout: 30, statusMessage: 'Wait' }],
        }),
        '.codex/config.toml': `[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = ${JSON.stringify(hook.command)}\n`,
        '~/.codex/hooks.json': hooks('UserPromptSubmit', { matcher: 'ignored', hooks: [hook] }),
      },
    });
    // This stores what /hooks stores when the person trusts a hook.
    const { data } = await withJsonRpc([script(), 'app-server'], options, async (request) => {
      await request('initialize', { clientInfo: { name: 'test', version: '1' } });
      return request('hooks/list', { cwds: [workspace] });
    });
    for (const { key, currentHash } of data[0].hooks) {
      appendFileSync(
        path.join(home, '.codex/config.toml'),
        `[hooks.state.'${key}']\ntrusted_hash = "${currentHash}"\n`,
      );
    }
    const edited = path.join(home, '.codex/hooks.json');
    writeFileSync(edited, readFileSync(edited, 'utf8').replace('node -e', 'node  -e'));
    const { rows } = await scene.observe();
    assert.deepEqual(
      rows.map((row) => [row.path, row.loads.codex, row.reached]),
      [
        ['.codex/config.toml', true, true],
        ['.codex/hooks.json', true, true],
        ['~/.codex/hooks.json', null, false],
      ],
    );
  });
}
