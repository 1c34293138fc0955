import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { builtCli } from '../../support/cli';
import { scratch } from '../../support/installation';
import { environmentOf } from '../../support/programs';

// A limit of zero on the size of files fails every write as a full disk does. Windows has no such limit.
if (process.platform !== 'win32') {
  describe('on a disk that takes no more bytes', () => {
    const [cwd, state] = [scratch({ 'README.md': '# Faxes\n\nDial nine first.\n' }), scratch()];
    const env = environmentOf(scratch(), { XDG_STATE_HOME: state });
    const run = (limit: string, ...args: string[]) =>
      spawnSync('sh', ['-c', `ulimit -f ${limit}; exec "$@"`, 'sh', process.execPath, builtCli, ...args], {
        cwd,
        env,
        encoding: 'utf8',
      });
    const baselines = () => {
      const folder = path.join(state, 'agent-self-knowledge', 'baselines');
      return readdirSync(folder).map((name) => readFileSync(path.join(folder, name), 'utf8'));
    };

    it('still searches the docs', () => {
      const { status, stdout } = run('0', 'docs', 'dial nine');
      assert.deepEqual([status, stdout.includes('Dial nine first.')], [0, true]);
    });

    it('says that the baseline was not saved, and keeps the old one', () => {
      assert.equal(run('1000', 'mark-seen').status, 0);
      const before = baselines();
      const { status, stderr } = run('0', 'mark-seen');
      assert.equal(status, 3);
      assert.match(stderr, /baseline/i);
      assert.deepEqual(baselines(), before);
    });
  });
}

describe('with no baseline', () => {
  it('names a command that marks one, although the executable is not on the PATH', () => {
    const options = { cwd: scratch(), env: environmentOf(scratch(), { PATH: '' }), encoding: 'utf8' as const };
    const { stdout } = spawnSync(process.execPath, [builtCli, 'describe', '--part', 'changes', '--json'], options);
    assert.ok(JSON.parse(stdout).message.includes(builtCli), stdout);
  });
});
