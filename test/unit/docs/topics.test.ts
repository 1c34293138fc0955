import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readGate } from '../../../src/docs/gate';
import { readDocs } from '../../../src/tools/read-docs';
import { searchDocs } from '../../../src/tools/search-docs';
import { topics } from '../../../src/reports/topics';
import { useDocs } from '../../support/docs';
import { extensionOf, installationOf } from '../../support/installation';

const tool = (name: string, ...tags: string[]) => ({ name, description: '', tags });

describe('docs topics', () => {
  const { docsOf } = useDocs();

  it('routes by declarations, front matter and titles, and reads every topic by id', async () => {
    const contributes = { selfKnowledge: { topics: { Queries: 'help/sql.md#joins', lost: 'gone.md' } } };
    const docs = docsOf(
      {
        'docs/topics.json': '{ /* ours */ "Going live": "ops.md#release" }',
        'docs/a.md': '---\ntopics: [Billing, refunds]\n---\n# Money',
        'docs/ops.md': '# Operations\n\n## Release\n\nTag it.',
        'docs/runbook.md': '# Operations',
      },
      { extensions: [extensionOf('acme.db', { contributes }, { 'help/sql.md': '# SQL\n\n## Joins\n\nInner.' })] },
    );
    const { routes, readmePath, docsPath, examplesPath } = await docs.topics();
    assert.deepEqual(
      routes.map(({ topic, id }) => `${topic} ${id}`),
      [
        'self-knowledge manual:readme.md',
        'dials manual:docs/dials.md',
        'going-live workspace:docs/ops.md#release',
        'billing workspace:docs/a.md',
        'refunds workspace:docs/a.md',
        'operations workspace:docs/ops.md',
        'runbook workspace:docs/runbook.md',
        'queries acme.db:help/sql.md#joins',
      ],
    );
    assert.match(topics.render(await docs.topics()), /Broken route in `acme.db`: The topic "lost" leads to gone.md/);
    for (const { source, topic, id } of routes) assert.equal((await docs.read(`${source}:${topic}`)).id, id);
    assert.deepEqual([existsSync(readmePath), existsSync(docsPath), examplesPath], [true, true, null]);
  });

  it('shows paths on disk only while the gate is open', async () => {
    const docs = docsOf({ 'docs/a.md': '# Alpha' }, { tools: [tool('copilot_readFile')] });
    const answers = async (offeredTools?: string[]) => [
      topics.render(await docs.topics({ offeredTools })),
      readDocs.render(await docs.read('alpha', { offeredTools })),
      searchDocs.render(await docs.search('alpha', {}, { offeredTools })),
    ];
    const { product } = docs.state.installation.places;
    const [open, openRead] = await answers();
    assert.ok(open.includes(product) && open.includes(docs.root) && openRead.includes(docs.root));
    const closed = await answers(['search_docs']);
    assert.deepEqual(
      closed.filter((answer) => answer.includes(product) || answer.includes(docs.root)),
      [],
    );
    assert.match(closed[0], /not shown, because no tool offered to the model reads files[^]*`workspace:alpha`/);
    assert.match(closed[1], /# Alpha/);
  });
});

describe('the read-tool gate', () => {
  const isOpen = (overrides: object, offered?: string[]) => readGate(installationOf({}, overrides), offered).open;

  it('opens for a tool that reads files', () => {
    for (const reader of [
      tool('read'),
      tool('read_file'),
      tool('copilot_readFile'),
      tool('view'),
      tool('cat', 'file', 'read'),
    ]) {
      assert.ok(isOpen({ tools: [reader] }), reader.name);
    }
  });

  it('stays closed for one that reads something else', () => {
    assert.ok(!isOpen({ tools: [tool('describe', 'read'), tool('read_docs'), { ...tool('view'), server: 'charts' }] }));
  });

  it('judges by the tools that the model was offered', () => {
    const tools = [tool('cat', 'file', 'read'), tool('search_docs')];
    assert.deepEqual(
      [isOpen({ tools }, ['cat']), isOpen({ tools }, ['search_docs']), isOpen({ tools }, [])],
      [true, false, false],
    );
  });

  it('is closed where the tools are unknown, unless the setting lifts it', () => {
    const unseen = installationOf({}, { tools: [tool('read')], toolView: 'unseen' });
    assert.deepEqual(readGate(unseen), {
      open: false,
      reason: 'the caller’s tools are unknown here; --tools passes them',
    });
    assert.ok(readGate({ ...unseen, settings: { ...unseen.settings, requireReadTool: false } }).open);
  });
});
