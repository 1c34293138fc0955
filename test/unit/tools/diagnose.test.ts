import assert from 'node:assert/strict';
import { createHost } from '../../../src/call/host';
import { why } from '../../../src/reports/why';
import { describeCapability } from '../../../src/tools/describe-capability';
import { diagnose } from '../../../src/tools/diagnose';
import { answer } from '../../../src/tools/run/ask';
import { installationOf } from '../../support/installation';
import { run, withHeader } from '../loading/support';

const skill = (name: string, header: string) => ({
  [`.github/skills/${name}/SKILL.md`]: withHeader(`name: ${name}\n${header}`),
});

describe('diagnose', () => {
  const installation = installationOf({
    ...skill('code-review', 'description: Reads a diff'),
    ...skill('ship', 'description: Publishes the storefront\ndisable-model-invocation: true'),
    '.github/agents/reviewer.agent.md': withHeader('description: Reads\ntools: [search]'),
    '.github/instructions/db.instructions.md': withHeader('applyTo: "**/*.sql"', 'Indent with spaces.'),
    '.github/copilot-instructions.md': 'Indent with tabs.',
    '.github/hooks/tidy.json': { hooks: { PostToolUse: [{ type: 'command', command: 'node tools/format.js' }] } },
    '.mcp.json': { mcpServers: { 'help-desk': { command: 'node' } } },
    'tools/format.js': '',
    'a/b/c/d/e/f/AGENTS.md': 'Keep it deep.',
    'a/b/c/d/e/f/query.sql': '',
  });
  const told = async (name: string) => why.render(await run(why, { name }, installation));

  it('says that instructions without a pattern are not attached', async () => {
    const plain = installationOf({ '.github/instructions/db.instructions.md': 'Indent with spaces.' });
    assert.match(why.render(await run(why, { name: 'db' }, plain)), /no pattern, so Local never attaches it/);
    assert.doesNotMatch(await told('db'), /no pattern/);
  });

  for (const [question, ...names] of [
    ['why is my review skill ignored?', 'code-review'],
    ['Why does the agent never use the reviewer?', 'reviewer'],
    ['why does Copilot ignore my db instructions', 'db'],
    ['is `db.instructions.md` used at all?', 'db'],
    ['the storefront skill', 'ship'],
    ['why do my hooks not fire', 'tidy.json'],
    ['tools/format.js', 'tidy.json'],
    ['PostToolUse', 'tidy.json'],
    ['the help desk MCP is down', 'help-desk'],
    ['mcp__help-desk__search', 'help-desk'],
    ['why has the reviewer agent no help desk tools', 'reviewer', 'help-desk'],
    ['skill:ship', 'ship'],
    ['.github/skills', 'code-review', 'ship'],
    ['why is the sky blue?'],
  ]) {
    it(`takes “${question}” for ${names.join(' and ') || 'nothing'}`, async () => {
      const { files, servers } = await run(why, { name: question }, installation);
      assert.deepEqual(
        [...files, ...servers].map(({ name }) => name),
        names,
      );
    });
  }

  it('says when it only guessed, and suggests a near name within a sentence', async () => {
    assert.match(await told('my review skill'), /^Nothing has quite the name/);
    assert.match(await told('why is the reveiwer agent ignored'), /^None is named.*Did you mean `reviewer`/s);
  });

  it('sets the instructions for a file side by side, however deep it lies, by its bare name', async () => {
    const text = await told('query.sql');
    for (const excerpt of ['Indent with tabs.', 'Indent with spaces.', 'Keep it deep.'])
      assert.ok(text.includes(excerpt));
  });

  it('says that a file does not exist', async () =>
    assert.match(await told('src/gone.ts'), /^The file `src\/gone\.ts` does not exist/));

  it('does not call a skill that is left to the person not loaded', async () => {
    const text = await told('ship');
    assert.match(text, /loads for the person alone, who types `\/ship`/);
    assert.doesNotMatch(text, /does not load|not loaded/i);
  });

  it('answers a question about a command, a command, and no input', async () => {
    const { approval } = await run(
      why,
      { name: 'Why do you still ask before `make lint`? I allowed it' },
      installation,
    );
    assert.equal(approval?.command, 'make lint');
    assert.equal((await run(diagnose, { name: '', command: 'make' }, installation)).approval?.decision, 'ask');
    assert.ok((await run(diagnose, {}, installation)).problems);
  });

  it('gives a model a long answer in parts', async () => {
    const broken = Array.from({ length: 45 }, (_, index) => skill(`broken-${index}`, 'description: Use: now'));
    const crowded = installationOf(Object.assign({}, ...broken));
    const host = createHost({ readInstallation: async () => crowded });
    const part = async (offset?: string) =>
      (await answer(diagnose, { offset }, host, { signal: new AbortController().signal })).markdown;
    const first = await part();
    const second = await part(/"offset": (\d+)/.exec(first)![1]);
    await host.dispose();
    assert.ok(Buffer.byteLength(first) < 8000);
    assert.equal(new Set((first + second).match(/broken-\d+\/SKILL.md:/g)).size, 45);
  });

  for (const [name, holds] of [
    ['db.instructions.md', /Applies to: `\*\*\/\*\.sql`/],
    ['tidy.json', /On `PostToolUse` it runs `node tools\/format\.js`/],
    ['reviewer.agent.md', /Its tools: `search`/],
  ] as const) {
    it(`has describe_capability show what ${name} holds`, async () => {
      assert.match(describeCapability.render(await run(describeCapability, { name }, installation)), holds);
    });
  }
});
