import assert from 'node:assert/strict';
import type { Installation } from '../../../src/installation/installation';
import { approvalReport } from '../../../src/reports/approval';
import { check, foundError } from '../../../src/reports/check';
import { installationOf, writeFiles, type Files } from '../../support/installation';
import { run } from '../loading/support';

const SETTING = 'chat.tools.terminal.autoApprove';

function inTerminal(files: Files = {}, overrides: Partial<Installation> = {}) {
  const installation = installationOf(files, overrides);
  return { ...installation, app: { surface: 'terminal', version: '1.0.0', platform: 'linux' } } as Installation;
}

const withRules = (rules: object, more = {}) => inTerminal({ '.vscode/settings.json': { [SETTING]: rules, ...more } });

const approval = (command: string, installation: Installation, harness = 'local') =>
  run(approvalReport, { command, harness }, installation);

describe('approval in Local', () => {
  const installation = withRules({
    'npm test': true,
    '/^make (build|test)$/': true,
    git: true,
    'git push': false,
    'bin/test.sh': true,
    '/--force/': { approve: false, matchCommandLine: true },
    '/^cd web && bun x$/': { approve: true, matchCommandLine: true },
    curl: null,
  });
  for (const [command, decision, rule] of [
    ['ls | wc -l', 'allow', null],
    ['find . -delete', 'ask', null],
    ['curl localhost', 'ask', null],
    ['npm test:unit > out.txt', 'allow', '"npm test": true'],
    ['npm testing', 'ask', null],
    ['make build -j4', 'ask', null],
    ['./bin/test.sh', 'allow', '"bin/test.sh": true'],
    ['npm test && git push', 'ask', '"git push": false'],
    ['git add --force', 'ask', '"/--force/": {"approve":false,"matchCommandLine":true}'],
    ['cd web && bun x', 'allow', '"/^cd web && bun x$/": {"approve":true,"matchCommandLine":true}'],
    ['npm test $(terraform output)', 'ask', null],
    ['A=1 npm test', 'ask', null],
    ['npm test > ~/out.txt', 'ask', null],
    ['npm "test', 'unknown', null],
  ]) {
    it(`is ${decision} for ${command}`, async () => {
      const result = await approval(command!, installation);
      assert.deepEqual([result.decision, result.rule], [decision, rule]);
    });
  }

  it('names the rule’s file and line', async () => {
    const text = approvalReport.render(await approval('git push', installation));
    assert.match(text, /^\*\*ask\*\*: Local asks.*false wins over "git": true.*`\.vscode\/settings\.json:6`/s);
  });

  for (const command of ['make build -j4', 'rm -rf build', 'python -c "print(1)"']) {
    it(`offers a change that allows ${command}`, async () => {
      const { change } = await approval(command, withRules({}));
      const entries = change!.match(/"(?:[^"\\]|\\.)+": (true|null)/g)!;
      assert.equal((await approval(command, withRules(JSON.parse(`{${entries}}`)))).decision, 'allow');
    });
  }

  it('merges the person’s rules under the workspace’s, and drops those of a workspace that is not trusted', async () => {
    const both = withRules({ make: false });
    writeFiles(both.places.profile!, { 'settings.json': { [SETTING]: { make: true, bun: true } } });
    assert.equal((await approval('bun x', both)).path, '~/profile/settings.json');
    assert.equal((await approval('make', both)).decision, 'ask');
    assert.equal((await approval('make', { ...both, trusted: false })).decision, 'allow');
  });

  it('takes the editor’s own defaults there, in the syntax of a newer Node', async () => {
    const editor = installationOf(
      {},
      { editorSetting: (id) => (id === SETTING ? { '/^hg (?-i:st)/': true } : undefined) },
    );
    assert.equal((await approval('hg st', editor)).decision, 'allow');
    assert.equal((await approval('ls', editor)).decision, 'ask');
  });

  for (const [id, value, command, decision] of [
    ['chat.tools.terminal.enableAutoApprove', false, 'ls', 'ask'],
    ['chat.tools.terminal.ignoreDefaultAutoApproveRules', true, 'ls', 'ask'],
    ['chat.tools.terminal.blockDetectedFileWrites', 'all', 'ls > a', 'ask'],
    ['chat.tools.eligibleForAutoApproval', { runInTerminal: false }, 'ls', 'ask'],
    ['chat.permissions.default', 'autopilot', 'rm a', 'allow'],
    ['chat.agent.sandbox.enabled', 'on', 'make', 'unknown'],
  ] as const) {
    it(`is ${decision} under ${id}`, async () => {
      assert.equal((await approval(command, withRules({}, { [id]: value }))).decision, decision);
    });
  }

  it('gives up on a pattern that never ends', async () => {
    const { decision, reason } = await approval(`${'a'.repeat(60)}!`, withRules({ '/^(a+)+$/': true }));
    assert.deepEqual([decision, /takes too long/.test(reason)], ['unknown', true]);
  });

  it('shows no secret of a rule or of the command', async () => {
    const command = 'deploy --token k3Jx9Qw7Zp2Lm8Vb';
    const result = await approval(command, withRules({ [command]: true }));
    assert.equal(result.decision, 'allow');
    assert.doesNotMatch(JSON.stringify(result), /k3Jx9/);
  });
});

describe('approval in Copilot', () => {
  function withSaved(commandIdentifiers: string[], overrides: Partial<Installation> = {}) {
    const installation = inTerminal({ '.vscode/settings.json': { [SETTING]: { make: true } } }, overrides);
    const location = { tool_approvals: [{ kind: 'commands', commandIdentifiers }] };
    const locations = { [installation.places.roots[0].path]: location, '/elsewhere': location };
    writeFiles(installation.places.home, { '.copilot/permissions-config.json': { locations } });
    return installation;
  }

  it('names the saved approval, and says why a longer one does not match', async () => {
    const installation = withSaved(['npm test', 'npm run lint']);
    const { rule, path, line } = await approval('npm test -- a', installation, 'copilot');
    assert.deepEqual([rule, path, line], ['npm test', '~/.copilot/permissions-config.json', 8]);
    const { decision, notes } = await approval('npm run lint', installation, 'copilot');
    assert.equal(decision, 'ask');
    assert.match(notes.join(), /"npm run lint" never matches.*Write "npm run".*--allow-tool/);
  });

  it('does not take a wildcard after a command’s name for a secret', async () => {
    assert.equal((await approval('gh auth login', withSaved(['gh auth:*']), 'copilot')).rule, 'gh auth:*');
  });

  it('applies the editor’s rules only in the editor', async () => {
    assert.equal((await approval('make', withSaved([]), 'copilot')).decision, 'ask');
    const hosted = withSaved([], { env: { AI_AGENT: 'github_copilot_vscode_agent' } });
    assert.equal((await approval('make', hosted, 'copilot')).rule, '"make": true');
  });

  it('allows all under its variable', async () => {
    assert.equal(
      (await approval('make', withSaved([], { env: { COPILOT_ALLOW_ALL: '1' } }), 'copilot')).decision,
      'allow',
    );
  });
});

describe('the check of approval rules', () => {
  it('warns of each rule that can never decide, at its line, and of no other', async () => {
    const dead = { 'bun *': true, '/(/': true, '/a*/': true, '^go': true, 'a && b': true, 'git add .': true };
    const moreDead = { 'A=1 make': true, 'rm -rf build': true, tsc: 'true' };
    const sound = { 'ls *.md': true, '/.*/': true, 'scripts/': true, 'grep "a|b" src': true, curl: true, jq: null };
    const result = await run(check, {}, withRules({ ...dead, ...moreDead, ...sound }));
    assert.deepEqual(
      result.files[0].problems.map(({ code, severity, line }) => `${severity} ${code} ${line}`).sort(),
      Object.keys({ ...dead, ...moreDead })
        .map((_, index) => `warning dead-approval-rule ${index + 3}`)
        .sort(),
    );
    assert.equal(foundError(result), false);
  });
});
