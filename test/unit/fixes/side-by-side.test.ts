import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { installedAgents } from '../../../src/agents/installed';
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

  it('is printed by check for several products only, and fails nothing', () => {
    const cwd = scratch({ 'CLAUDE.md': 'Two.' });
    const { status, stdout } = runCli(['check', '--harness', 'claude', '--harness', 'codex'], { cwd });
    assert.equal(status, 0);
    assert.match(stdout, /^Side by side +Claude Code +Codex\nCLAUDE\.md +yes +no\n[^]*For Codex: Move its text/);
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
