import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { projectRoot, scratch } from '../../support/installation';

const skill = (description: string) => `---\ndescription: ${description}\n---\nDo the work.\n`;
const HEALTHY = {
  '.github/skills/ok/SKILL.md': skill('Fires the kiln'),
  '.github/copilot-instructions.md': 'Be brief.',
  '.toy/skills/glaze/SKILL.md': skill('Mixes a glaze, please'),
  'TOY.md': 'Be kind.',
};

describe('a new agent, added as one folder and one line in the list', () => {
  const cli = path.join(scratch(), 'dist/cli.js');

  before(async () => {
    const toy = JSON.stringify(path.join(__dirname, 'toy/index.ts'));
    const addToList = (bundler) =>
      bundler.onLoad({ filter: /src.agents.index\.ts$/ }, ({ path: list }) => ({
        contents: `import { toy } from ${toy};\n${readFileSync(list, 'utf8').replace(/,?\s*\];/, ', toy];')}`,
        loader: 'ts',
      }));
    await build({
      entryPoints: {
        cli: path.join(projectRoot, 'src/cli.ts'),
        'docs-worker': path.join(projectRoot, 'src/docs/worker/main.ts'),
      },
      outdir: path.dirname(cli),
      bundle: true,
      platform: 'node',
      mainFields: ['module', 'main'],
      plugins: [{ name: 'add-to-list', setup: addToList }],
    });
  });

  function run(files: Record<string, string>, args: string, input?: string) {
    const env = { HOME: scratch(), PATH: process.env.PATH };
    return spawnSync(process.execPath, [cli, ...args.split(' ')], {
      cwd: scratch(files),
      env,
      input,
      encoding: 'utf8',
    });
  }

  function overMcp(client: string, files: Record<string, string>, name: string, args = {}) {
    const messages = [
      {
        method: 'initialize',
        params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: client, version: '1' } },
      },
      { method: 'tools/call', params: { name, arguments: args } },
    ].map((message, id) => `${JSON.stringify({ jsonrpc: '2.0', id, ...message })}\n`);
    const replies = run(files, 'mcp', messages.join(''))
      .stdout.trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const [{ result: greeting }, { result: answer }] = replies.sort((a, b) => a.id - b.id);
    return { instructions: greeting.instructions, text: answer.content[0].text };
  }

  it('finds no fault in a file that is meant for another agent', () => {
    const { status, stdout } = run(HEALTHY, 'check --harness toy --harness copilot --json');
    assert.equal(status, 0);
    assert.deepEqual(
      JSON.parse(stdout).files.map(({ path, loads: { local, copilot, toy }, problems }) => [
        path,
        local,
        copilot,
        toy,
        problems,
      ]),
      [
        ['.github/copilot-instructions.md', true, true, false, []],
        ['.github/skills/ok/SKILL.md', true, true, false, []],
        ['.toy/skills/glaze/SKILL.md', false, false, true, []],
        ['TOY.md', false, false, true, []],
      ],
    );
    assert.match(
      run(HEALTHY, 'why ok --harness toy').stdout,
      /\*\*Toy\*\*: does not load: this is not one of its places/,
    );
  });

  it('fails the check by its own rules, and only while it is in play', () => {
    const files = { '.toy/skills/rude/SKILL.md': skill('Trims'), '.toy/skill/lost/SKILL.md': skill('Trims, please') };
    const { status, stdout } = run(files, 'check --harness toy');
    assert.equal(status, 1);
    assert.match(stdout, /rude.SKILL\.md:1: error: Not loaded in Toy\. It does not say please\./);
    assert.match(
      stdout,
      /lost.SKILL\.md:1: error: Not loaded in Toy\..*\n {2}Fix: Move it to \.toy\/skills\/lost\/SKILL\.md\./,
    );
    assert.equal(run(files, 'check').status, 0);
    assert.equal(
      run({ ...files, '.vscode/settings.json': '{"selfKnowledge.agents":["copilot","toy"]}' }, 'check').status,
      1,
    );
  });

  it('is answered as itself, by the flag and over MCP', () => {
    const described = run(HEALTHY, 'describe --harness toy').stdout;
    const { instructions, text } = overMcp('toy-client', HEALTHY, 'about_me');
    for (const answer of [described, instructions, text]) assert.match(answer, /You are Toy\b/);
    for (const answer of [described, text]) {
      assert.match(answer, /Mode, Model, Approval level, Context used: not exposed/);
      assert.match(answer, /Slash commands.*: \/glaze\n/);
      assert.doesNotMatch(answer, /Copilot|## Off/);
    }
    assert.equal(JSON.parse(run(HEALTHY, 'can mix a glaze --harness toy --json').stdout).verdict, 'have');
    assert.equal(JSON.parse(run(HEALTHY, 'can fire the kiln --harness toy --json').stdout).verdict, 'blocked');
  });

  it('does not take a client that it does not know for any agent', () => {
    const files = { '.github/skills/fire/SKILL.md': skill('Fires the kiln: slowly') };
    assert.doesNotMatch(overMcp('acme', files, 'find_capability', { need: 'fire the kiln' }).text, /blocked/);
    assert.doesNotMatch(overMcp('acme', files, 'about_me').text, /Copilot|\/fire/);
  });

  it('refuses an agent that does not exist, and several where one answers', () => {
    assert.deepEqual(
      [run({}, 'docs x --harness other').status, run({}, 'can x --harness toy --harness local').status],
      [2, 2],
    );
  });
});
