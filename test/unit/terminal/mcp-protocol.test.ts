import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { builtCli } from '../../support/cli';
import { scratch } from '../../support/installation';
import { environmentOf } from '../../support/programs';

const request = (id: unknown, method: unknown, params?: unknown) =>
  JSON.stringify({ jsonrpc: '2.0', id, method, params });
const named = (name: string) => scratch({ '.vscode/settings.json': { 'selfKnowledge.identity': { name } } });

/** The `_meta` of a client that has no handshake. */
const stateless = (name = 'probe', capabilities = {}, version = '2026-07-28') => ({
  'io.modelcontextprotocol/protocolVersion': version,
  'io.modelcontextprotocol/clientInfo': { name, version: '1' },
  'io.modelcontextprotocol/clientCapabilities': capabilities,
});

function repliesTo(lines: string[], { cwd = scratch(), home = scratch(), flags = [] as string[] } = {}): any[] {
  const options = { cwd, input: lines.join('\n'), env: environmentOf(home), encoding: 'utf8' } as const;
  const { stdout, status } = spawnSync(process.execPath, [builtCli, 'mcp', ...flags], options);
  assert.equal(status, 0);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe('the MCP server on the wire', function () {
  this.timeout(60_000);

  it('answers each malformed line with its error, and keeps serving', () => {
    const refusals: [line: string, id: unknown, code: number][] = [
      ['not json', null, -32700],
      ['{"jsonrpc":"2.0","id":1,"method":', null, -32700],
      ['null', null, -32600],
      ['[]', null, -32600],
      [`[${request(2, 'ping')}]`, null, -32600],
      ['{}', null, -32600],
      ['{"id":3,"method":"ping"}', 3, -32600],
      ['{"jsonrpc":"2.0","id":4}', 4, -32600],
      [request(5, 7), 5, -32600],
      [request(null, 'ping'), null, -32600],
      [request({}, 'ping'), null, -32600],
      [request(6, 'ping', 'text'), 6, -32600],
      [request(7, 'ping', []), 7, -32602],
      [request(8, 'ping', { padding: 'x'.repeat(12_000_000) }), null, -32600],
      [request(9, 'toString'), 9, -32601],
      [request(10, 'tools/call'), 10, -32602],
      [request(11, 'tools/call', { name: 'about_me', arguments: 'now' }), 11, -32602],
      [request(12, 'initialize', {}), 12, -32602],
      [request(13, 'tools/list', { _meta: stateless('probe', {}, '2099-01-01') }), 13, -32022],
    ];
    const unanswered = ['', request(undefined, 'notifications/unknown'), '{"jsonrpc":"2.0","id":99,"result":{}}'];
    const replies = repliesTo([...refusals.map(([line]) => line), ...unanswered, `${request('last', 'ping')}\r`]);
    assert.deepEqual(
      replies.map(({ id, error }) => `${id} ${error?.code}`).sort(),
      [...refusals.map(([, id, code]) => `${id} ${code}`), 'last undefined'].sort(),
    );
  });

  it('is discovered and called without a handshake', () => {
    const _meta = stateless('claude-code');
    const lines = ['server/discover', 'tools/list', 'tools/call'].map((method, id) =>
      request(id, method, { _meta, name: 'about_me' }),
    );
    const results = repliesTo(lines)
      .sort((a, b) => a.id - b.id)
      .map(({ result }) => result);
    const [{ supportedVersions, instructions }, { tools }, { content }] = results;
    assert.deepEqual(
      results.map(({ resultType }) => resultType),
      ['complete', 'complete', 'complete'],
    );
    assert.equal(supportedVersions[0], '2026-07-28');
    assert.match(instructions, /You are Claude Code/);
    assert.deepEqual(
      tools.filter(({ _meta }: any) => _meta?.['anthropic/alwaysLoad']).map(({ name }: any) => name),
      ['about_me'],
    );
    assert.match(content[0].text, /Harness: Claude Code/);
  });

  it('takes its workspace from the flag, the roots, the call and then the current folder', () => {
    const [flag, root, said, cwd] = ['Flag', 'Root', 'Said', 'Current'].map(named);
    const turn = { 'x-codex-turn-metadata': { workspaces: { [said]: {} } } };
    const call = (id: number, capabilities: object, more: object, uri?: string) =>
      request(id, 'tools/call', {
        name: 'about_me',
        _meta: { ...stateless('codex-mcp-client', capabilities), ...more },
        inputResponses: uri && { roots: { roots: [{ uri }] } },
      });
    const lines = [
      call(0, { roots: {} }, turn),
      call(1, { roots: {} }, turn, pathToFileURL(root).href),
      call(2, { roots: {} }, turn, pathToFileURL(path.join(root, 'gone')).href),
      call(3, {}, {}),
    ];
    const names = (flags: string[]) =>
      repliesTo(lines, { cwd, flags })
        .sort((a, b) => a.id - b.id)
        .map(({ result }) => result.inputRequests?.roots.method ?? /You are (\w+)/.exec(result.content[0].text)?.[1]);
    assert.deepEqual(names([]), ['roots/list', 'Root', 'Said', 'Current']);
    assert.deepEqual(names(['--workspace', flag]), ['Flag', 'Flag', 'Flag', 'Flag']);
  });

  it('follows the roots of a client with a handshake as they change', async () => {
    let root = named('First');
    const client = new Client({ name: 'probe', version: '1' }, { capabilities: { roots: { listChanged: true } } });
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
    const server = {
      command: process.execPath,
      args: [builtCli, 'mcp'],
      cwd: scratch(),
      env: environmentOf(scratch()),
    };
    await client.connect(new StdioClientTransport(server));
    const aboutMe = async () => JSON.stringify(await client.callTool({ name: 'about_me' }));
    try {
      assert.match(await aboutMe(), /You are First/);
      root = named('Second');
      await client.sendRootsListChanged();
      assert.match(await aboutMe(), /You are Second/);
    } finally {
      await client.close();
    }
  });

  it('searches nothing below the home folder or the root when it starts there', () => {
    const home = scratch({ 'docs/diary.md': '# Diary\n\nThe zebra password.\n', 'work/AGENTS.md': 'Be brief.' });
    const calls = [
      request(0, 'tools/call', { name: 'about_me' }),
      request(1, 'tools/call', { name: 'search_docs', arguments: { query: 'zebra' } }),
      request(2, 'tools/call', { name: 'diagnose' }),
    ];
    for (const cwd of [home, path.parse(home).root]) {
      const text = JSON.stringify(repliesTo(calls, { cwd, home }));
      assert.match(text, /No project is read/);
      assert.doesNotMatch(text, /diary|work\/AGENTS/i);
    }
    assert.match(JSON.stringify(repliesTo(calls, { home, flags: ['--workspace', home] })), /diary/);
  });
});
