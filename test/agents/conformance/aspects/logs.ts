import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectRoot, writeFiles } from '../../../support/installation';
import type { Aspect } from '../driver';
import { Scene } from '../scene';

const SECRET = 'k3Jx9Qw7Zp2Lm8Vb';

const SUBJECTS = [
  {
    part: 'server',
    name: 'ledger',
    script: 'ledger.cjs',
    broken: 'require("left-out");',
    mended: `import("${pathToFileURL(path.join(projectRoot, 'test/fixtures/notes-server.mjs'))}");`,
    told: /Cannot find module|MODULE_NOT_FOUND/,
  },
  {
    part: 'hook',
    name: 'guard.cjs',
    script: 'guard.cjs',
    broken: `console.error("Error: the vault refused ${SECRET}"); process.exitCode = 3;`,
    mended: '',
    told: /the vault refused/,
  },
] as const;

/** `diagnose` tells of a server that really crashes and a hook that really fails, until they work again. */
export const aspect: Aspect = (driver, { id }) => {
  const { logs } = driver;
  if (!logs) return;
  const subjects = SUBJECTS.filter(({ part }) => logs[part]);
  const names = subjects.map(({ name }) => name);
  const writeScripts = (state: 'broken' | 'mended') =>
    writeFiles(driver.folders.workspace, Object.fromEntries(subjects.map((each) => [each.script, each[state]])));

  describe('logs', () => {
    it('quotes a failure with its time and no secret, and a later success clears it', async () => {
      const scenes = subjects.map(({ part, script }) => {
        const file = path.join(driver.folders.workspace, script).replaceAll('\\', '/');
        return logs[part]!(part === 'server' ? file : `node ${file}`);
      });
      const merged = (key: 'samples' | 'support' | 'settings') => Object.assign({}, ...scenes.map((each) => each[key]));
      await new Scene(driver, [id]).set({
        samples: merged('samples'),
        support: merged('support'),
        settings: merged('settings'),
      });

      writeScripts('broken');
      const failing = await logs.run(names);
      subjects.forEach(({ told }, index) => {
        assert.match(failing[index], /failed in .* at \d{4}-\d\d-\d\d \d\d:\d\d UTC/);
        assert.match(failing[index], told);
        assert.ok(!failing[index].includes(SECRET));
      });

      writeScripts('mended');
      const working = await logs.run(names);
      subjects.forEach(({ part }, index) => {
        assert.match(working[index], part === 'server' ? /MCP server `ledger`/ : /The hook/);
        assert.doesNotMatch(working[index], /failed in/);
      });
    });
  });
};
