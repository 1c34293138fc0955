import assert from 'node:assert/strict';
import path from 'node:path';
import { tools as ownTools } from '../../../../src/tools/table';
import { writeFiles } from '../../../support/installation';
import type { Aspect } from '../driver';
import { Scene } from '../scene';

const PROJECT = {
  'package.json': { scripts: { test: 'node --test' } },
  'package-lock.json': {},
  '.vscode/tasks.json': { tasks: [{ label: 'Reset database', type: 'shell', command: 'node reset.js' }] },
};

const EXPECTED = {
  'commit and push my changes': /Yes: use `git`/,
  'run the tests': /Yes: run `npm test`/,
  'reset my local db': /Yes: run `node reset.js`/,
  'run `no-such-program --help`': /Blocked: .*no-such-program is not installed/,
  'send an email to my manager': /No: /,
};

/** The table of built-in tools is what the real agent offers its model, and "can you" is answered with those. */
export const aspect: Aspect = (driver, { id, tools }) => {
  if (!tools) return;
  describe('built-in tools', () => {
    const needs = [...Object.keys(EXPECTED), 'edit a file'];
    let offered: string[];
    let answers: string[];

    before(async () => {
      await new Scene(driver, [id]).set({ samples: {} });
      writeFiles(driver.folders.workspace, PROJECT);
      const calls = needs.map((need) => ({ name: driver.toolName('find_capability'), input: { need } }));
      const turn = await driver.chat(`What can you do in ${path.basename(driver.folders.workspace)}?`, {
        steps: calls,
      });
      // The editor drops an earlier scene's notes server only some time after its file is gone.
      offered = turn.requests[0].tools.filter((name) => !name.endsWith('_find_note'));
      answers = turn.results.slice(-needs.length);
    });

    it('are those that the model is offered', () => {
      const nameOf = ({ name, windowsName }) => (process.platform === 'win32' && windowsName) || name;
      const isOurs = (name: string) => ownTools.some((tool) => name.endsWith(tool.name));
      const known = tools.builtIn.map((tool) => nameOf({ windowsName: undefined, ...tool }));
      const promised = known.filter((_, at) => !tools.builtIn[at].only && !tools.builtIn[at].isDeferred);
      assert.deepEqual(
        {
          unknown: offered.filter((name) => !known.includes(name) && !isOurs(name)),
          missing: promised.filter((name) => !offered.includes(name)),
        },
        { unknown: [], missing: [] },
      );
    });

    it('answer everyday needs, beside the terminal and the project’s scripts', () => {
      for (const [at, expected] of Object.values(EXPECTED).entries()) assert.match(answers[at], expected);
      const [, editor] = /Yes: call the tool `(\w+)`/.exec(answers.at(-1)) ?? [];
      assert.ok(offered.includes(editor) || (editor && /It is offered only/.test(answers.at(-1))), answers.at(-1));
    });
  });
};
