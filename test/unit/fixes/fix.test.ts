import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { planFixes } from '../../../src/fixes/plan';
import { writePatch } from '../../../src/fixes/write-patch';
import { runCli } from '../../support/cli';
import { customizationsOf, installationOf, scratch, writeFiles, type Files } from '../../support/installation';
import { trialOf } from '../../support/quick-fix';

const PROMPT = '.github/prompts/notes.prompt.md';
const SKILL = '.github/skills/notes/SKILL.md';
const SOUND = '---\ndescription: Notes\n---\nWrite.\n';
const asking = (env: object) => ({
  '.vscode/mcp.json': { inputs: [{ id: 'key' }], servers: { shop: { command: 'node', env } } },
});

async function fixed(files: Files, prepare?: (root: string) => void, env = {}) {
  const installation = installationOf(files, { env: { PATH: process.env.PATH, ...env } });
  const root = installation.places.roots[0].path;
  prepare?.(root);
  const plan = await planFixes(trialOf(installation));
  await writePatch(plan.patch);
  const { files: checked, servers } = await customizationsOf(installation);
  const read = (name: string) => readFileSync(path.join(root, name), 'utf8');
  return { ...plan, read, problems: [...checked, ...servers].flatMap(({ problems }) => problems) };
}

describe('a prompt that becomes a skill', () => {
  it('keeps its links, its line ends and its other fields, and drops the default agent', async () => {
    const text = (header: string, up: string) =>
      `---\r\n${header}\r\nargument-hint: a topic\r\n---\r\n[x](${up}docs/style.md), #file:${up}docs/style.md, [web](https://example.com/a).\r\n`;
    const { read, problems } = await fixed({
      [PROMPT]: text('agent: agent\r\ndescription: Notes', '../../'),
      'docs/style.md': '',
    });
    assert.deepEqual([read(SKILL), problems], [text('name: notes\r\ndescription: Notes', '../../../'), []]);
  });

  it('gets front matter if it had none, and a name that every agent takes', async () => {
    const { read, problems } = await fixed({
      [PROMPT]: 'Write notes.\n',
      '.github/prompts/b.prompt.md': '---\nname: Ship Release\ndescription: Ships\n---\nGo.\n',
    });
    assert.equal(read(SKILL), '---\nname: notes\ndescription: "Write notes."\n---\nWrite notes.\n');
    assert.match(read('.github/skills/ship-release/SKILL.md'), /^name: ship-release$/m);
    assert.deepEqual(problems, []);
  });

  it('stays, with the reason, if it picks a model or tools', async () => {
    const { fixes, leftovers } = await fixed({ [PROMPT]: '---\nmodel: big\ntools: []\n---\nWrite.\n' });
    assert.deepEqual(fixes, []);
    assert.match(leftovers[0].fix, /^A skill would lose its “model” and “tools”\./);
  });

  it('stays if it would displace a skill of the same name, while the others move', async () => {
    const other = '.github/prompts/other.prompt.md';
    const { fixes, leftovers } = await fixed({
      [PROMPT]: SOUND,
      [other]: SOUND,
      '.claude/skills/notes/SKILL.md': SOUND,
    });
    assert.deepEqual([fixes.map(({ path }) => path), leftovers.map(({ path }) => path)], [[other], [PROMPT]]);
    assert.match(leftovers[0].withheld!, /would no longer load/);
  });

  it('stays if its folder is a link to one that others may share', async () => {
    const shared = scratch({ 'notes.prompt.md': SOUND });
    const { leftovers } = await fixed({ '.github/keep': '' }, (root) =>
      symlinkSync(shared, path.join(root, '.github/prompts'), 'junction'),
    );
    assert.match(leftovers[0].withheld!, /symbolic link/);
    assert.equal(readFileSync(path.join(shared, 'notes.prompt.md'), 'utf8'), SOUND);
  });
});

describe('a server that asks for a value', () => {
  it('takes it from the environment, if it is set there', async () => {
    const { read, problems } = await fixed(asking({ SHOP_KEY: '${input:key}' }), undefined, { SHOP_KEY: 'set' });
    assert.match(read('.vscode/mcp.json'), /"SHOP_KEY": "\$\{env:SHOP_KEY\}"/);
    assert.deepEqual(problems, []);
  });

  it('keeps asking until the variable is set, and never takes a bare name that may hold something else', async () => {
    const { fixes, leftovers } = await fixed(asking({ KEY: '${input:key}' }), undefined, { KEY: 'another’s' });
    assert.deepEqual(fixes, []);
    assert.match(leftovers[0].withheld!, /SHOP_KEY is not set/);
  });
});

describe('a hook event', () => {
  it('is corrected if it is misspelt, and left if it is another agent’s spelling', async () => {
    const run = [{ type: 'command', command: 'true' }];
    const { read } = await fixed({ '.github/hooks/a.json': { hooks: { PreTolUse: run, preCompact: run, stop: run } } });
    assert.deepEqual(Object.keys(JSON.parse(read('.github/hooks/a.json')).hooks), ['PreToolUse', 'preCompact', 'stop']);
  });
});

describe('a patch', () => {
  it('is taken back if a step fails', async () => {
    const files = { [PROMPT]: SOUND, '.github/prompts/z.prompt.md': SOUND };
    const installation = installationOf(files);
    const root = installation.places.roots[0].path;
    const { patch } = await planFixes(trialOf(installation));
    writeFiles(root, { '.github/skills/z': 'A file where the folder belongs.' });
    await assert.rejects(writePatch(patch), /^Error: Nothing was fixed/);
    for (const name of Object.keys(files)) assert.equal(readFileSync(path.join(root, name), 'utf8'), SOUND);
    assert.equal(existsSync(path.join(root, '.github/skills/notes')), false);
  });

  it('writes nothing once one of its files has changed', async () => {
    const installation = installationOf({ [PROMPT]: SOUND, '.github/prompts/z.prompt.md': SOUND });
    const root = installation.places.roots[0].path;
    const { patch } = await planFixes(trialOf(installation));
    writeFiles(root, { '.github/prompts/z.prompt.md': 'Newer.' });
    await assert.rejects(writePatch(patch), /z\.prompt\.md has changed meanwhile/);
    assert.equal(readFileSync(path.join(root, PROMPT), 'utf8'), SOUND);
  });
});

describe('check --fix', () => {
  it('prints the diff and writes nothing with --dry-run, then fixes and exits 0', () => {
    const cwd = scratch({ [PROMPT]: SOUND });
    const dry = runCli(['check', '--fix', '--dry-run'], { cwd });
    assert.match(dry.stdout, /^rename to \.github\/skills\/notes\/SKILL\.md$[^]*^\+name: notes$/m);
    assert.deepEqual([dry.status, existsSync(path.join(cwd, PROMPT))], [1, true]);
    assert.equal(runCli(['check', '--fix'], { cwd }).status, 0);
    assert.match(runCli(['check', '--fix'], { cwd }).stdout, /^Fixed nothing\.\n\nNothing needs a hand\./);
  });

  it('shows no secret in the diff', () => {
    const servers = { shop: { command: 'node', env: { PLAIN: 'open sesame' }, args: ['--token', 'hunter2'] } };
    const cwd = scratch({ '.mcp.json': JSON.stringify({ servers }) });
    const { stdout } = runCli(['check', '--fix', '--dry-run'], { cwd });
    assert.match(stdout, /^\+\{"mcpServers"/m);
    assert.doesNotMatch(stdout, /sesame|hunter2/);
  });
});
