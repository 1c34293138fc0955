import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { installedAgents } from '../../../src/agents/installed';
import { parseToml } from '../../../src/files/toml';
import { sideBySide } from '../../../src/fixes/sharing/side-by-side';
import { writePatch } from '../../../src/fixes/write-patch';
import { runCli } from '../../support/cli';
import { installationOf, scratch, writeFiles, type Files } from '../../support/installation';
import { trialOf } from '../../support/quick-fix';

const SKILL = '---\nname: ship\ndescription: Ships\n---\nSee [notes](../../../README.md).\n';

/** Makes every change that is offered, one at a time. Gives their advice, and the gaps that are left. */
async function shareAll(files: Files, agents: string[]) {
  const installation = installationOf(files);
  const made: string[] = [];
  for (;;) {
    const rows = await sideBySide(trialOf(installation, agents));
    const remedy = rows.flatMap(({ remedies }) => remedies).find(({ patch }) => patch);
    if (!remedy || made.length > 10) {
      const gaps = rows.flatMap(({ name, gets }) => agents.filter((id) => !gets[id]).map((id) => `${name} in ${id}`));
      const read = (name: string) => readFileSync(path.join(installation.places.roots[0].path, name), 'utf8');
      return { made, gaps, read, rows };
    }
    made.push(remedy.advice);
    await writePatch(await remedy.patch!());
  }
}

describe('agents side by side', () => {
  it('imports AGENTS.md where CLAUDE.md hides it, and leaves the reverse to a hand', async () => {
    const { read, gaps, rows } = await shareAll({ 'AGENTS.md': 'One.', 'CLAUDE.md': 'Two.' }, ['claude', 'codex']);
    assert.deepEqual([read('CLAUDE.md'), gaps], ['Two.\n\n@AGENTS.md\n', ['CLAUDE.md in codex']]);
    assert.equal(rows[1].remedies[0].advice, 'Copy what it should know to AGENTS.md.');
  });

  it('moves a lone CLAUDE.md’s text to AGENTS.md, and imports that', async () => {
    const { read, gaps } = await shareAll({ 'CLAUDE.md': 'Two.\n' }, ['claude', 'codex']);
    assert.deepEqual([read('AGENTS.md'), read('CLAUDE.md'), gaps], ['Two.\n', '@AGENTS.md\n', []]);
  });

  it('makes no CLAUDE.md that would hide AGENTS.md', async () => {
    const files = { 'AGENTS.md': 'One.', '.github/copilot-instructions.md': 'Three.' };
    const { read, gaps } = await shareAll(files, ['copilot', 'claude']);
    assert.deepEqual([read('CLAUDE.md'), gaps], ['@AGENTS.md\n@.github/copilot-instructions.md\n', []]);
  });

  it('imports no instructions that are for some files only', async () => {
    const files = { '.github/instructions/a.instructions.md': '---\napplyTo: "*.ts"\n---\nNo any.', 'a.ts': '' };
    assert.deepEqual((await shareAll(files, ['copilot', 'claude'])).made, []);
  });

  it('puts nothing from a personal file into one that is shared', async () => {
    assert.deepEqual((await shareAll({ 'CLAUDE.local.md': 'Mine.' }, ['claude', 'codex', 'gemini'])).made, []);
  });

  it('moves a skill if one folder serves all', async () => {
    const { made, gaps } = await shareAll({ '.github/skills/ship/SKILL.md': SKILL }, ['copilot', 'codex']);
    assert.deepEqual([made, gaps], [['Move its folder to .agents/skills/ship'], []]);
  });

  if (process.platform !== 'win32') {
    it('links a skill if a move would take it from another agent, even one that is not in play', async () => {
      const { made, gaps } = await shareAll({ '.claude/skills/ship/SKILL.md': SKILL }, ['copilot', 'codex']);
      assert.deepEqual([made, gaps], [['Make .agents/skills/ship a symbolic link to ../../.claude/skills/ship'], []]);
    });
  }

  it('gives the cause, not a copy, for a skill that an agent finds and rejects', async () => {
    const broken = '---\nname: ship\ndescription: Ships: fast\n---\n';
    const { made, rows } = await shareAll({ '.claude/skills/ship/SKILL.md': broken }, ['copilot', 'claude']);
    assert.deepEqual([made, rows[0].remedies[0].agents], [[], ['copilot']]);
    assert.match(rows[0].remedies[0].advice, /not valid YAML/);
  });

  it('takes servers of one name for one', async () => {
    const installation = installationOf({ '.mcp.json': { mcpServers: { db: { command: 'node' } } } });
    writeFiles(installation.places.home, { '.codex/config.toml': '[mcp_servers.db]\ncommand = "node"\n' });
    const rows = await sideBySide(trialOf(installation, ['copilot', 'codex']));
    assert.deepEqual(
      rows.map(({ gets }) => gets),
      [{ copilot: true, codex: true }],
    );
  });

  it('credits one change to every agent that it serves, and makes no rule the main instructions', async () => {
    const installation = installationOf({
      '.github/copilot-instructions.md': 'One.',
      '.claude/rules/tests.md': 'Two.',
    });
    const rows = await sideBySide(trialOf(installation, ['claude', 'codex']));
    assert.deepEqual(
      rows.flatMap(({ remedies }) => remedies.map(({ agents, advice }) => `${agents}: ${advice}`)),
      ['codex: Copy what it should know to AGENTS.md.', 'claude,codex: Move it to AGENTS.md'],
    );
  });

  it('offers the change that an agent needs before it trusts the folder, and then asks for that trust', async () => {
    const { made, rows } = await shareAll({ 'AGENTS.md': 'One.' }, ['codex', 'gemini']);
    assert.deepEqual([made, rows[0].gets], [['Add the line @AGENTS.md to GEMINI.md'], { codex: true, gemini: false }]);
    assert.match(rows[0].remedies[0].advice, /^It loads once the folder is trusted\. Start Gemini CLI/);
  });

  it('copies a project’s servers in each agent’s own form, and keeps what their files hold', async () => {
    const db = { command: 'node', args: ['server.js'], env: { DB_URL: '${env:DB_URL}', DEBUG: 'true' } };
    const docs = {
      type: 'http',
      url: 'https://example.com/mcp',
      headers: { Authorization: 'Bearer ${env:DOCS_TOKEN}' },
    };
    const { read } = await shareAll(
      {
        'server.js': '',
        '.vscode/mcp.json': { servers: { db, docs } },
        '.codex/config.toml': '# Ours\nmodel = "big"\n',
        '.gemini/settings.json': '// Ours\n{}\n',
      },
      ['local', 'claude', 'codex', 'gemini'],
    );
    const mcpServers = {
      db: { ...db, env: { DEBUG: 'true', DB_URL: '${DB_URL}' } },
      docs: { ...docs, headers: { Authorization: 'Bearer ${DOCS_TOKEN}' } },
    };
    assert.deepEqual(JSON.parse(read('.mcp.json')), { mcpServers });
    assert.deepEqual(JSON.parse(read('.gemini/settings.json').replace(/^\/\/ Ours/, '')), { mcpServers });
    assert.match(read('.codex/config.toml'), /^# Ours\n/);
    assert.deepEqual(JSON.parse(JSON.stringify(parseToml(read('.codex/config.toml')).value)), {
      model: 'big',
      mcp_servers: {
        db: { command: 'node', args: ['server.js'], env_vars: ['DB_URL'], env: { DEBUG: 'true' } },
        docs: { url: docs.url, bearer_token_env_var: 'DOCS_TOKEN' },
      },
    });
  });

  it('copies no server that may hold a secret, or whose copy would act differently', async () => {
    const node = (more: object) => ({ command: 'node', ...more });
    const remote = (url: string, more = {}) => ({ type: 'http', url, ...more });
    const mcpServers = {
      env: node({ env: { SESSION: 'hunter2' } }),
      fallback: node({ env: { KEY: '${KEY:-hunter2}' } }),
      flag: node({ args: ['server.js', '--api-key', 'hunter2'] }),
      login: node({ args: ['postgres://me:hunter2@example.com/db'] }),
      header: remote('https://example.com', { headers: { Authorization: 'Bearer hunter2' } }),
      query: remote('https://example.com/mcp?key=hunter2'),
      renamed: node({ env: { KEY: '${PATH}' } }),
      expanded: node({ args: ['${HOME}/server.js'] }),
      restricted: node({ tools: ['read'] }),
      streaming: remote('https://example.com/sse', { type: 'sse' }),
    };
    const { made, rows } = await shareAll({ 'server.js': '', '.mcp.json': { mcpServers } }, ['claude', 'codex']);
    assert.deepEqual([made, rows.length], [[], Object.keys(mcpServers).length]);
    for (const { remedies } of rows) assert.match(remedies[0].advice, /^Define it in \.codex\/config\.toml/);
  });

  it('adds no server to a file that cannot be parsed', async () => {
    const files = { '.mcp.json': { mcpServers: { db: { command: 'node' } } }, '.codex/config.toml': 'model = ' };
    assert.deepEqual((await shareAll(files, ['claude', 'codex'])).made, []);
  });

  it('prints a collection of skills as one row and one change', () => {
    const skills = [...'abcdefgh'].map((name) => [`.agents/skills/${name}/SKILL.md`, SKILL.replace('ship', name)]);
    const { stdout } = runCli(['check', '--harness', 'claude', '--harness', 'codex'], {
      cwd: scratch(Object.fromEntries(skills)),
    });
    assert.match(stdout, /^8 skills in \.agents\/skills +no +yes$/m);
    assert.match(
      stdout,
      /For Claude Code:\n- 8 skills \(a, b, c and 5 more\):\n .* each one’s folder in(to)? \.claude\/skills\.\n\n/,
    );
  });

  it('is printed by check for several products only, and fails nothing', () => {
    const cwd = scratch({ 'CLAUDE.md': 'Two.' });
    const { status, stdout } = runCli(['check', '--harness', 'claude', '--harness', 'codex'], { cwd });
    assert.equal(status, 0);
    assert.match(
      stdout,
      /^Side by side +Claude Code +Codex\nCLAUDE\.md +yes +no\n[^]*For Codex:\n- CLAUDE\.md: Move its text/,
    );
    assert.doesNotMatch(runCli(['check'], { cwd }).stdout, /Side by side/);
  });

  it('finds an agent by the home folder that it has left', () => {
    const installation = installationOf({}, { env: {} });
    writeFiles(installation.places.home, { '.codex/config.toml': '' });
    assert.deepEqual(
      installedAgents(installation).map(({ id }) => id),
      ['codex'],
    );
  });
});
