import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { openSync } from 'node:fs';
import { builtCli, runCli } from '../../support/cli';
import { scratch } from '../../support/installation';
import { environmentOf } from '../../support/programs';

const BROKEN = '---\nname: a\ndescription: Review code: style\n---\n';

describe('check in CI', () => {
  const cwd = scratch({ 'web/.github/skills/a, 100%/SKILL.md': BROKEN });
  const check = (...args: string[]) => runCli(['check', '--workspace', 'web', ...args], { cwd });

  it('annotates a file by its path in the checkout', () => {
    const { status, stdout } = check('--format', 'github');
    assert.equal(status, 1);
    assert.match(stdout, /^::error file=web\/\.github\/skills\/a%2C 100%25\/SKILL\.md,line=3,title=invalid-yaml::Not/);
  });

  it('lets no name make a workflow command of its own', () => {
    const mcpServers = { 'a\n::stop-commands::x ##[error]y': { command: 'no-such-program' } };
    const { stdout } = runCli(['check', '--format', 'github'], { cwd: scratch({ '.mcp.json': { mcpServers } }) });
    assert.deepEqual(stdout.match(/^\s*::[\w-]+|##\[/gm), ['::error']);
  });

  it('writes SARIF with a rule for each result', () => {
    const { status, stdout } = check('--format', 'sarif');
    const { version, runs } = JSON.parse(stdout);
    const [{ ruleId, level, locations }] = runs[0].results;
    assert.deepEqual([status, version, ruleId, level], [1, '2.1.0', runs[0].tool.driver.rules[0].id, 'error']);
    assert.deepEqual(locations[0].physicalLocation, {
      artifactLocation: { uri: 'web/.github/skills/a%2C%20100%25/SKILL.md' },
      region: { startLine: 3 },
    });
  });

  it('refuses another format, and a format together with --json', () => {
    assert.deepEqual([check('--format', 'xml').status, check('--format', 'sarif', '--json').status], [2, 2]);
  });

  if (process.platform === 'linux') {
    it('gives one line and exit 3 when the output goes to a full disk', () => {
      const { status, stderr } = spawnSync(process.execPath, [builtCli, 'check'], {
        cwd,
        env: environmentOf(scratch()),
        stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
        encoding: 'utf8',
      });
      assert.deepEqual([status, stderr], [3, 'self-knowledge: The answer could not be written: the disk is full.\n']);
    });
  }
});
