import assert from 'node:assert/strict';
import path from 'node:path';
import { remark } from 'remark';
import { readDocs } from '../../../src/tools/read-docs';
import { answer } from '../../../src/tools/run/ask';
import { useDocs } from '../../support/docs';

const PAGES = {
  'README.md': '# Shop\n\nSee the docs.',
  'notes.md': '# Private notes',
  '.env': 'TOKEN=1',
  'docs/guide/setup.md': [
    '---\ntitle: Setup\n---\n',
    '## Install {#get}\n',
    'See [keys](../keys.md#Key-Rotation "title"), [below](#details), [site](/keys), [shop](../../), [mine](<my page.md>),',
    '[web](https://example.com/a.md), ![image](../keys.md), `[code](../keys.md)`, [gone](gone.md) and [the vault][v].\n',
    '### Details\n\n!!! note\n    Also <a href="../keys.html">here</a>.\n',
    '## Remove\n\nDelete it.\n\n[v]: ../keys.md',
  ].join('\n'),
  'docs/guide/my page.md': '# Mine',
  'docs/keys.md': '# Keys\n\n## Key rotation\n\nMonthly.',
};

describe('read_docs', () => {
  const { docsOf } = useDocs();

  it('gives a section with its subsections, and links as ids that it accepts', async () => {
    const docs = docsOf(PAGES);
    const { text, line, breadcrumb } = await docs.read('workspace:docs/guide/setup.md#get');
    assert.deepEqual([line, breadcrumb], [5, ['Setup']]);
    assert.equal(
      text,
      [
        '## Install {#get}\n',
        'See [keys](workspace:docs/keys.md#key-rotation "title"), [below](workspace:docs/guide/setup.md#details), [site](workspace:docs/keys.md), [shop](workspace:README.md), [mine](workspace:docs/guide/my%20page.md),',
        '[web](https://example.com/a.md), ![image](../keys.md), `[code](../keys.md)`, [gone](gone.md) and [the vault][v].\n',
        '### Details\n\n!!! note\n    Also <a href="workspace:docs/keys.md">here</a>.\n',
        '[v]: workspace:docs/keys.md',
      ].join('\n'),
    );
    for (const [id] of text.matchAll(/workspace:[^\s")]+/g)) assert.equal((await docs.read(id)).id, id);
  });

  it('takes a topic, a bare path, or the absolute path of a page', async () => {
    const docs = docsOf(PAGES);
    for (const id of [
      'keys',
      'workspace:Keys',
      'docs/keys',
      'docs\\keys.md',
      '`docs/keys.md`',
      path.join(docs.root, 'docs', 'keys.md'),
    ]) {
      assert.equal((await docs.read(id)).text, PAGES['docs/keys.md'], id);
    }
    assert.equal((await docs.read('README.md')).source, 'workspace');
    assert.equal((await docs.read('dials')).source, 'manual');
  });

  it('gives a long page in parts that lose nothing and close their fences', async () => {
    const lines = Array.from({ length: 4000 }, (_, n) => `line${n}`);
    const docs = docsOf({ 'docs/long.md': `# Long\n\n~~~sh\n${lines.join('\n')}\n~~~\n\n${'word '.repeat(5000)}` });
    const parts = [await docs.read('long')];
    for (let next; (next = parts.at(-1)!.next);) parts.push(await docs.read(next));
    assert.ok(parts.length > 4 && parts.every((part) => part.parts === parts.length && part.text.length < 6100));
    const all = parts.map(({ text }) => text).join('\n');
    assert.deepEqual([all.match(/line\d+/g), all.match(/word/g)?.length], [lines, 5000]);
    for (const { text } of parts) assert.equal(remark().parse(`${text}\n\n# End`).children.at(-1)?.type, 'heading');
    await assert.rejects(docs.read('long?part=99'), new RegExp(`has ${parts.length} parts`));
  });

  for (const [kind, paragraph] of Object.entries({
    Chinese: (n: number) => `第${n}段：${'这是一个很长的段落，用来说明设置。'.repeat(12)}`,
    links: (n: number) => `${n} ${'[a](b.md) '.repeat(20)}`,
  })) {
    it(`gives a model every paragraph of a page of ${kind}, in answers that need no cut`, async () => {
      const paragraphs = Array.from({ length: 200 }, (_, n) => paragraph(n));
      const folder = 'docs/a-folder-with-a-rather-long-name';
      const docs = docsOf({ [`${folder}/long.md`]: paragraphs.join('\n\n'), [`${folder}/b.md`]: '# B' });
      const numbers: number[] = [];
      for (let id: string | undefined = `${folder}/long.md`; id;) {
        const { markdown } = await answer(readDocs, { id }, docs.host, docs.caller());
        assert.doesNotMatch(markdown, /left out/);
        numbers.push(...Array.from(markdown.matchAll(/^第?(\d+)[段 ]/gm), ([, n]) => Number(n)));
        id = /The next part is `(.*)`/.exec(markdown)?.[1];
      }
      assert.deepEqual(numbers, [...paragraphs.keys()]);
    });
  }

  it('reads nothing outside the docs', async () => {
    const docs = docsOf(PAGES);
    for (const id of [
      'notes.md',
      'workspace:.env',
      'workspace:docs/../notes.md',
      'manual:dist/docs-worker.js',
      path.join(docs.root, '.env'),
    ]) {
      await assert.rejects(docs.read(id), { name: 'InputError', message: /^No page or topic/ }, id);
    }
  });

  it('offers what was probably meant', async () => {
    const docs = docsOf(PAGES);
    await assert.rejects(docs.read('docs/kyes.md'), /Did you mean workspace:docs\/keys\.md/);
    await assert.rejects(docs.read('keys#key-rotatoin'), /has no section #key-rotatoin\. It has #key-rotation/);
  });
});
