import assert from 'node:assert/strict';
import { renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../../../src/docs/limits';
import { searchDocs } from '../../../src/tools/search-docs';
import { useDocs } from '../../support/docs';
import { extensionOf, scratch, writeFiles } from '../../support/installation';

const pagesAt = (...paths: string[]) => Object.fromEntries(paths.map((file) => [file, '# Page\n\nA zebra.']));

describe('docs sources', () => {
  const { docsOf } = useDocs();
  const idsOf = async (docs: ReturnType<typeof docsOf>, source?: string) =>
    (await docs.pages(source)).flatMap(({ pages }) => pages.map(({ id }) => id));

  it('takes a workspace’s READMEs and docs folders, without what is ignored, hidden or history', async () => {
    const wanted = ['README.md', 'docs/a.mdx', 'docs/kept.gen.md', 'packages/api/readme.md', 'packages/api/Docs/b.md'];
    const unwanted = [
      'notes.md',
      'docs/a.txt',
      'docs/x.gen.md',
      'build/README.md',
      'docs/secret/a.md',
      'node_modules/a/README.md',
    ];
    const history = ['docs/CHANGELOG.md', 'docs/Release-Notes/1.md', 'docs/roadmap.mdx', 'docs/release notes-v2.md'];
    const files = {
      ...pagesAt(...wanted, ...unwanted, ...history),
      '.gitignore': 'build/\r\n*.gen.md\r\n',
      'docs/.gitignore': '!kept.gen.md',
    };
    const editorSetting = (id: string) => (id === 'files.exclude' ? { '**/secret': true, '**/api': false } : undefined);
    assert.deepEqual(
      await idsOf(docsOf(files, { editorSetting }), 'workspace'),
      wanted.map((file) => `workspace:${file}`),
    );
    const all = await idsOf(docsOf(pagesAt(...history), { settings: { 'docs.exclude': [] } }), 'workspace');
    assert.equal(all.length, history.length);
  });

  it('takes the guides at the root and in .github, but no licence or template', async () => {
    const wanted = [
      'CONTRIBUTING.md',
      'OPERATIONS.rst',
      'development.adoc',
      '.github/SECURITY.md',
      'api/Contributing.md',
    ];
    const unwanted = [
      'LICENSE.md',
      'api/NOTES.md',
      '.github/PULL_REQUEST_TEMPLATE.md',
      '.github/agents/security.agent.md',
    ];
    assert.deepEqual(
      await idsOf(docsOf(pagesAt(...wanted, ...unwanted)), 'workspace'),
      wanted.map((file) => `workspace:${file}`),
    );
  });

  it('names every root, the guide, added folders and extensions', async () => {
    const roots = ['App', 'app'].map((name) => ({ name, path: scratch(pagesAt('README.md')) }));
    const outside = scratch(pagesAt('job.md', 'other.md', 'wiki/a.md'));
    const contributes = { selfKnowledge: { docs: ['./help', '../escape'] } };
    const extensions = [
      extensionOf('acme.db', { contributes }, pagesAt('readme.md', 'help/a.md', 'docs/b.md', 'src/README.md')),
      { ...extensionOf('vscode.icons', {}, pagesAt('README.md')), builtin: true },
    ];
    const settings = { guide: path.join(outside, 'job.md'), 'docs.folders': [path.join(outside, 'wiki')] };
    const docs = docsOf({}, { places: { roots }, extensions, settings });
    assert.deepEqual(await idsOf(docs), [
      ...['manual:readme.md', 'manual:docs/dials.md', 'guide:job.md', 'app:README.md', 'app-2:README.md', 'wiki:a.md'],
      ...['acme.db:readme.md', 'acme.db:docs/b.md', 'acme.db:help/a.md'],
    ]);
    assert.equal((await docs.read('guide')).id, 'guide:job.md');
  });

  it('works with no folder open, and lists a page of two sources once', async () => {
    assert.deepEqual(await docsOf({}, { places: { roots: [] } }).ids('dial'), ['manual:docs/dials.md#dials']);
    const root = scratch(pagesAt('docs/job.md'));
    const docs = docsOf(
      {},
      { places: { roots: [{ name: 'a', path: root }] }, settings: { guide: path.join(root, 'docs', 'job.md') } },
    );
    assert.equal((await docs.ids('zebra')).length, 1);
  });

  it('shows every change in the very next answer', async () => {
    const docs = docsOf({ 'docs/a.md': 'otter' });
    const file = path.join(docs.root, 'docs', 'a.md');
    for (const [before, after] of [
      ['otter', 'llama'],
      ['llama', 'tapir'],
      ['tapir', 'otter'],
    ]) {
      assert.deepEqual(await docs.ids(before), ['workspace:docs/a.md']);
      const { atime, mtime } = statSync(file);
      writeFiles(docs.root, { 'docs/a.md': after });
      utimesSync(file, atime, mtime);
      assert.deepEqual(await docs.ids(before), []);
    }
    writeFiles(docs.root, { 'new/docs/b.md': 'heron' });
    assert.deepEqual(await docs.ids('heron'), ['workspace:new/docs/b.md']);
    renameSync(path.join(docs.root, 'new'), path.join(docs.root, 'old'));
    assert.deepEqual(await docs.ids('heron'), ['workspace:old/docs/b.md']);
    writeFiles(docs.root, { '.gitignore': 'old' });
    assert.deepEqual(await docs.ids('heron'), []);
    rmSync(file);
    assert.deepEqual(await docs.ids('otter'), []);
  });

  it('lists what it skips, with the reason, and searches the rest', async () => {
    const deep = `docs${'/d'.repeat(LIMITS.folderDepth)}`;
    const docs = docsOf(
      {
        ...pagesAt('docs/good.md', 'shared/linked.md', `${deep}/a.md`),
        'docs/binary.md': Buffer.from([137, 80, 0, 0, 1]),
        'docs/huge.md': 'x'.repeat(LIMITS.pageBytes + 1),
      },
      { settings: { 'docs.folders': [path.join(scratch(), 'gone')] } },
    );
    const link = (name: string, target: string) => symlinkSync(target, path.join(docs.root, 'docs', name), 'junction');
    link('loop', path.join(docs.root, 'docs'));
    link('away', scratch(pagesAt('private.md')));
    link('shared', path.join(docs.root, 'shared'));
    const result = await docs.search('zebra');
    assert.deepEqual(result.hits.map((hit) => hit.path).sort(), ['docs/good.md', 'docs/shared/linked.md']);
    assert.deepEqual(Object.fromEntries(result.skipped.map((entry) => [entry.path, entry.reason])), {
      [deep]: 'is nested deeper than the limit of 32 folders',
      'docs/away': 'is a link that leaves its source',
      'docs/loop': 'is a link that loops',
      'docs/binary.md': 'is binary, not text',
      'docs/huge.md': 'is larger than the limit of 2 MB',
      '.': 'does not exist',
    });
    assert.match(searchDocs.render(result), /Not searched: .* and 4 more\./);
    await assert.rejects(docs.read('docs/huge.md'), /is left out of the docs: it is larger than the limit of 2 MB/);
  });

  // Windows lets only administrators link to files.
  if (process.platform !== 'win32') {
    it('follows no link to a file that is outside, or no page', async () => {
      const docs = docsOf({ '.env': 'zebra=1', 'docs/index.md': '# Home' });
      symlinkSync('../.env', path.join(docs.root, 'docs', 'env.md'));
      symlinkSync('self.md', path.join(docs.root, 'docs', 'self.md'));
      symlinkSync(path.join(scratch(pagesAt('a.md')), 'a.md'), path.join(docs.root, 'README.md'));
      const { hits, skipped } = await docs.search('zebra');
      assert.deepEqual(hits, []);
      assert.deepEqual(
        skipped.map(({ reason }) => reason),
        ['is a link that leaves its source', 'is a link to a file that is not a page', 'is a link that loops'],
      );
    });
  }

  it('stops at the limit on pages, and says so', async () => {
    const names = Array.from({ length: LIMITS.sourcePages + 1 }, (_, n) => [`docs/${n}.md`, '']);
    const [{ pages, skipped }] = await docsOf(Object.fromEntries(names)).pages('workspace');
    assert.equal(pages.length, LIMITS.sourcePages);
    assert.match(skipped[0].reason, /more than the limit of 20000 pages/);
  });
});
