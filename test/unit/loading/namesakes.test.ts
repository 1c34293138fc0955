import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { runCli } from '../../support/cli';
import { scratch } from '../../support/installation';

const SKILL = '---\nname: tidy\ndescription: Tidies the imports\n---\n';
const SERVERS = { mcpServers: { notes: { type: 'http', url: 'http://localhost/mcp' } } };

describe('a repository that keeps a variant of each file for each agent', () => {
  const cwd = scratch({
    'CLAUDE.md': 'Be brief.',
    'web/CLAUDE.md': 'Use tabs.',
    '.claude/skills/tidy/SKILL.md': SKILL,
    '.claude/commands/team/ship.md': 'Ship it.',
    '.codex/skills/tidy/SKILL.md': `${SKILL}In other words.`,
    '.cursor/mcp.json': SERVERS,
    '.mcp.json': SERVERS,
  });
  const run = (harness: string, ...args: string[]) => runCli([...args, '--harness', harness], { cwd });

  it('calls nothing off that works under its name, and names the instructions that are sent', () => {
    const { stdout } = run('claude', 'describe');
    assert.doesNotMatch(stdout, /## Off/);
    assert.match(stdout, /Instructions in every request: CLAUDE\.md$/m);
    assert.doesNotMatch(run('claude', 'can', 'tidy the imports').stdout, /\boff\b/);
  });

  it('starts with the variant that loads, and tells the others apart by their paths', () => {
    assert.match(run('claude', 'why', 'notes').stdout, /^The MCP server `notes` in `\.mcp\.json`/);
    assert.match(run('claude', 'show', 'notes').stdout, /Also by this name: `server:\.cursor\/mcp\.json`/);
  });

  it('asks for no copy of what the agent has already', () => {
    assert.match(run('claude', 'check').stdout, /Nothing needs to change: \.claude\/skills\/tidy\/SKILL\.md/);
  });

  it('takes another agent’s files for no fault, and names the true cause', () => {
    assert.equal(run('copilot', 'check').status, 0);
    assert.match(run('codex', 'check').stdout, /web\/CLAUDE\.md:1: info: .*It is a file of Claude Code/);
    assert.match(run('gemini', 'show', 'server:notes').stdout, /\.gemini\/settings\.json/);
  });
});

describe('plain documents in an agent’s folder', () => {
  const cwd = scratch({
    'AGENTS.md': 'Before a review, read `.agents/prompts/review.md`.',
    '.agents/prompts/review.md': 'Look for races.',
    '.agents/prompts/triage.md': 'Label it.',
    '.gemini/settings.json': { contextFileName: 'AGENTS.md' },
  });

  it('are no fault where the instructions point to them, and are never moved unasked', () => {
    const { stdout } = runCli(['check'], { cwd });
    assert.match(stdout, /review\.md:1: info: .*AGENTS\.md names it/);
    assert.doesNotMatch(stdout, /only Local reads/);
    runCli(['check', '--fix'], { cwd });
    assert.deepEqual(readdirSync(path.join(cwd, '.agents/prompts')), ['review.md', 'triage.md']);
  });

  it('names a key that Gemini CLI no longer reads', () => {
    assert.match(runCli(['why', 'AGENTS.md', '--harness', 'gemini'], { cwd }).stdout, /contextFileName .* no effect/);
  });
});
