import assert from 'node:assert/strict';
import { asFolderName } from '../../../src/agents/claude/home';
import { createHost } from '../../../src/call/host';
import { wholeAnswer } from '../../../src/tools/run/ask';
import { tools } from '../../../src/tools/table';
import { installationOf, writeFiles, type Files } from '../../support/installation';

const SECRET = 'sk-ant-k3Jx9Qw7Zp2Lm8VbQq';
const attachment = (type: string, fields: object) => ({ type: 'attachment', attachment: { type, ...fields } });
const reply = (callId: string, model: string) => ({
  type: 'assistant',
  message: {
    model,
    content: [{ type: 'tool_use', id: callId }],
    usage: { input_tokens: 2000, cache_read_input_tokens: 40_000 },
  },
});
const skill = (fields = '') => `---\ndescription: Tidies\n${fields}---\n`;

/** Asks as Claude Code does, in a project whose chats have these records. */
function asker(files: Files, records: (root: string) => Record<string, unknown[]>, version = '2.1.358') {
  const installation = installationOf(files, {
    toolView: 'unseen',
    app: { surface: 'terminal', version: '1.0.0', platform: process.platform },
  });
  const { home, roots } = installation.places;
  for (const [name, rows] of Object.entries(records(roots[0].path))) {
    const text = rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('');
    writeFiles(home, { [`.claude/projects/${asFolderName(roots[0].path)}/${name}.jsonl`]: text });
  }
  const ask = async (name: string, input = {}, callId = 'toolu_1') => {
    const host = createHost({ readInstallation: async () => installation });
    const chat = { via: 'mcp', client: 'claude-code', version, meta: { 'claudecode/toolUseId': callId } } as const;
    const tool = tools.find((each) => each.name === name)!;
    const caller = { chat, signal: new AbortController().signal };
    return (await wholeAnswer(tool, input, host, caller).finally(() => host.dispose())).markdown;
  };
  return { ask, home };
}

describe('a chat of Claude Code', function () {
  this.timeout(60_000);

  it('is found by its call, among other chats and subagents, past damaged lines', async () => {
    const { ask } = asker({}, () => ({
      cleared: [{ type: 'user', permissionMode: 'default' }, reply('toolu_0', 'earlier-model')],
      current: [
        '{"cut',
        { type: 'user', permissionMode: 'plan', message: { content: SECRET } },
        7,
        reply('toolu_1', 'main-model'),
      ],
      'current/subagents/agent-1': [reply('toolu_2', 'small-model')],
    }));
    const now = await ask('about_me');
    assert.match(now, /Mode as of the last save: plan\n- Model: main-model\n.*\n- Context used: 42k tokens/);
    assert.ok(!now.includes(SECRET));
    assert.match(await ask('about_me', {}, 'toolu_2'), /Model: small-model/);
    assert.match(await ask('about_me', {}, '../x'), /Model: not exposed[^]*cannot be identified/);
  });

  it('has its record win over the rules in both directions, but not by a built-in skill’s name', async () => {
    const files = {
      'CLAUDE.md': 'Be brief.',
      'AGENTS.md': 'Be kind.',
      '.claude/skills/hidden/SKILL.md': skill('disable-model-invocation: true\n'),
      '.claude/skills/team/init/SKILL.md': skill(),
      '.claude/rules/later.md': '---\npaths: AGENTS.md\n---\nBe exact.',
      '.mcp.json': { mcpServers: { 'my.wiki': { type: 'http', url: 'http://localhost/mcp' } } },
    };
    const { ask } = asker(files, (root) => ({
      chat: [
        attachment('instructions', { files: [{ path: `${root}/AGENTS.md` }] }),
        attachment('skill_listing', { names: ['hidden', 'init'] }),
        attachment('deferred_tools_delta', { addedNames: ['mcp__mail__send_email'], needsAuthMcpServers: ['my.wiki'] }),
        { type: 'api-request-shape', shape: { tools: [{ name: 'Read' }] } },
        reply('toolu_1', 'model'),
      ],
    }));
    const why = (name: string) => ask('diagnose', { name });
    assert.match(await why('CLAUDE.md'), /does not load[^]*record does not list it/);
    for (const name of ['AGENTS.md', 'hidden'])
      assert.match(await why(name), /record shows that Claude Code loaded it/);
    assert.match(await why('init'), /does not load[^]*nested-too-deep/);
    assert.doesNotMatch(await why('later'), /does not load/);
    assert.match(await why('my.wiki'), /needs a sign-in/);
    assert.match(await ask('find_capability', { need: 'send an email' }), /^Yes: .*mcp__mail__send_email/);
    assert.doesNotMatch(await ask('find_capability', { need: 'run `node --version`' }), /^Yes/);
  });

  it('is advised in its own commands', async () => {
    const { ask } = asker({}, () => ({ chat: [reply('toolu_1', 'model')] }));
    assert.match(
      await ask('find_capability', { need: 'send a slack message' }),
      /`claude mcp add NAME -- COMMAND ARGS`/,
    );
  });

  it('is told once that it is newer than the version observed', async () => {
    const records = () => ({ chat: [reply('toolu_1', 'model')] });
    const { ask } = asker({}, records, '2.10.0');
    assert.equal((await ask('about_me')).match(/version 2\.10\.0, newer than Claude Code 2\.1\.358/g)?.length, 1);
    assert.doesNotMatch(await ask('diagnose'), /newer than/);
    assert.doesNotMatch(await asker({}, records, '2.1.99').ask('about_me'), /newer than/);
  });

  it('shows no value of ~/.claude.json, and none of another project’s servers', async () => {
    const { ask, home } = asker({}, () => ({ chat: [reply('toolu_1', 'model')] }));
    const server = { command: 'node', env: { TOKEN: SECRET, ROUTE: '${env:HOME}' } };
    const state = {
      primaryApiKey: SECRET,
      mcpServers: { mine: server },
      projects: { '/other': { mcpServers: { theirs: server } } },
    };
    for (const text of [JSON.stringify(state), JSON.stringify(state).slice(0, -3)]) {
      writeFiles(home, { '.claude.json': text });
      const answers = [
        await ask('about_me'),
        await ask('diagnose'),
        await ask('describe_capability', { name: 'mine' }),
      ].join();
      assert.match(answers, /mine/);
      assert.doesNotMatch(answers, new RegExp(`${SECRET}|theirs`));
    }
  });
});
