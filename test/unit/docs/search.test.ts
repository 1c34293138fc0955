import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { remark } from 'remark';
import { DocsPage } from '../../../src/docs/files/page';
import { excerptOf } from '../../../src/docs/search/excerpt';
import { Tokenizer } from '../../../src/text/tokenizer';
import { readDocs } from '../../../src/tools/read-docs';
import { searchDocs } from '../../../src/tools/search-docs';
import { topics } from '../../../src/reports/topics';
import { productOf, useDocs } from '../../support/docs';
import { extensionOf, projectRoot } from '../../support/installation';

const PAGES = {
  'docs/keys.md':
    '# Keys\n\n## Rotation\n\nRotate the lantern key every month.\n\n## Storage\n\nEach key is kept in the vault.',
  'docs/login.md':
    '# Accounts\n\nAfter login, the configuration is loaded.\n\n## Removing a member\n\nAn owner does it.',
  'docs/languages.md':
    '# Languages\n\n## C\n\nUse C with make.\n\n## C++\n\nUse C++ with CMake.\n\n## with\n\nA statement.',
  'docs/limits.md':
    '# Quotas\n\nSet `max_idle` to close connections.\n\n## Other numbers\n\nAn idle worker has a max load.',
  'docs/asia.md':
    '# Asia\n\n## Japan\n\nテーマを変更するには設定を開きます。\n\n## Korea\n\n비밀번호를 변경하려면 설정을 여세요.',
  'docs/ru.md': '# Россия\n\nОткройте настройки.',
  'docs/meta.md':
    '---\ntitle: Billing\ndescription: Invoices and refunds\nkeywords: [voucher]\n---\n\n## Cards\n\nAdd one.',
};

describe('search_docs', () => {
  const { docsOf } = useDocs();

  for (const [kind, query, id] of [
    ['a swap of letters', 'configuratoin', 'login.md#accounts'],
    ['a lost letter', 'lantrn', 'keys.md#rotation'],
    ['the start of a word', 'config', 'login.md#accounts'],
    ['a compound written apart', 'log in', 'login.md#accounts'],
    ['a synonym', 'delete member', 'login.md#removing-a-member'],
    ['a whole identifier', 'maxIdle', 'limits.md#quotas'],
    ['a name with symbols', 'C++', 'languages.md#c-1'],
    ['a heading that is a stop word', 'with', 'languages.md#with'],
    ['a Japanese question', 'テーマの変更方法', 'asia.md#japan'],
    ['a Korean question', '비밀번호 변경', 'asia.md#korea'],
    ['another ending in another alphabet', 'настройка', 'ru.md#россия'],
    ['a description', 'refund', 'meta.md#cards'],
    ['a keyword', 'voucher', 'meta.md#cards'],
  ]) {
    it(`finds a section by ${kind}`, async () =>
      assert.equal((await docsOf(PAGES).ids(query))[0], `workspace:docs/${id}`));
  }

  it('says where a hit is, and lists none that shares only a word', async () => {
    const docs = docsOf(PAGES);
    const result = await docs.search('rotate the lantern key');
    const file = path.join(docs.root, 'docs', 'keys.md');
    assert.deepEqual(result.hits, [
      {
        id: 'workspace:docs/keys.md#rotation',
        source: 'workspace',
        path: 'docs/keys.md',
        file,
        heading: 'Rotation',
        breadcrumb: ['Keys'],
        line: 3,
        score: result.hits[0].score,
        excerpt: 'Rotate the lantern key every month.',
      },
    ]);
    assert.deepEqual(searchDocs.cite!(result), [{ label: 'Rotation', file, line: 3 }]);
  });

  it('answers an off-topic question with the topics that exist', async () => {
    const result = await docsOf(PAGES).search('which month is best for planting tulip bulbs');
    assert.deepEqual([result.coverage, result.hits], ['none', []]);
    assert.match(
      searchDocs.render(result),
      /^The docs do not cover this\.[^]*“tulip”[^]*`workspace` \(7 pages\): .*billing/,
    );
  });

  it('warns when only a part of the question is covered', async () => {
    const result = await docsOf(PAGES).search('lantern rotation during solar eclipses');
    assert.match(searchDocs.render(result), /^The docs may not cover this[^]*keys\.md#rotation/);
  });

  it('is not sure without the word that names the subject, or with words that only meet by chance', async () => {
    const scattered = `# Notes\n\nA kettle. ${'Other words go here. '.repeat(20)}A violin. ${'More words go here. '.repeat(20)}A glacier.`;
    const docs = docsOf({ ...PAGES, 'docs/notes.md': scattered });
    for (const query of ['rotate the key with gunicorn', 'kettle violin glacier', 'rotateKey']) {
      const result = await docs.search(query);
      assert.equal(result.coverage, 'partial', query);
      assert.match(searchDocs.render(result), /search again in their words:[^]*`workspace` \(8 pages\)/);
    }
  });

  it('answers from the manual only on its own subjects', async () => {
    const product = productOf({ 'docs/dials.md': '# Dials\n\nFor example, deploy a zebra with `turn_dial`.' });
    const docs = docsOf({}, { places: { product } });
    for (const query of ['deploy a zebra', 'what are our dials']) assert.deepEqual(await docs.ids(query), [], query);
    for (const query of ['dials', 'turn_dial']) assert.equal((await docs.ids(query)).length, 1, query);
    assert.equal((await docs.ids('deploy a zebra', { source: 'manual' })).length, 1);
  });

  it('leaves the manual out where other docs answer best, unless the question names this product', async () => {
    const page = '# Exporting dials\n\nPress the knob.';
    const docs = docsOf({ 'docs/dials.md': page }, { places: { product: productOf({ 'docs/dials.md': page }) } });
    assert.deepEqual(await docs.ids('export dials'), ['workspace:docs/dials.md#exporting-dials']);
    assert.equal((await docs.ids('export dials with this extension')).length, 2);
  });

  it('does not call a section good that lacks the word that names the subject', async () => {
    const docs = docsOf({
      'docs/pumps.md': '# Turn off a pump\n\nTurn it off at the valve, then turn off the mains.',
      'docs/notes.md': `# Notes\n\n${'The mill grinds grain. '.repeat(30)} It has a beacon.`,
    });
    assert.equal((await docs.search('turn off the pump')).coverage, 'good');
    assert.equal((await docs.search('turn off the beacon')).coverage, 'partial');
  });

  it('hides a token that was pasted into a page, and leaves placeholders', async () => {
    const [token, keyLine] = ['ghp_q7Zx81LmT0vb55Hs9KdW', 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7'];
    const key = `-----BEGIN PRIVATE KEY-----\n${keyLine}\n-----END PRIVATE KEY-----`;
    const docs = docsOf({ 'README.md': `# Sluice\n\nSet ${token}, not ghp_your_token_here.\n\n${key}` });
    for (const text of [(await docs.search('sluice')).hits[0].excerpt, (await docs.read('workspace:README.md')).text]) {
      assert.match(text, /Set •••, not ghp_your_token_here\.\s+-+BEGIN PRIVATE KEY-+\n•••\n/);
    }
    assert.deepEqual(await docs.ids(token.slice(4)), []);
  });

  it('finds a word that no page has by its synonym', async () => {
    const docs = docsOf({ 'docs/store.md': '# Store\n\n## Tuning\n\nVacuum the database weekly.' });
    assert.deepEqual(await docs.ids('vacuum the db'), ['workspace:docs/store.md#tuning']);
    assert.deepEqual(await docs.ids('db'), ['workspace:docs/store.md#tuning']);
  });

  it('keeps the workspace above 100 extensions that say the same, and narrows by source', async () => {
    const readme = '# Tool\n\n## Installation\n\nInstall it, then install its plugins. Installation takes a minute.';
    const extensions = Array.from({ length: 100 }, (_, n) =>
      extensionOf(`acme.tool${n}`, {}, { 'README.md': `${readme}\n\n## Flux${n}x\n\nYes.` }),
    );
    const docs = docsOf(
      { 'README.md': '# Shop\n\n## Getting started\n\nClone it, install the packages and start the server.' },
      { extensions },
    );
    assert.ok((await docs.ids('how do I install')).includes('workspace:README.md#getting-started'));
    assert.equal((await docs.ids('flux42x'))[0], 'acme.tool42:README.md#flux42x');
    assert.deepEqual(await docs.ids('install', { source: 'workspace' }), ['workspace:README.md#getting-started']);
    assert.deepEqual(await docs.ids('install', { source: 'Tool7' }), ['acme.tool7:README.md#installation']);
    assert.equal((await docs.ids('install', { source: 'extensions', limit: 20 })).length, 20);
    await assert.rejects(
      docs.search('install', { source: 'nope' }),
      /No docs source is named "nope"\. There are: manual, workspace/,
    );
  });

  it('takes the longest query, and refuses a longer one or a wrong limit', async () => {
    const docs = docsOf(PAGES);
    assert.equal((await docs.ids('lantern '.repeat(1250)))[0], 'workspace:docs/keys.md#rotation');
    await assert.rejects(docs.search('x'.repeat(10_001)), /longer than the limit/);
    await assert.rejects(docs.search('key', { limit: 51 }), /from 1 to 50/);
  });

  it('keeps hostile headings, file names and bodies as text', async () => {
    const heading = '\\[run\\](command:evil) \\<img src=x\\> `![a](http://a/b)` \u001b[31m';
    const docs = docsOf({
      'docs/`[a](b) #1%.md': `# Trap ${heading}\n\n\`\`\`\`\`\ntrap\n\`\`\`\`\n[b](command:evil)`,
    });
    const found = await docs.search('trap');
    const answers = [
      searchDocs.render(found),
      readDocs.render(await docs.read(found.hits[0].id)),
      topics.render(await docs.topics()),
    ];
    for (const markdown of answers) {
      assert.doesNotMatch(JSON.stringify(remark().parse(markdown)), /"type":"(link|image|html)"|\\u001b/);
    }
  });
});

describe('an excerpt', () => {
  const excerptIn = (text: string, length: number) => {
    const page = new DocsPage({ name: 'docs' } as any, { path: 'a.md', file: 'a.md' }, '', Buffer.from(text));
    const query = { terms: [{ term: 'zebra', weight: 1 }] };
    return excerptOf(page, page.outline.sections[0], query, new Tokenizer(), length);
  };

  it('holds the match and leaves no fence open, wherever it is cut', () => {
    const line = fc.constantFrom(
      '',
      '```',
      '````',
      '~~~',
      '```js',
      '> ```',
      '- ```',
      '    ```',
      '<div>',
      '!!! note',
      'Some words. '.repeat(30),
      'word',
    );
    const lines = fc.array(line, { maxLength: 40, size: 'max' });
    const holds = fc.property(lines, lines, (before, after) => {
      const excerpt = excerptIn(['Top', ...before, 'zebra', ...after].join('\n'), 450);
      assert.match(excerpt, /zebra/);
      assert.ok(excerpt.length < 900);
      assert.equal((excerpt.match(/^\s*(```|~~~)/gm) ?? []).length % 2, 0);
      assert.equal(remark().parse(`${excerpt}\n\n# End`).children.at(-1)?.type, 'heading');
    });
    fc.assert(holds, { seed: 3, numRuns: 500 });
  });

  it('shows a description, nested items, and the text of an MDX code block', () => {
    const text =
      '---\ndescription: Zebra care\n---\n\n- Feed\n    - hay\n\n```mdx-code-block\n<Tab label="Water">daily</Tab>\n```';
    assert.equal(excerptIn(text, 450).replace(/\n+/g, '\n'), 'Zebra care\n- Feed\n  - hay\nWater daily');
  });

  it('repeats the header above a row from the middle of a table', () => {
    const rows = '| horse | 4 |\n'.repeat(100);
    assert.match(
      excerptIn(`| Animal | Legs |\n|---|---|\n${rows}| zebra | 4 |\n${rows}`, 450),
      /^…\n\| Animal \| Legs \|\n\|---\|---\|\n\| zebra/,
    );
  });
});

describe('titles and sources in search_docs', () => {
  const { docsOf } = useDocs();
  const first = async (files, query: string) => (await docsOf(files).search(query)).hits[0];

  it('takes an HTML heading for the title, unless it is a banner above the page’s own', async () => {
    const licence = await first({ 'README.md': '<h1>Zephyr</h1>\n\n## Licensing\n\nApache.' }, 'apache');
    assert.deepEqual(licence.breadcrumb, ['Zephyr']);
    const hooks = await first({ 'docs/hooks.md': '<h1>Zephyr</h1>\n\n## Hooks\n\n## Order\n\nApache.' }, 'apache');
    assert.equal(hooks.breadcrumb[0], 'Hooks');
  });

  it('fills in VitePress’s title, and shows a Docusaurus box’s', async () => {
    const page = '---\ntitle: Kites\n---\n\n# {{ $frontmatter.title }}\n\n:::tip[Pro move]\nUse apache string.\n:::';
    const { heading, excerpt } = await first({ 'docs/a.md': page }, 'apache');
    assert.deepEqual([heading, excerpt.split('\n')[0]], ['Kites', 'tip Pro move']);
  });

  it('answers a question about the project from the project, though the manual has the same words', async () => {
    const readme = '# Zephyr\n\n## Installation\n\nRun pip install zephyr.\n\n## Tests\n\nRun pytest.';
    const withManual = docsOf({ 'README.md': readme }, { places: { product: projectRoot } });
    for (const query of ['how do I install this project', 'how do I run the tests']) {
      assert.equal((await withManual.search(query)).hits[0].source, 'workspace', query);
    }
  });
});
