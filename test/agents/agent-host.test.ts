import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { EDITOR_PROMPT_FILE } from '../../src/profile/prompt';
import { tools } from '../../src/tools/table';
import { useEditor } from '../support/editor';
import { projectRoot, scratch, writeFiles } from '../support/installation';
import { ScriptedModel } from '../support/model';
import { programs } from '../support/programs';
import { until } from '../support/until';
import { responses } from './codex/responses';

// Copilot asks for a GitHub sign-in before a model turn, so its tests stop at what the editor hands to it.
describe('the editor’s Agent Host', () => {
  const codexModel = new ScriptedModel(responses);
  const env: Record<string, string> = { MODEL_KEY: 'made-up' };
  const files: Record<string, string> = {};
  before('give Codex a model', async () => {
    await codexModel.start();
    env.VSCODE_AGENT_HOST_CODEX_SDK_ROOT = path.resolve(programs().agents.codex, '../../..');
    files['.codex/config.toml'] = `model_provider = "loopback"
      model_providers.loopback = { name = "loopback", base_url = "${codexModel.url}", env_key = "MODEL_KEY", wire_api = "responses" }`;
  });
  after(() => codexModel.stop());
  const editor = useEditor({
    copilot: true,
    env,
    home: files,
    settings: {
      'chat.agentHost.allowSignedOutWhenUsable': true,
      'chat.agentHost.codexAgent.enabled': true,
      'chat.editor.codex.preferAgentHost': true,
    },
  });
  const { home, profile, userData } = editor.folders;
  before('open a chat', () =>
    editor.command('workbench.action.chat.openNewChatSessionInPlace.agent-host-copilotcli', 'sidebar'),
  );

  /** The latest action of this type that passed between the editor and its Agent Host. */
  function latest(type: string) {
    const logs = path.join(userData, 'logs');
    const line = readdirSync(logs, { recursive: true, encoding: 'utf8' })
      .filter((file) => /ahp.*\.jsonl$/.test(file))
      .flatMap((file) => readFileSync(path.join(logs, file), 'utf8').split('\n'))
      .findLast((text) => text.includes(`"action":{"type":"${type}"`));
    return JSON.parse(line ?? assert.fail(`No ${type} was logged.`)).params;
  }

  it('gives Copilot our tools', () =>
    until(() => {
      const given: any[] = latest('session/activeClientSet').action.activeClient.tools;
      for (const { name, description } of tools) {
        assert.equal(given.find((tool) => tool.name === name)?.description, description);
      }
      return true;
    }));

  it('gives Copilot the prompt section and both skills', () =>
    until(() => {
      const { load, children } = latest('session/customizationUpdated').action.customization;
      assert.equal(load.kind, 'loaded');
      const loaded = children.map(({ type, name }: any) => `${type} ${name}`);
      assert.deepEqual(loaded.sort(), ['rule who-you-are', 'skill chat-help', 'skill extension-advice']);
      const rule = children.find(({ type }: any) => type === 'rule');
      assert.equal(readFileSync(fileURLToPath(rule.uri), 'utf8'), EDITOR_PROMPT_FILE);
      return true;
    }));

  it('finds the id of a chat’s record in the catalog of newer editors', async () => {
    const folder = scratch({ 'User/globalStorage/.keep': '' });
    const reader = path.join(folder, 'reader.cjs');
    const entryPoints = [path.join(projectRoot, 'src/agents/agent-host.ts')];
    buildSync({ entryPoints, outfile: reader, bundle: true, platform: 'node' });
    const given = {
      reader,
      file: path.join(folder, 'User/globalStorage/agent-host.db'),
      chat: { resource: 'agent-host-copilotcli:/a1', recordsFolder: path.join(folder, 'User/chatSessions') },
    };
    // Only the editor's Node has SQLite.
    const id = await editor.run((_vscode, { reader, file, chat }) => {
      const database = new (require('node:sqlite').DatabaseSync)(file);
      database.exec(`
        CREATE TABLE session_chat_catalogs (session_uri, default_chat_uri);
        CREATE TABLE chats_v2 (chat_uri, provider_data);
        INSERT INTO session_chat_catalogs VALUES ('copilotcli:/ba1', 'other'), ('copilotcli:/a1', 'first');
        INSERT INTO chats_v2 VALUES ('other', '{"sdkSessionId":"wrong"}'), ('first', '{"sdkSessionId":"right"}');`);
      database.close();
      return require(reader).recordIdOf(chat, 'sdkSessionId');
    }, given);
    assert.equal(id, 'right');
  });

  it('leads from the chat’s id to its record, which Copilot keeps under another id', async () => {
    const chatId = (await until(() => latest('session/activeClientSet'))).channel.split('/')[1];
    const copilotId = await until(() =>
      readdirSync(path.join(userData, 'agentSessionData')).find(
        (name) => /^[\da-f-]{36}$/.test(name) && name !== chatId,
      ),
    );
    const call = (model: string) => `${JSON.stringify({ type: 'tool.execution_start', data: { model } })}\n`;
    writeFiles(path.join(home, '.copilot/session-state'), {
      [`${copilotId}/events.jsonl`]: call('right'),
      [`${chatId}/events.jsonl`]: call('wrong'),
    });
    // With no turn there is no tool call, so the reader is run by itself, on the editor's Node and real database.
    const reader = path.join(scratch(), 'reader.cjs');
    const entryPoints = [path.join(projectRoot, 'src/agents/copilot/index.ts')];
    buildSync({ entryPoints, outfile: reader, bundle: true, platform: 'node', mainFields: ['module', 'main'] });
    const clue = {
      via: 'editor',
      resource: `agent-host-copilotcli:///${chatId}`,
      recordsFolder: path.join(profile, 'workspaceStorage/any/chatSessions'),
    };
    const installation = { app: { platform: process.platform }, env: {}, places: { home } };
    await until(async () => {
      const found = await editor.run(
        async (_vscode, { reader, clue, installation }) => {
          const { copilot } = require(reader);
          return [copilot.recognize(clue), (await copilot.session.read(clue, installation)).model?.value];
        },
        { reader, clue, installation },
      );
      assert.deepEqual(found, [true, 'right']);
      return true;
    });
  });

  it('runs a turn of Codex, which is told its own facts although its calls name no chat', async function () {
    // The editor restarts Codex's thread while it sends a first message. Now and then that loses the message, or leaves
    // the id of a thread that is not running in its catalog.
    this.retries(3);
    await editor.command('workbench.action.chat.cancel');
    await until(async () => {
      await editor.command('workbench.action.chat.openNewChatSessionInPlace.agent-host-codex', 'sidebar');
      return true;
    });
    await editor.page.locator('.chat-input-toolbars', { hasText: /GPT/ }).waitFor({ timeout: 60_000 });
    const turn = codexModel.script('Who are you?', [
      { name: 'about_me' },
      { name: 'diagnose', input: { name: 'chat-help' } },
      { name: 'find_capability', input: { need: 'rename a symbol' } },
    ]);
    await editor.command('workbench.action.chat.open', { query: 'Who are you?' });
    await until(() => turn.results.length === 3, 40_000);
    const [about, skill, rename] = turn.results;
    const [{ body, prompt, promptTokens, tools: offered }] = turn.requests;
    assert.match(about, /You are Codex\b/);
    assert.ok(about.includes(`Model: ${body.model}`), about);
    assert.ok(about.includes(`${Math.round(promptTokens / 1000)}k of`), about);
    assert.match(about, /Built in: .*\brename, /);
    assert.match(about, /Approval level: on-request/);
    assert.match(prompt, /- chat-help:/);
    assert.match(skill, /\*\*Codex\*\*: loads/);
    assert.doesNotMatch(skill, /may not take it/);
    assert.ok(offered.includes(/call the tool `(\w+)`/.exec(rename)![1]), rename);
    assert.match(await editor.tool('about_me'), /No chat made this call/);
  });
});
