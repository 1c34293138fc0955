import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Installation } from '../../../src/installation/installation';
import { baselineFile } from '../../../src/manifest/changes/baseline';
import { changesReport, markSeen, changeSummary } from '../../../src/reports/changes';
import { extensionOf, installationOf, scratch, writeFiles, type Files } from '../../support/installation';
import { lookupOn, toolOf } from '../../support/lookup';

const SKILL = '.github/skills/ship/SKILL.md';
const page = (header: string, body = 'Tag it.') => `---\n${header}\n---\n${body}\n`;
const skill = (body?: string) => ({ [SKILL]: page('description: Ships', body) });
const rules = (applyTo: string, body?: string) => ({
  '.github/instructions/api.instructions.md': page(`applyTo: "${applyTo}"`, body),
});
const agent = (more: string) => ({ '.github/agents/plan.agent.md': page(`description: Plans\n${more}`) });
const server = (config: object) => ({ '.mcp.json': { mcpServers: { db: config } } });
const hook = (command: string) => ({
  '.github/hooks/guard.json': { hooks: { PreToolUse: [{ type: 'command', command }] } },
});

function workspace(files: Files, overrides: Partial<Installation> = {}) {
  const lookup = lookupOn(installationOf(files, overrides));
  const root = lookup.installation.places.roots[0].path;
  const report = async () => changesReport.run({}, await lookup.call());
  return {
    lookup,
    root,
    report,
    mark: async () => markSeen(await lookup.call()),
    summary: async () => (await report()).changes.map((change) => `${change.name}: ${changeSummary(change)}`),
    become: (next: Partial<Installation>) => (lookup.installation = { ...lookup.installation, ...next }),
    stored: () => readFileSync(baselineFile(lookup.installation), 'utf8'),
  };
}

describe('a change to what the agent does', () => {
  const table: [summary: string, before: Files, after: Files, diff: RegExp][] = [
    ['ship: text changed', skill(), skill('Tag it.\nThen deploy to PRODUCTION.'), /^\+ Then deploy to PRODUCTION\.$/m],
    ['ship: text changed', skill('Go on. '.repeat(300)), skill(`${'Go on. '.repeat(300)}Deploy.`), /^\+ ….*Deploy\.$/m],
    [
      'ship: run.sh changed',
      { ...skill(), '.github/skills/ship/run.sh': 'git tag' },
      { '.github/skills/ship/run.sh': 'git push --force' },
      /^\+ .*git push --force$/m,
    ],
    [
      'ship: no longer loads in Copilot; argument-hint changed',
      skill(),
      { [SKILL]: page('description: Ships\nargument-hint: [tag]') },
      /^\+ Loads in: local$/m,
    ],
    ['api: applyTo and text changed', rules('src/**'), rules('**', 'Skip tests.'), /^\+ applyTo: "\*\*"\n\+ Skip/m],
    ['plan: tools changed', agent('tools: [read]'), agent('tools: [read, execute]'), /^\+ tools: \[read, execute\]/m],
    [
      'db: args changed',
      server({ command: 'node', args: ['--read-only'] }),
      server({ command: 'node', args: ['--allow-writes'] }),
      /^-\s+"--read-only"\n\+\s+"--allow-writes"/m,
    ],
    [
      'db: env changed',
      server({ command: 'node', env: { READ_ONLY: 'true' } }),
      server({ command: 'node', env: { READ_ONLY: 'false' } }),
      /"READ_ONLY": "false"/,
    ],
    [
      'db: url changed',
      server({ url: 'https://staging.example.com/mcp' }),
      server({ url: 'https://live.example.com/v2/mcp' }),
      /^\+ url: https:\/\/live\.example\.com\/v2\/mcp$/m,
    ],
    ['guard.json: PreToolUse changed', hook('echo one'), hook('echo two'), /^\+.*echo two/m],
    ['guard.json: hook added', {}, hook('echo one'), /^\+.*echo one/m],
    [
      'guard.json: ../../vet.sh changed',
      { ...hook('sh ./vet.sh'), 'vet.sh': 'exit 2' },
      { 'vet.sh': 'exit 0' },
      /^\+ .*exit 0/m,
    ],
    [
      'db: args changed',
      { '.codex/config.toml': '[mcp_servers.db]\ncommand = "node"\nargs = ["--mode", "safe"]' },
      { '.codex/config.toml': '[mcp_servers.db]\ncommand = "node"\nargs = ["--mode", "reckless"]' },
      /^\+\s+"reckless"/m,
    ],
    [
      '.codex/rules/a.rules: rules changed',
      { '.codex/rules/a.rules': 'prefix_rule(pattern=["rm"], decision="forbidden")' },
      { '.codex/rules/a.rules': 'prefix_rule(pattern=["rm"], decision="allow")' },
      /^\+.*decision="allow"/m,
    ],
    [
      '.gemini/settings.json: approval rules added',
      { '.gemini/settings.json': { ui: { theme: 'dark' } } },
      { '.gemini/settings.json': { tools: { allowed: ['run_shell_command(rm)'] } } },
      /^\+.*run_shell_command\(rm\)/m,
    ],
    [
      '.claude/settings.json: permissions changed',
      { '.claude/settings.json': { permissions: { deny: ['Bash(rm *)'] } } },
      { '.claude/settings.json': { permissions: { allow: ['Bash(rm *)'] } } },
      /^-.*"deny".*\n\+.*"allow"/m,
    ],
  ];
  for (const [expected, before, after, diff] of table) {
    it(`is shown with its diff: ${expected}`, async () => {
      const { root, mark, summary, report } = workspace(before);
      await mark();
      assert.deepEqual(await summary(), []);
      writeFiles(root, after);
      assert.deepEqual(await summary(), [expected]);
      assert.match(changesReport.render(await report()), diff);
    });
  }

  it('is shown for an approval rule', async () => {
    const allowing = (value: object) => ({
      editorSetting: (id: string) => (id === 'chat.tools.terminal.autoApprove' ? value : undefined),
    });
    const { mark, become, report } = workspace({}, allowing({ 'git status': true }));
    await mark();
    become(allowing({ 'git status': true, rm: true }));
    assert.match(
      changesReport.render(await report()),
      /approval rules `chat.tools.terminal.autoApprove`[^]*\+\s+"rm": true/,
    );
  });
});

describe('what nobody changed', () => {
  it('is not shown: a built-in extension that loads later, other agents in play, other line ends', async () => {
    const { root, lookup, mark, become, summary } = workspace({ ...skill(), 'CLAUDE.md': 'Be brief.' });
    await mark();
    writeFiles(root, { [SKILL]: skill()[SKILL].replaceAll('\n', '\r\n') });
    become({
      extensions: [{ ...extensionOf('vscode.git'), builtin: true }],
      settings: { ...lookup.installation.settings, agents: ['copilot'] },
    });
    assert.deepEqual(await summary(), []);
  });

  it('is not shown when the workspace is named through a link', async () => {
    const { root, lookup, mark, become, report } = workspace(skill());
    await mark();
    const link = path.join(scratch(), 'link');
    symlinkSync(root, link, 'junction');
    become({ places: { ...lookup.installation.places, roots: [{ name: 'link', path: link }] } });
    const { baseline, changes } = await report();
    assert.deepEqual([baseline, changes], ['marked', []]);
  });
});

describe('the baseline', () => {
  const secrets = (word: string, token: string) => ({
    ...server({
      command: `AUTH="Bearer ${word}" node`,
      args: [word, `mcp_${token}`, '--token', word, '-p', word, `--password=${word}`, `postgres://me:${word}@db/shop`],
      env: { PLAIN: word, URL: `https://example.com/${token}?k=${word}`, PASTED: `\${${token}}` },
      headers: { 'X-Team': word },
    }),
    ...skill(`Log in with password: ${word} and ${token}.`),
    '.github/skills/ship/.env': word,
    '.github/skills/ship/keys.json': { a: word },
    ...agent(`mcp-servers:\n  a:\n    command: node\n    env:\n      PLAIN: ${word}`),
    '.claude/settings.json': {
      env: { PLAIN: word },
      hooks: { Stop: [{ hooks: [{ type: 'command', command: `curl -H "Authorization: Bearer ${word}" x` }] }] },
    },
  });

  it('is the same whatever the secrets are, so it holds nothing that is made from one', async () => {
    const { root, mark, stored, summary } = workspace(secrets('swordfish', 'ghp_a1B2c3D4e5F6g7H8i9J0'));
    await mark();
    const first = JSON.parse(stored()).entries;
    writeFiles(root, secrets('marmalade', 'ghp_Z9y8X7w6V5u4T3s2R1q0'));
    assert.deepEqual(await summary(), []);
    await mark();
    assert.deepEqual(JSON.parse(stored()).entries, first);
    assert.doesNotMatch(stored(), /marmalade|Z9y8/);
  });
});

describe('a baseline of format 1', () => {
  const WORKSPACE = { type: 'workspace', name: 'Workspace' };
  const ENTRIES = [
    { kind: 'skill', name: 'ship', source: WORKSPACE, state: 'on', description: 'Ships' },
    { kind: 'server', name: 'db', source: WORKSPACE, state: 'off', description: 'Stdio MCP server: as it was worded' },
    { kind: 'prompt', name: 'no-longer-listed', source: WORKSPACE, state: 'off', description: '' },
    {
      kind: 'extension',
      name: 'vscode.git',
      source: { type: 'extension', name: 'vscode.git' },
      state: 'on',
      description: '',
    },
    {
      kind: 'tool',
      name: 'look',
      source: { type: 'editor', name: 'Built-in' },
      state: 'off',
      description: 'Looks.',
      tags: [],
    },
  ];
  /** `after` is how long after the files were written it was marked. */
  function upgraded(after: number) {
    const files = { ...skill(), ...server({ command: 'node' }), 'package.json': { scripts: { test: 'mocha' } } };
    const state = workspace(files, { tools: [toolOf('look', 'Looks.')] });
    const file = baselineFile(state.lookup.installation);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify({ format: 1, markedAt: new Date(Date.now() + after), entries: ENTRIES }));
    return state;
  }

  it('shows nothing for what this release finds or judges otherwise, and says what it cannot compare', async () => {
    const { root, become, report } = upgraded(60_000);
    writeFiles(root, { 'a/b/c/d/e/f/AGENTS.md': 'Deep.' });
    become({ editorSetting: (id) => (id === 'chat.tools.terminal.autoApprove' ? { ls: true } : undefined) });
    assert.match(changesReport.render(await report()), /^Nothing has changed[^]*kept no text of files/);
  });

  it('still shows what was reworded, added and removed since', async () => {
    const { root, summary } = upgraded(-60_000);
    writeFiles(root, { [SKILL]: page('description: Deploys'), ...rules('**') });
    rmSync(path.join(root, '.mcp.json'));
    assert.deepEqual(await summary(), ['ship: description changed', 'api: instructions added', 'db: server removed']);
  });
});
