import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { manyPages, productOf, useDocs, workerFile } from '../../support/docs';
import { scratch, writeFiles } from '../../support/installation';

describe('the docs cache', () => {
  const { docsOf, newClient } = useDocs();
  const QUERY = 'gear 7 wheel14 zebra';

  /** Each `session` is a new worker on the same files and cache, as after a restart. */
  function setUp() {
    const [folder, cache] = [scratch(manyPages(30)), scratch()];
    const session = async (places = {}, options = {}) => {
      const client = newClient(options);
      const { hits } = await docsOf({}, { client, places: { onlyDocs: [folder], cache, ...places } }).search(QUERY);
      await client.dispose();
      assert.ok(hits.length > 0);
      return hits;
    };
    const files = () => readdirSync(path.join(cache, 'docs')).map((name) => path.join(cache, 'docs', name));
    return { folder, session, files };
  }

  it('gives the same answer warm as cold, without writing again', async () => {
    const { session, files } = setUp();
    const cold = await session();
    const written = statSync(files()[0]);
    assert.deepEqual(await session(), cold);
    assert.deepEqual(
      files().map((file) => statSync(file).mtimeMs),
      [written.mtimeMs],
    );
  });

  it('answers from the files as they are, when they changed between runs', async () => {
    const { folder, session } = setUp();
    await session();
    writeFiles(folder, { 'docs/gears/7.md': '# Gear 7\n\nA zebra turns wheel14.' });
    const warm = await session();
    assert.equal(warm[0].excerpt, 'A zebra turns wheel14.');
    assert.deepEqual(warm, await session({ cache: scratch() }));
  });

  for (const [name, damage] of Object.entries<(bytes: Buffer) => Buffer>({
    empty: () => Buffer.alloc(0),
    'cut short': (bytes) => bytes.subarray(0, bytes.length / 2),
    'changed in one bit': (bytes) => bytes.fill(bytes[5000] ^ 1, 5000, 5001),
  })) {
    it(`rebuilds a file that is ${name}`, async () => {
      const { session, files } = setUp();
      const cold = await session();
      const damaged = damage(readFileSync(files()[0]));
      writeFileSync(files()[0], damaged);
      assert.deepEqual(await session(), cold);
      assert.ok(!readFileSync(files()[0]).equals(damaged));
    });
  }

  it('rebuilds what another version wrote', async () => {
    const { session, files } = setUp();
    const product = productOf({});
    appendFileSync(path.join(product, 'dist', 'docs-worker.js'), '\n// Another version.');
    const theirs = await session({ product });
    const before = readFileSync(files()[0]);
    assert.deepEqual(await session(), theirs);
    assert.ok(!readFileSync(files()[0]).equals(before));
  });

  it('works where nothing can be written', async () => {
    const { session } = setUp();
    const notAFolder = path.join(scratch({ file: '' }), 'file');
    assert.deepEqual(await session({ cache: notAFolder }), await session());
  });

  it('leaves no half-written file when the disk is full', async () => {
    const { session, files } = setUp();
    const onFullDisk = `const fs = require('node:fs');
      fs.write = (descriptor, ...rest) => {
        fs.writeSync(descriptor, 'half');
        rest.at(-1)(Object.assign(new Error('No space left on device'), { code: 'ENOSPC' }));
      };
      require(${JSON.stringify(workerFile())});`;
    const hits = await session({}, { startWorker: () => new Worker(onFullDisk, { eval: true, execArgv: [] }) });
    assert.deepEqual(files(), []);
    assert.deepEqual(hits, await session());
  });

  it('is shared by windows that start together', async () => {
    const { session, files } = setUp();
    const [first, ...others] = await Promise.all([session(), session(), session()]);
    assert.deepEqual([...others, await session()], [first, first, first]);
    assert.equal(files().length, 1);
  });

  it('removes its own old files and no others', async () => {
    const { session } = setUp();
    const names = [`${'0'.repeat(32)}.index`, 'notes.txt'];
    const cache = scratch(Object.fromEntries(names.map((name) => [`docs/${name}`, ''])));
    for (const name of names) utimesSync(path.join(cache, 'docs', name), 1, 1);
    await session({ cache });
    assert.deepEqual(
      readdirSync(path.join(cache, 'docs')).filter((name) => names.includes(name)),
      ['notes.txt'],
    );
  });
});
