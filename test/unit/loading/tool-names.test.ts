import assert from 'node:assert/strict';
import { name, publisher } from '../../../package.json';
import { extensionOf } from '../../support/installation';
import { editedText } from '../../support/quick-fix';
import { checked, withHeader } from './support';

const tool = (name: string, referenceName?: string) => ({ name, referenceName, description: '', tags: [] });
const tools = [
  tool('copilot_readFile', 'read/readFile'),
  tool('mcp_find', 'notes/find_note'),
  tool('run_task', 'vscodeTasks/runTask'),
  tool('acme_lint', 'acme.kit/lint'),
  tool('acme_fetch', undefined),
];
const languageModelTools = [
  { name: 'acme_lint', legacyToolReferenceFullNames: ['checkStyle', 'old/style'] },
  { name: 'acme_fetch', toolReferenceName: 'fetch' },
];
const extensions = [extensionOf('acme.kit', { contributes: { languageModelTools } })];

async function findingsFor(list: string, toolView: any = 'registry') {
  const text = withHeader(`description: Reviews\ntools:${list}`);
  const mcp = { servers: { idle: { url: 'http://a' } } };
  const { files } = await checked(
    { '.github/agents/a.agent.md': text, '.vscode/mcp.json': mcp },
    { tools, toolView, extensions },
  );
  return { text, problems: files[0].problems };
}

describe('the tools of an agent', () => {
  it('accepts sets, full names, Copilot’s own and those of a server that has not started', async () => {
    const { problems } = await findingsFor(
      ' [read, read/readFile, notes/*, notes/find_note, bash, execute/runTask, idle/anything]',
    );
    assert.deepEqual(problems, []);
  });

  for (const [entry, code, right] of [
    ['readFile', 'renamed-tool', 'read/readFile'],
    ['old/style', 'renamed-tool', 'acme.kit/lint'],
    ['notes/readFile', 'unknown-tool', 'read/readFile'],
    ['checkStyle', 'renamed-tool', 'acme.kit/lint'],
    ['runCommands', 'renamed-tool', 'execute'],
    ['acme.kit/*', 'unknown-tool', 'acme.kit'],
    ['read/*', 'unknown-tool', 'read'],
    ['Notes/Find_Note', 'unknown-tool', 'notes/find_note'],
    ['copilot_readFile', 'unknown-tool', 'read/readFile'],
  ]) {
    it(`changes ${entry} to ${right}, on its line`, async () => {
      const { text, problems } = await findingsFor(`\n  - search\n  - '${entry}'`);
      assert.deepEqual(
        problems.map((problem) => [problem.code, problem.severity, problem.line]),
        [[code, code === 'renamed-tool' ? 'info' : 'warning', 5]],
      );
      assert.equal(editedText(text, problems[0].quickFix!.edit!), text.replace(entry, right));
    });
  }

  it('gives one finding and one fix for all the old names', async () => {
    const { text, problems } = await findingsFor('\n  - readFile\n  - search\n  - checkStyle');
    assert.deepEqual(
      problems.map(({ message }) => message),
      ['Old tool names, which still work: readFile, checkStyle.'],
    );
    assert.match(
      editedText(text, problems[0].quickFix!.edit!),
      /- read\/readFile\n {2}- search\n {2}- acme\.kit\/lint\n---/,
    );
  });

  it('accepts a tool that is declared, but not on offer here', async () => {
    assert.deepEqual((await findingsFor(' [fetch, web/fetch]')).problems, []);
  });

  it('suggests a near name for an unknown one, without a quick fix', async () => {
    const { problems } = await findingsFor(' read, notes/find_notes');
    assert.match(problems[0].fix, /^Perhaps notes\/find_note is meant/);
    assert.equal(problems[0].quickFix, undefined);
  });

  it('takes an entry of any length', async () => {
    assert.equal((await findingsFor(` ${'a'.repeat(60_000)}`)).problems[0].code, 'unknown-tool');
  });

  it('judges nothing where no tool list can be seen', async () => {
    assert.deepEqual((await findingsFor(' [noSuchTool]', 'unseen')).problems, []);
  });
});

describe('a custom agent without the self-knowledge tools', () => {
  const set = `${publisher}.${name}`;
  async function problemsOf(text: string) {
    const { files } = await checked(
      { '.github/agents/a.agent.md': text },
      { tools: [...tools, tool('about_me', `${set}/about_me`)], toolView: 'registry' },
    );
    return files[0].problems;
  }

  for (const list of [' [read] # few', ' []', ' read, search', '\n  - read # few\n  - search', ' [\n  read,\n  ]']) {
    it(`gets a fix for tools:${JSON.stringify(list)} that loses nothing and leaves no finding`, async () => {
      const text = withHeader(`description: Reviews\ntools:${list}`);
      const [{ code, severity, quickFix }] = await problemsOf(text);
      assert.deepEqual([code, severity], ['lacks-self-knowledge', 'info']);
      const mended = editedText(text, quickFix.edit);
      for (const word of list.match(/\w+/g) ?? []) assert.ok(mended.includes(word), mended);
      assert.deepEqual(await problemsOf(mended), []);
    });
  }

  it('is not one that has no list, or all tools', async () => {
    for (const more of ['', "\ntools: ['*']"])
      assert.deepEqual(await problemsOf(withHeader(`description: A${more}`)), []);
  });
});
