import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import type { ToolInfo } from '../../../src/installation/installation';
import { exportManifest } from '../../../src/manifest/export';
import { evaluateWhen } from '../../../src/installation/when';
import { toolFilesReader } from '../../../src/terminal/tool-files';
import { extensionOf, installationOf, scratch } from '../../support/installation';
import { declaredTool, lookupOn, toolOf } from '../../support/lookup';

const contributing = (id: string, ...languageModelTools: unknown[]) =>
  extensionOf(id, { main: 'main.js', contributes: { languageModelTools } });

describe('the manifest', () => {
  it('puts each tool under its source', async () => {
    const lookup = lookupOn(
      installationOf(
        { '.mcp.json': { mcpServers: { 'My Notes': { command: 'node' } } } },
        {
          extensions: [contributing('acme.sky', declaredTool('forecast', 'Forecasts.'))],
          tools: [
            toolOf('forecast', 'Forecasts.', { referenceName: 'acme.sky/forecast' }),
            toolOf('mcp_notebook_find', 'Finds.', { tags: ['mcp'], referenceName: 'my-notes/find' }),
            toolOf('run_in_terminal', 'Runs a shell command.', { referenceName: 'execute/runInTerminal' }),
            toolOf('task_complete', 'Ends the turn.'),
          ],
        },
      ),
    );
    assert.equal((await lookup.entry('forecast')).source.id, 'acme.sky');
    assert.deepEqual((await lookup.entry('mcp_notebook_find')).source, { type: 'server', name: 'My Notes' });
    assert.deepEqual((await lookup.entry('My Notes')).tools, ['mcp_notebook_find']);
    assert.deepEqual((await lookup.entry('run_in_terminal')).harnesses, { local: true, copilot: false });
    assert.match((await lookup.entry('task_complete')).reason, /no chat is known to be offered it/);
  });

  it('takes capabilities from tags, infers the rest, and names the gaps', async () => {
    const tools = [
      toolOf('zap', 'Reads a file.', { tags: ['db.query', 'other'] }),
      toolOf('sh', 'This tool allows you to execute shell commands.'),
      toolOf('last', 'Get the last command that was run in the terminal.'),
    ];
    const { entries, gaps } = await lookupOn(installationOf({}, { tools })).manifest();
    assert.deepEqual(
      entries.filter(({ kind }) => kind === 'tool').map(({ capabilities }) => capabilities),
      [[{ id: 'db.query', known: 'declared' }], [{ id: 'shell.run', known: 'inferred' }], []],
    );
    assert.ok(gaps.includes('file.read') && !gaps.includes('db.query') && !gaps.includes('shell.run'));
  });

  it('reports a malformed contribution and a taken name with file and line, and lists the rest', async () => {
    const first = contributing('a.first', { name: 'broken' }, declaredTool('shared', 'The first.'));
    const second = contributing('b.second', declaredTool('shared', 'The second.'));
    const third = extensionOf('c.third', { contributes: { languageModelTools: {}, chatParticipants: [7] } });
    const lookup = lookupOn(
      installationOf({}, { extensions: [first, second, third], tools: [toolOf('shared', 'The second.')] }),
    );
    const { problems, entries } = await lookup.manifest();
    assert.deepEqual(
      problems.map(({ file, line, code }) => [path.dirname(file), line, code]),
      [
        [first.path, 5, 'invalid-contribution'],
        [third.path, 3, 'invalid-contribution'],
        [third.path, 5, 'invalid-contribution'],
        [first.path, 8, 'duplicate-tool'],
      ],
    );
    assert.deepEqual(
      entries.filter(({ name }) => name === 'shared').map(({ source, state }) => [source.id, state]),
      [
        ['a.first', 'off'],
        ['b.second', 'on'],
      ],
    );
  });

  it('lists a participant with the slash commands that can be typed', async () => {
    const commands = [
      { name: 'fire', description: 'Fires.' },
      { name: 'hidden', when: 'config.kiln.debug' },
    ];
    const extensions = [
      extensionOf('a.kiln', { contributes: { chatParticipants: [{ id: 'a.kiln', name: 'kiln', commands }] } }),
    ];
    const { participant, harnesses } = await lookupOn(installationOf({}, { extensions })).entry('@kiln');
    assert.deepEqual(participant.commands, [{ name: 'fire', description: 'Fires.' }]);
    assert.deepEqual(harnesses, { local: true, copilot: false });
  });

  it('leaves out a schema that is too large, too deep or circular, and keeps the tool', async () => {
    const circular: any = {};
    circular.properties = { a: circular, b: circular };
    const deep = Array.from({ length: 100_000 }).reduce<object>((items) => ({ items }), {});
    const tools = [{ enum: Array(1_000_000).fill(0) }, deep, circular].map((inputSchema, index) =>
      toolOf(`t${index}`, 'Big.', { inputSchema }),
    );
    const lookup = lookupOn(installationOf({}, { tools }));
    assert.match(await lookup.show('t0'), /is on[^]*larger than the limit of 200,000 characters/);
    assert.match(await lookup.show('t1'), /nested deeper than the limit of 40 levels/);
    assert.equal((await lookup.entry('t2')).inputSchema, undefined);
  });

  it('exports what --tools reads back', async () => {
    const inputSchema = { type: 'object', properties: { id: { type: 'string' } } };
    const tools = [toolOf('get', 'Gets.', { inputSchema, tags: ['mcp'], referenceName: 'shop/get' })];
    const extensions = [{ ...contributing('a.off', declaredTool('off', 'Off.')), enabled: false }];
    const exported = exportManifest(await lookupOn(installationOf({}, { tools, extensions })).manifest());
    const read = await toolFilesReader([path.join(scratch({ 'm.json': exported }), 'm.json')])();
    assert.deepEqual(structuredClone(read), { tools: [{ ...tools[0], server: 'shop' }], problems: [] });
  });
});

describe('the manifest’s hash', () => {
  const settings = { seed: 4, numRuns: 40 };
  const arbitraryTool = fc.record({
    name: fc.stringMatching(/^[a-z]{1,8}$/),
    description: fc.string(),
    tags: fc.uniqueArray(fc.constantFrom('a', 'b', 'db.query')),
    inputSchema: fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })),
  });
  const arbitraryTools = fc.uniqueArray(arbitraryTool, { selector: ({ name }) => name, minLength: 1, maxLength: 6 });
  const base = installationOf();
  const shared = lookupOn(base);
  const hashOf = async (tools: ToolInfo[], lookup = shared) => {
    lookup.installation = { ...base, tools };
    return (await lookup.call()).manifestHash();
  };
  const reversed = (value: any): any =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, item]) => [key, reversed(item)])
            .reverse(),
        )
      : value;

  it('does not depend on the order of tools, tags or keys, or on what was derived before', () =>
    fc.assert(
      fc.asyncProperty(arbitraryTools, async (tools) => {
        const shuffled = tools.map((tool) => ({ ...reversed(tool), tags: tool.tags.toReversed() })).reverse();
        assert.equal(await hashOf(shuffled, lookupOn(base)), await hashOf(tools));
      }),
      settings,
    ));

  it('changes when a tool is added, removed, reworded, retagged or given other inputs', () =>
    fc.assert(
      fc.asyncProperty(arbitraryTools, async ([tool, ...rest]) => {
        const hashes = new Set<string>();
        for (const variant of [
          [tool],
          [],
          [tool, toolOf('NEW', '')],
          [{ ...tool, description: `${tool.description}.` }],
          [{ ...tool, tags: [...tool.tags, 'c'] }],
          [{ ...tool, inputSchema: { not: tool.inputSchema } }],
        ]) {
          hashes.add(await hashOf([...variant, ...rest]));
        }
        assert.equal(hashes.size, 6);
      }),
      settings,
    ));

  it('is the same for the same files in another folder, whatever secrets they hold', async () => {
    const withToken = (TOKEN: string) =>
      lookupOn(installationOf({ '.mcp.json': { mcpServers: { a: { command: 'node', env: { TOKEN } } } } }));
    const [one, other] = await Promise.all(
      ['ghp_first0123456789', 'ghp_other9876543210'].map(async (token) =>
        (await withToken(token).call()).manifestHash(),
      ),
    );
    assert.equal(one, other);
  });
});

describe('a when clause', () => {
  const values: Record<string, unknown> = { on: true, off: false, mode: 'fast' };
  const cases: [string, boolean | null][] = [
    ['config.on', true],
    ['config.unknown', false],
    ['!config.off && config.on', true],
    ["config.mode == 'fast'", true],
    ['config.mode != fast', false],
    ['config.off == false', true],
    ['config.off || config.on && config.off', false],
    ['!(config.off || isWorkspaceTrusted)', false],
    ['editorFocus', null],
    ['editorFocus && config.off', false],
    ['editorFocus || config.on', true],
    ['config.mode =~ /f/', null],
    ['(config.on', null],
    ['('.repeat(100_000), null],
  ];
  for (const [clause, expected] of cases) {
    it(`${clause.slice(0, 40)} is ${expected}`, () => {
      assert.equal(evaluateWhen(clause, { setting: (id) => values[id], keys: { isWorkspaceTrusted: true } }), expected);
    });
  }
});
