import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { searchDocs } from '../../../src/tools/search-docs';
import { useDocs } from '../../support/docs';
import { writeFiles, type Files } from '../../support/installation';

const packageAt = (folder: string, version: string, pages: Files): Files =>
  Object.fromEntries(
    Object.entries({ 'package.json': { version }, ...pages }).map(([name, content]) => [`${folder}/${name}`, content]),
  );

const PROJECT = {
  '.gitignore': 'node_modules\n.venv',
  'package.json': { dependencies: { millrace: '^2', absent: '1' }, devDependencies: { '@acme/web-kit': '*' } },
  'docs/release.md': '# Releases\n\n## Deploy to staging\n\nMerge to main.',
  ...packageAt('node_modules/millrace', '2.1.0', {
    'readme.md': '# Queue\n\n## Retries\n\nSet `pauseFor` to retry a stalled job.',
  }),
  ...packageAt('node_modules/@acme/web-kit', '16.0.1', {
    'dist/docs/deploy.mdx': '# Deploy to staging\n\nDeploy a staging build with the kit.',
    'dist/docs/images.md': '# Images\n\nThumbnails are cached.',
  }),
  ...packageAt('node_modules/hoisted', '1.0.0', { 'README.md': '# Hoisted\n\nA zebra.' }),
};

describe('the docs of installed libraries', () => {
  const { docsOf, newClient } = useDocs();
  const first = async (docs: ReturnType<typeof docsOf>, query: string, input = {}) =>
    (await docs.search(query, input)).hits[0]?.origin;

  it('answers from the library that a query names, with its version and an id that reads', async () => {
    const docs = docsOf(PROJECT);
    const result = await docs.search('acme web kit thumbnails');
    assert.match(
      searchDocs.render(result),
      /\(@acme\/web-kit 16\.0\.1\), `@acme\+web-kit@16\.0\.1:dist\/docs\/images\.md#images`/,
    );
    assert.match((await docs.read(result.hits[0].id)).text, /Thumbnails are cached/);
    assert.equal(await first(docs, 'staging', { source: '@acme/web-kit' }), '@acme/web-kit 16.0.1');
    assert.equal(await first(docs, 'staging', { source: 'libraries' }), '@acme/web-kit 16.0.1');
  });

  it('finds a library by its words alone, but none that the project does not depend on', async () => {
    const docs = docsOf(PROJECT);
    assert.deepEqual(
      await Promise.all(['pauseFor', 'retry a stalled job', 'zebra'].map((query) => first(docs, query))),
      ['millrace 2.1.0', 'millrace 2.1.0', undefined],
    );
  });

  it('lets the project win, and reads no library for a question that the project covers', async () => {
    const client = newClient();
    const docs = docsOf(PROJECT, { client });
    assert.deepEqual(await docs.ids('deploy to staging'), ['workspace:docs/release.md#deploy-to-staging']);
    assert.deepEqual(await docs.ids('what is our policy on stalled jobs'), []);
    await client.dispose();
    // One index is the workspace's, and one the manual's.
    assert.equal(readdirSync(path.join(docs.state.installation.places.cache, 'docs')).length, 2);
  });

  it('follows an upgrade in the next answer', async () => {
    const docs = docsOf(PROJECT);
    assert.equal(await first(docs, 'pauseFor'), 'millrace 2.1.0');
    writeFiles(docs.root, packageAt('node_modules/millrace', '3.0.0', { 'readme.md': '# Queue\n\nSet `restFor`.' }));
    assert.deepEqual([await first(docs, 'restFor'), await first(docs, 'pauseFor')], ['millrace 3.0.0', undefined]);
  });

  it('finds a library that a package manager upgrades before it was ever asked about', async () => {
    const docs = docsOf({
      'package.json': { dependencies: { '@mill/race': '*' } },
      'node_modules/.package-lock.json': {},
    });
    const install = (version: string, text: string) =>
      writeFiles(docs.root, {
        ...packageAt('node_modules/@mill/race', version, { 'README.md': text }),
        'node_modules/.package-lock.json': { version },
      });
    install('1.0.0', '# Race');
    // Files that have only just changed are always read again, which would hide a stale list.
    await sleep(100);
    assert.equal(await first(docs, 'weirHeight'), undefined);
    install('2.0.0', '# Race\n\nSet `weirHeight`.');
    assert.equal(await first(docs, 'weirHeight'), '@mill/race 2.0.0');
  });

  it('resolves the dependencies of workspaces, hoisted or linked as pnpm does', async () => {
    const store = 'node_modules/.pnpm/kiln@4.0.0/node_modules/kiln';
    const docs = docsOf({
      'apps/shop/package.json': { dependencies: { kiln: '4', glaze: '1', shared: 'workspace:*', '../../escape': '1' } },
      ...packageAt(store, '4.0.0', { 'README.md': '# Kiln\n\nFire the bisque.' }),
      ...packageAt('node_modules/glaze', '1.0.0', { 'docs/mix.md': '# Mixing\n\nAdd cobalt.' }),
      ...packageAt('packages/shared', '0.1.0', { 'README.md': '# Shared\n\nThe wheel spins.' }),
      ...packageAt('apps/escape', '1.0.0', { 'dist/docs/a.txt': '' }),
    });
    mkdirSync(path.join(docs.root, 'apps/shop/node_modules'));
    for (const [name, target] of [
      ['kiln', store],
      ['shared', 'packages/shared'],
    ]) {
      symlinkSync(path.join(docs.root, target), path.join(docs.root, 'apps/shop/node_modules', name), 'junction');
    }
    assert.deepEqual([await first(docs, 'bisque'), await first(docs, 'cobalt')], ['kiln 4.0.0', 'glaze 1.0.0']);
    assert.deepEqual(await docs.ids('shared wheel'), ['workspace:packages/shared/README.md#shared']);
  });

  it('reads the descriptions in a Python environment, in Markdown or reStructuredText', async () => {
    const docs = docsOf({
      '.gitignore': '.venv',
      '.venv/lib/python3.12/site-packages/slow_cooker-1.4.dist-info/METADATA':
        'Name: slow-cooker\nVersion: 1.4\nSummary: Stews.\nClassifier: Zebra\nDescription-Content-Type: text/markdown\n\n## Timers\n\nCall `simmer()`.',
      'api/venv/Lib/site-packages/ladle-2.0.dist-info/METADATA':
        'Name: ladle\r\nVersion: 2.0\r\n\r\nPouring\r\n=======\r\n\r\nTilt gently.',
    });
    const found = async (query: string) =>
      (await docs.search(query)).hits.map(({ origin, heading, line }) => `${origin} ${heading} ${line}`)[0];
    assert.deepEqual(
      [await found('slow cooker timers'), await found('tilt gently'), await found('zebra')],
      ['slow-cooker 1.4 Timers 7', 'ladle 2.0 Pouring 4', undefined],
    );
  });

  it('says when a named library is not installed, or is kept in an archive', async () => {
    const answer = searchDocs.render(await docsOf({ ...PROJECT, '.pnp.cjs': '' }).search('configure absent widgets'));
    assert.match(
      answer,
      /Not searched: the packages that Yarn[^]*Not searched: absent, of which no copy is in node_modules/,
    );
  });
});
