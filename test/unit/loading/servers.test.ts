import fc from 'fast-check';
import assert from 'node:assert/strict';
import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { checkRequirement } from '../../../src/installation/requirements';
import { check, printCheck } from '../../../src/reports/check';
import { problemsReport } from '../../../src/reports/problems';
import { why } from '../../../src/reports/why';
import { customizationsOf, installationOf, scratch } from '../../support/installation';
import { checked, run, summary, withSettings } from './support';

const command = process.execPath;
const codes = ({ problems }: any) => problems.map(({ code }: any) => code);

async function editorServer(config: object, more: object = {}, overrides = {}) {
  const { servers } = await checked({ '.vscode/mcp.json': { servers: { notes: config }, ...more } }, overrides);
  return servers[0];
}

describe('MCP servers', () => {
  it('lists each need and whether it is met', async () => {
    const env = { A: '${env:HERE}', B: '${env:GONE}', C: '${input:key}', D: '${input:undeclared}' };
    const server = await editorServer(
      { command, env, envFile: '${workspaceFolder}/.env' },
      { inputs: [{ id: 'key' }] },
      { env: { HERE: '1' } },
    );
    assert.deepEqual(server.needs.slice(1), [
      { kind: 'envFile', name: '${workspaceFolder}/.env', set: false },
      { kind: 'env', name: 'HERE', set: true },
      { kind: 'env', name: 'GONE', set: false },
      { kind: 'input', name: 'key', set: null },
      { kind: 'input', name: 'undeclared', set: false },
    ]);
    assert.equal(server.needs[0].set, true);
  });

  it('needs no variable that has a default', async () => {
    const { servers } = await checked({
      '.mcp.json': { mcpServers: { a: { url: 'http://localhost:${PORT:-80}/${ROUTE}' } } },
    });
    assert.deepEqual(servers[0].needs, [{ kind: 'env', name: 'ROUTE', set: false }]);
  });

  it('says that Copilot never gets a server that asks for an input', async () => {
    const server = await editorServer({ command, args: ['${input:key}'] }, { inputs: [{ id: 'key' }] });
    assert.deepEqual(server.loads, { local: true, copilot: false });
    assert.deepEqual(summary(server), ['error needs-input:6']);
  });

  it('names the variable syntax of the file', async () => {
    const server = await editorServer({ command, args: ['${HERE}'] }, {}, { env: { HERE: '1' } });
    assert.deepEqual(
      server.problems.map(({ fix }) => fix),
      ['Write ${env:HERE}.'],
    );
  });

  it('reports a missing program, a wrong top key and MCP being off', async () => {
    assert.deepEqual(codes(await editorServer({ command: 'no-such-program' })), ['missing-command']);
    assert.deepEqual(codes(await editorServer({ command }, {}, withSettings({ 'chat.mcp.access': 'none' }))), [
      'switched-off',
    ]);
    const { servers } = await checked({ '.mcp.json': { servers: { a: { command } } } });
    assert.deepEqual(
      [servers[0].loads, summary(servers[0])],
      [{ local: false, copilot: false }, ['error wrong-top-key:2']],
    );
  });

  it('reports a file whose servers are under a key that nothing reads', async () => {
    const { files } = await checked({ '.vscode/mcp.json': { mcp: { servers: { a: { command } } } } });
    assert.deepEqual(files.map(summary), [['error wrong-top-key:1']]);
  });

  it('gives the line of a syntax error once, and lists all else', async () => {
    const installation = installationOf({
      '.vscode/mcp.json': '{"servers": {\n"a": {"url": "http://a"}\n"b": {"url": "http://b"}}}',
      '.mcp.json': { mcpServers: { c: { url: 'http://c' } } },
    });
    const result = await run(check, {}, installation);
    assert.deepEqual(
      result.servers.map(({ name, loads }) => [name, loads.local]),
      [
        ['a', false],
        ['b', false],
        ['c', true],
      ],
    );
    assert.equal(printCheck(result).match(/^\.vscode\/mcp\.json:3: error: .*\[invalid-json\]$/gm)?.length, 1);
  });

  it('tells what a server is by its program, package, scheme and domain', async () => {
    const local = await editorServer({
      command: 'npx',
      args: ['-y', '@acme/server-postgres@2', 'postgresql://me:pw@db/x'],
    });
    assert.deepEqual(local.hints, ['npx', '@acme/server-postgres', 'postgresql']);
    assert.deepEqual((await editorServer({ url: 'https://team.mcp.example.com/a?b' })).hints, ['example.com']);
  });

  it('takes a value of any type in any field of a server, hook or plugin', async () => {
    const keys =
      'type command args env envFile cwd url headers tools hooks Stop version name $schema skills mcpServers';
    const { record } = fc.letrec((tie) => ({
      record: fc.dictionary(fc.constantFrom(...keys.split(' ')), tie('value')),
      value: fc.oneof(
        { maxDepth: 2 },
        fc.jsonValue({ maxDepth: 1 }),
        fc.array(tie('record'), { maxLength: 2 }),
        tie('record'),
      ),
    }));
    const isListed = async (value: object) => {
      const files = {
        '.mcp.json': { mcpServers: { a: value } },
        '.github/hooks/a.json': { hooks: value },
        'kit/plugin.json': value,
      };
      const result = await checked(files, withSettings({ 'chat.pluginLocations': { kit: true } }));
      return result.servers.some(({ name }) => name === 'a') && result.files.length >= 2;
    };
    await fc.assert(fc.asyncProperty(record, isListed), { seed: 5, numRuns: 100 });
  });

  it('runs no server and no hook', async () => {
    const trace = path.join(scratch(), 'ran');
    const args = ['-e', `fs.writeFileSync(${JSON.stringify(trace)}, '')`];
    const { files, servers } = await checked({
      '.mcp.json': { mcpServers: { a: { command, args } } },
      '.github/hooks/a.json': { hooks: { SessionStart: [{ command: `echo > ${trace}` }] } },
    });
    assert.deepEqual([files[0].loads.local, servers[0].loads.local, existsSync(trace)], [true, true, false]);
  });
});

describe('secrets in MCP files', () => {
  const SECRET = 'hunter2marker';
  const written = {
    env: { command, env: { API_KEY: SECRET } },
    flag: { command, args: ['--token', SECRET] },
    assignment: { command, args: [`--api-key=${SECRET}`] },
    address: { command, args: [`postgres://me:${SECRET}@db/x`] },
    known: { command, args: [`ghp_${SECRET}`] },
    header: { url: 'http://a', headers: { Authorization: `Bearer ${SECRET}` } },
    tight: { command, args: ['--header', `Authorization:Bearer ${SECRET}`] },
    json: { command, env: { HEADERS: `{"Authorization": "Bearer ${SECRET}"}` } },
    webhook: { command, env: { HOOK: `https://a/services/T0/${SECRET}${SECRET}` } },
    query: { url: `http://a/?api_key=${SECRET}` },
    fallback: { command, env: { TOKEN: `\${TOKEN:-${SECRET}}` } },
    line: { command: `TOKEN=${SECRET} server --pass ${SECRET}` },
    pasted: { command, env: { TOKEN: `\${ghp_${SECRET}}` } },
    connection: { command: `postgres://me:${SECRET}@db/x` },
    spaced: { command: `AUTH="Bearer ${SECRET}" server` },
  };
  const unrecognizable = {
    prefixed: { command: 'npx', args: [`mcp_${SECRET}`] },
    bare: { command: 'npx', args: [SECRET] },
    host: { url: `https://${SECRET}.example.com/${SECRET}` },
    variable: { command: '${env:PROGRAM}', envFile: '.env' },
  };

  it('warns of each that is written into the file', async () => {
    const { servers } = await checked({ '.mcp.json': { mcpServers: written } });
    assert.deepEqual(
      servers.filter((server) => !codes(server).includes('secret-in-file')),
      [],
    );
  });

  it('does not warn of references, switches and paths', async () => {
    const env = {
      API_KEY: '${env:KEY}',
      USE_AUTH: 'true',
      KEY_FILE: 'id.pem',
      CREDENTIALS: '/etc/a.json',
      MAX_TOKENS: '9',
      JIRA_PROJECT_KEY: 'ABC',
      BASIC_AUTH: '1',
      APP_CREDENTIALS: 'C:\\keys\\a.json',
    };
    const server = await editorServer({
      command,
      env,
      args: ['--token', '${input:t}'],
      headers: { Authorization: 'Bearer ${input:t}' },
    });
    assert.ok(!codes(server).includes('secret-in-file'));
  });

  it('shows no value in any answer', async () => {
    const installation = installationOf(
      {
        '.mcp.json': JSON.stringify({ servers: { ...written, ...unrecognizable } }),
        '.vscode/mcp.json': JSON.stringify({ servers: { ...written, ...unrecognizable } }).replace(
          `"${SECRET}"`,
          SECRET,
        ),
        '.env': `TOKEN=${SECRET}`,
      },
      { env: { PROGRAM: SECRET } },
    );
    const { servers } = await customizationsOf(installation);
    const answers = [
      servers.map(({ hints }) => hints),
      await run(check, {}, installation),
      await run(problemsReport, {}, installation),
      await run(why, { name: '.mcp.json' }, installation),
    ];
    assert.ok(servers.length > 12);
    assert.doesNotMatch(JSON.stringify(answers), new RegExp(SECRET));
  });
});

describe('a need', () => {
  const machine = (platform: NodeJS.Platform, env: Record<string, string>) => ({
    app: { ...installationOf().app, platform },
    env,
  });

  /** The library that finds programs asks for the platform as it loads, so it is loaded anew. */
  async function checkOnWindows(command: string, env: Record<string, string>) {
    const { delimiter } = path;
    const { platform } = process;
    const cached = Object.entries(require.cache).filter(([file]) =>
      /[\\/](which|isexe)[\\/]|(requirements|find-program)\.ts$/.test(file),
    );
    for (const [file] of cached) delete require.cache[file];
    Object.defineProperty(process, 'platform', { value: 'win32' });
    Object.assign(path, { delimiter: ';' });
    try {
      return await require('../../../src/installation/requirements').checkRequirement(
        { command },
        machine('win32', env),
      );
    } finally {
      Object.assign(path, { delimiter });
      Object.defineProperty(process, 'platform', { value: platform });
      Object.assign(require.cache, Object.fromEntries(cached));
    }
  }

  it('finds a program through Windows’ Path and PATHEXT', async () => {
    const folder = scratch({ 'tool.CMD': '' });

    const isMet = async (env: Record<string, string>) => (await checkOnWindows('tool', env)).set;
    assert.equal(await isMet({ Path: `nowhere;"${folder}"`, PATHEXT: '.EXE;.CMD' }), true);
    assert.equal(await isMet({ Path: folder, PATHEXT: '.EXE' }), false);
  });

  it('finds a program by a relative path, and takes no folder for one', async () => {
    const folder = scratch({ 'bin/tool': '' });
    chmodSync(path.join(folder, 'bin/tool'), 0o755);
    assert.equal((await checkRequirement({ command: './bin/tool' }, machine(process.platform, {}), folder)).set, true);
    assert.equal((await checkRequirement({ command: './bin' }, machine(process.platform, {}), folder)).set, false);
  });

  it('reads a variable’s name in any letter case on Windows only', async () => {
    assert.equal((await checkRequirement({ env: 'TOKEN' }, machine('win32', { Token: 'x' }))).set, true);
    assert.equal((await checkRequirement({ env: 'TOKEN' }, machine('linux', { Token: 'x' }))).set, false);
  });
});
