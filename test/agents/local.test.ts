import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { name as packageName, publisher } from '../../package.json';
import { EDITOR_PROMPT_FILE } from '../../src/profile/prompt';
import { tools } from '../../src/tools/table';
import { assertWithinTenPercent, COSTLY_FILES, statedCost, tokensOf } from '../support/cost';
import { useEditor } from '../support/editor';
import { projectRoot } from '../support/installation';
import type { ModelRequest } from '../support/model';
import { until } from '../support/until';

const OUR_TOOLS = tools.map(({ name }) => name);
const oursIn = (request: ModelRequest) => OUR_TOOLS.filter((name) => request.tools.includes(name));

describe('the agent loop of the Local harness', () => {
  const editor = useEditor({
    copilot: true,
    extensions: ['weather'],
    settings: { 'selfKnowledge.identity': { name: 'Atlas' }, 'selfKnowledge.catalogs': ['~/catalog'] },
    profile: {
      'mcp.json': {
        servers: {
          'my-notes': { command: process.execPath, args: [path.join(projectRoot, 'test/fixtures/notes-server.mjs')] },
        },
      },
    },
    home: {
      'catalog/tides/package.json': {
        name: 'tides',
        publisher: 'acme',
        version: '1.0.0',
        description: 'Tide tables for harbours.',
        engines: { vscode: '*' },
      },
    },
    files: {
      ...COSTLY_FILES,
      'docs/deploy.md': '# Deploying\n\n## Rolling back\n\nRun `ship undo` to return to the last release.\n',
    },
  });
  before('start the MCP server', () =>
    until(async () => {
      await editor.command('workbench.mcp.startServer', '*');
      return editor.run((vscode) => vscode.lm.tools.some(({ name }) => name.endsWith('find_note')));
    }),
  );
  beforeEach(() => editor.newChat());

  it('runs the installed package under the stock rule for proposed APIs', async () => {
    const product = await editor.run((vscode, id) => {
      const { extensionPath, packageJSON } = vscode.extensions.getExtension(id)!;
      return { extensionPath, proposals: packageJSON.enabledApiProposals ?? [] };
    }, `${publisher}.${packageName}`);
    assert.equal(path.relative(editor.folders.extensions, path.dirname(product.extensionPath)), '');
    assert.deepEqual(product.proposals, []);
    const proposed = editor.run((vscode: any) => vscode.lm.fileIsIgnored(vscode.Uri.file('/')));
    await assert.rejects(proposed, /CANNOT use API proposal/);
  });

  it('takes a plain message to Copilot, with our section, tools and skills', async () => {
    const [request] = (await editor.chat('Rename this function')).requests;
    assert.ok(request.tools.includes('create_file') && request.tools.includes('run_in_terminal'));
    assert.deepEqual(oursIn(request), OUR_TOOLS);
    assert.ok(request.prompt.includes(EDITOR_PROMPT_FILE.trim()));
    assert.match(request.prompt, /<name>chat-help<\/name>/);
    assert.match(request.prompt, /<name>extension-advice<\/name>/);
  });

  it('answers a call to each tool with facts of this installation, asking for no confirmation', async () => {
    const calls = {
      about_me: [{}, /You are Atlas[^]*Weather Station/],
      search_docs: [{ query: 'how do I roll back a release' }, /docs\/deploy\.md/],
      read_docs: [{ id: 'docs/deploy.md' }, /ship undo/],
      find_capability: [{ need: 'weather forecast for a city' }, /get_forecast/],
      describe_capability: [{ name: 'get_forecast' }, /tomorrow's weather forecast/],
      extensions_catalog: [{ query: 'tide tables' }, /Tide tables for harbours/],
      diagnose: [
        { name: 'why is my release skill ignored?', command: 'git -C src log' },
        /^\*\*allow[^]*skill `release`/,
      ],
    } as const;
    assert.deepEqual(Object.keys(calls), OUR_TOOLS);
    const steps = Object.entries(calls).map(([name, [input]]) => ({ name, input }));
    const { results } = await editor.chat('What can you do here?', { steps });
    Object.values(calls).forEach(([, expected], index) => assert.match(results[index] ?? 'No answer.', expected));
  });

  it('finds an extension’s tool and an MCP server’s, each under its source', async () => {
    const { requests, results } = await editor.chat('Where do your tools come from?', {
      steps: [
        { name: 'find_capability', input: { need: 'weather forecast', kind: 'tool' } },
        { name: 'find_capability', input: { need: 'find a meeting note', kind: 'tool' } },
      ],
    });
    const noteTool = requests[0].tools.find((name) => name.endsWith('find_note'));
    assert.match(results[0], /get_forecast.*Weather Station/);
    assert.match(results[1], new RegExp(`${noteTool}.*my-notes`));
  });

  it('states the cost of the real request within 10%, by the model’s counter and by estimate', async () => {
    const input = { part: 'cost' };
    const { requests, results } = await editor.chat('What do you cost?', { steps: [{ name: 'about_me', input }] });
    assert.match(requests[0].prompt, /# Contributing[^]*<name>release<\/name>|<name>release<\/name>[^]*# Contributing/);
    const { tools, text } = tokensOf(requests[0]);
    const estimate = await editor.tool('about_me', input);
    assert.match(results[0], /the model’s own counter/);
    assert.match(estimate, /an estimate/);
    for (const answer of [results[0], estimate]) assertWithinTenPercent(statedCost(answer), tools + text);
  });

  it('offers our tools in Plan and Ask once the person allows them', async () => {
    let turns = 0;
    const offeredIn = async (mode: string) => oursIn((await editor.chat(`Question ${++turns}.`, { mode })).requests[0]);
    for (const mode of ['Plan', 'Ask']) assert.deepEqual(await offeredIn(mode), []);
    await editor.command('selfKnowledge.allowInPlanAndAsk');
    for (const mode of ['Plan', 'Ask']) {
      await until(async () => (await offeredIn(mode)).length === OUR_TOOLS.length);
      const { requests, results } = await editor.chat(`Who are you in ${mode}?`, {
        mode,
        steps: [{ name: 'about_me' }],
      });
      assert.ok(!requests[0].tools.includes('create_file'));
      assert.match(results[0], /You are Atlas/);
    }
  });

  it('has every command and setting that the help skill names, and the tools know each', async () => {
    const skill = readFileSync(path.join(projectRoot, 'media/skills/chat-help/SKILL.md'), 'utf8');
    const named = [...skill.matchAll(/(\w+) `(\w+(?:\.\w+)+)`/g)].map(([, kind, id]) => ({ kind, id }));
    assert.deepEqual(new Set(named.map(({ kind }) => kind)), new Set(['command', 'setting']));
    const absent = await editor.run(async (vscode, named) => {
      const commands = await vscode.commands.getCommands();
      const isSetting = (id: string) => vscode.workspace.getConfiguration().inspect(id)?.defaultValue !== undefined;
      return named.filter(({ kind, id }) => !(kind === 'command' ? commands.includes(id) : isSetting(id)));
    }, named);
    assert.deepEqual(absent, []);
    for (const { kind, id } of named) {
      const answer = await editor.tool('describe_capability', { name: id });
      assert.ok(answer.includes(`${kind} \`${id}\``), answer);
    }
  });

  it('drops the section, and keeps the tools, when the setting is off', async () => {
    await editor.set('selfKnowledge.prompt.enabled', false);
    const request = await until(async () => {
      await editor.newChat();
      const [sent] = (await editor.chat('Hello again')).requests;
      return !sent.prompt.includes('# Who you are') && sent;
    });
    assert.deepEqual(oursIn(request), OUR_TOOLS);
  });
});
