import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { contributes } from '../../../package.json';
import { installLauncher } from '../../../src/terminal/install-launcher';
import { builtCli, runCli } from '../../support/cli';
import { installationOf, projectRoot, scratch, writeFiles } from '../../support/installation';
import { environmentOf } from '../../support/programs';

describe('the MCP server', () => {
  const cwd = scratch({ '.vscode/settings.json': { 'selfKnowledge.identity': { name: 'Atlas' } } });
  const client = new Client({ name: 'probe', version: '1' });
  const call = (name: string, input = {}): Promise<any> => client.callTool({ name, arguments: input });
  before(() => {
    const server = { command: process.execPath, args: [builtCli, 'mcp'], cwd, env: environmentOf(scratch()) };
    return client.connect(new StdioClientTransport(server));
  });
  after(() => client.close());

  it('offers the editor’s tools, as read-only', async () => {
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name, description, inputSchema, annotations }) => [
        name,
        description,
        inputSchema,
        annotations.readOnlyHint,
      ]),
      contributes.languageModelTools.map(({ name, modelDescription, inputSchema }) => [
        name,
        modelDescription,
        inputSchema,
        true,
      ]),
    );
  });

  it('gives the model the text that describe --prompt prints', () => {
    assert.match(client.getInstructions(), /^.{100,250}\n\nYou are Atlas/);
    assert.equal(runCli(['describe', '--prompt'], { cwd }).stdout, `${client.getInstructions()}\n`);
  });

  it('reads the workspace anew at each call', async () => {
    assert.match(
      (await call('about_me', { part: null })).content[0].text,
      /You are Atlas.*another MCP client \(“probe”\)/s,
    );
    writeFiles(cwd, { '.vscode/settings.json': { 'selfKnowledge.identity': { name: 'Rhea' } } });
    assert.match((await call('about_me')).content[0].text, /You are Rhea/);
  });

  it('explains a wrong call, and keeps serving', async () => {
    const { isError, content } = await call('search_docs');
    assert.deepEqual([isError, content[0].text], [true, 'Invalid input: query is missing.']);
    await assert.rejects(call('about_you'), /No tool is named about_you\. There are: about_me/);
    assert.match((await call('read_docs', { id: 'privacy' })).content[0].text, /no telemetry/);
  });

  it('answers a call that came just before the end of its input', () => {
    const request = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'read_docs', arguments: { id: 'privacy' } },
    };
    assert.match(runCli(['mcp'], { input: `${JSON.stringify(request)}\n` }).stdout, /no telemetry/);
  });
});

describe('the launcher in a copied MCP configuration', () => {
  it('gives a chat in the editor no second set of tools', async () => {
    const product = path.join(scratch({ 'extensions.json': [] }), 'acme.self-1.0.0');
    cpSync(path.join(projectRoot, 'dist'), path.join(product, 'dist'), { recursive: true });
    const installation = installationOf();
    const { args } = await installLauncher({ ...installation, places: { ...installation.places, product } });
    async function offered(args: readonly string[], env = {}) {
      const client = new Client({ name: 'copilot-cli', version: '1' });
      const server = { command: process.execPath, args: [...args], cwd: scratch(), env: environmentOf(scratch(), env) };
      await client.connect(new StdioClientTransport(server));
      return (await client.listTools().finally(() => client.close())).tools.length;
    }
    const inEditor = { AI_AGENT: 'github_copilot_vscode_agent' };
    const counts = await Promise.all([offered(args, inEditor), offered(args), offered([builtCli, 'mcp'], inEditor)]);
    assert.deepEqual(counts, [0, 7, 7]);
  });

  it('follows an update, and says when the extension is gone', async () => {
    const store = scratch();
    const product = path.join(store, 'acme.self-1.9.0');
    cpSync(path.join(projectRoot, 'dist'), path.join(product, 'dist'), { recursive: true });
    const installation = installationOf();
    const [cli] = (await installLauncher({ ...installation, places: { ...installation.places, product } })).args;
    assert.match(runCli(['--help'], { cli }).stdout, /Usage: self-knowledge/);

    writeFiles(store, {
      'acme.self-1.10.0/dist/cli.js': 'console.log("updated")',
      'acme.self-other-2.0.0/dist/cli.js': 'console.log("a stranger")',
    });
    assert.equal(runCli([], { cli }).stdout.trim(), 'updated');

    rmSync(store, { recursive: true });
    assert.match(runCli([], { cli }).stderr, /no longer installed/);
  });
});
