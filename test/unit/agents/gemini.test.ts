import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import path from 'node:path';
import { gemini } from '../../../src/agents/gemini';
import { decideApproval } from '../../../src/approvals/decide';
import { Disk } from '../../../src/loading/disk';
import { customizationsOf, installationOf, writeFiles, type Files } from '../../support/installation';

const SKILL = '---\nname: a\ndescription: Tidies\n---\n';

function machine(files: Files, inHome: Files = {}, isTrusted = true) {
  const installation = installationOf(files);
  const root = installation.places.roots[0].path;
  writeFiles(path.join(installation.places.home, '.gemini'), {
    'trustedFolders.json': isTrusted ? { [path.join(root, 'child')]: 'TRUST_PARENT' } : {},
    'projects.json': { projects: { [root]: 'a' } },
    ...inHome,
  });
  return installation;
}

async function verdicts(installation: ReturnType<typeof machine>) {
  const { files, servers } = await customizationsOf(installation, ['gemini']);
  return [...files, ...servers].map((item) =>
    [item.path, item.loads.gemini, ...item.problems.map(({ code }) => code)].join(' '),
  );
}

describe('Gemini CLI', () => {
  it('says how to make it read AGENTS.md, until an import does', async () => {
    assert.deepEqual(await verdicts(machine({ 'AGENTS.md': 'Be brief.' })), ['AGENTS.md false wrong-file-name']);
    assert.deepEqual(await verdicts(machine({ 'AGENTS.md': 'Be brief.', 'GEMINI.md': '@./AGENTS.md' })), [
      'AGENTS.md true',
      'GEMINI.md true',
    ]);
  });

  it('names no winner among two skills of one name in one folder', async () => {
    const files = { '.gemini/skills/a/SKILL.md': SKILL, '.gemini/skills/b/SKILL.md': `${SKILL}More.` };
    assert.deepEqual(await verdicts(machine(files)), [
      '.gemini/skills/a/SKILL.md  duplicate-name',
      '.gemini/skills/b/SKILL.md  duplicate-name',
    ]);
  });

  it('warns of an import that a full stop spoils', async () => {
    assert.deepEqual(await verdicts(machine({ 'GEMINI.md': 'See @style.md.', 'style.md': 'Be brief.' })), [
      'GEMINI.md true import-refused',
    ]);
  });

  it('keeps the person’s skills in a folder that is not trusted, and starts none of their servers', async () => {
    const own = { 'skills/a/SKILL.md': SKILL, 'settings.json': { mcpServers: { a: { httpUrl: 'http://localhost' } } } };
    assert.deepEqual(await verdicts(machine({ '.gemini/skills/a/SKILL.md': SKILL }, own, false)), [
      '.gemini/skills/a/SKILL.md false untrusted-workspace',
      '~/.gemini/skills/a/SKILL.md true',
      '~/.gemini/settings.json false untrusted-workspace',
    ]);
  });

  it('takes the editor’s trust inside a chat that has the companion extension', async () => {
    const installation = machine({ 'GEMINI.md': 'Be brief.' }, {}, false);
    const env = { GEMINI_CLI: '1', GEMINI_CLI_IDE_WORKSPACE_PATH: installation.places.roots[0].path };
    assert.deepEqual(await verdicts({ ...installation, env }), ['GEMINI.md true']);
  });

  it('gives its own names for another agent’s hook event and matcher', async () => {
    const hooks = [{ type: 'command', command: 'true' }];
    const settings = {
      hooks: {
        PreToolUse: [{ hooks }],
        AfterTool: [
          { matcher: 'Write|Edit', hooks },
          { matcher: 'write', hooks },
        ],
      },
    };
    const { files } = await customizationsOf(machine({ '.gemini/settings.json': settings }), ['gemini']);
    assert.deepEqual(files[0].problems.map(({ fix }) => fix).sort(), [
      'Rename it to BeforeTool.',
      'Write write_file|replace.',
    ]);
  });

  it('names the rules that have no effect, also beside a decision that they were meant for', async () => {
    const rule = (more: string) => `[[rule]]\ntoolName = "run_shell_command"\ndecision = "deny"\n${more}\n`;
    const installation = machine(
      { '.gemini/policies/team.toml': rule('priority = 1') },
      {
        'settings.json': { tools: { exclude: ['run_shell_command(cat)'] } },
        'policies/a.toml': rule('commandRegex = "^make"\npriority = 1') + rule('commandPrefix = "npm *"\npriority = 1'),
        'policies/b.toml': `\n${rule('')}`,
      },
    );
    const policy = await gemini.approvals!({ installation, disk: new Disk() });
    assert.deepEqual(
      policy.deadRules.map(({ file, line }) => `${path.basename(file)}:${line}`),
      ['a.toml:1', 'a.toml:6', 'b.toml:2', 'settings.json:4', 'team.toml:1'],
    );
    const { decision, notes } = decideApproval('cat a', policy);
    assert.equal(decision, 'allow');
    assert.match(notes!.join(), /tools.exclude has no effect/);
  });

  describe('a chat’s record', () => {
    const reply = (model: string, status: string) =>
      `${JSON.stringify({ type: 'gemini', model, tokens: { input: 9 }, toolCalls: [{ name: 'mcp_a_about_me', status }] })}\n`;
    const withRecords = (...texts: string[]) =>
      machine({}, Object.fromEntries(texts.map((text, index) => [`tmp/a/chats/session-${index}.jsonl`, text])));
    const read = (installation: ReturnType<typeof machine>) => gemini.session!.read({ via: 'mcp' }, installation);

    it('is the one that waits for a call, and not one that was cut off earlier', async () => {
      const installation = withRecords(
        reply('old', 'scheduled'),
        reply('mine', 'scheduled'),
        reply('idle', 'scheduled') + reply('idle', 'success'),
      );
      utimesSync(path.join(installation.places.home, '.gemini/tmp/a/chats/session-0.jsonl'), 0, 0);
      assert.equal((await read(installation)).model?.value, 'mine');
    });

    it('gives nothing while two chats wait', async () => {
      assert.deepEqual(Object.keys(await read(withRecords(reply('a', 'scheduled'), reply('b', 'scheduled')))), [
        'unread',
      ]);
    });
  });
});
