import assert from 'node:assert/strict';
import { linkSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Progress } from '../../../src/docs/job';
import { docsProfile } from '../../../src/profile/docs-profile';
import { Call } from '../../../src/call/call';
import { manyPages, useDocs, workerFile } from '../../support/docs';
import { extensionOf, scratch, writeFiles } from '../../support/installation';
import { until } from '../../support/until';

describe('the docs worker', () => {
  const { docsOf, newClient } = useDocs();
  const LARGE = { ...manyPages(400), 'docs/z.md': '# Zebra' };
  const FOUND = ['workspace:docs/z.md#zebra'];

  it('reports progress, and its end', async () => {
    const reports: (Progress | undefined)[] = [];
    await docsOf(LARGE, { client: newClient({ onProgress: (progress) => reports.push(progress) }) }).search('zebra');
    assert.equal(reports.pop(), undefined);
    assert.ok(reports.some((report) => report?.source === 'project' && report.total === 401 && report.done > 0));
  });

  for (const how of ['in place', 'through a link']) {
    it(`sees each edit made ${how} at once, in a source that is large enough to be watched`, async () => {
      const docs = docsOf(
        { ...manyPages(600), 'notes/z.txt': '# Zebra', 'docs/z.md': '# Zebra' },
        { client: newClient() },
      );
      const inRoot = (file: string) => path.join(docs.root, file);
      if (how === 'through a link') linkSync(inRoot('notes/z.txt'), inRoot('docs/y.md'));
      for (const word of ['aardvark', 'bandicoot', 'capybara', 'dromedary']) {
        // Only a file that has been still for a moment is trusted to be unchanged.
        for (let quiet = 0; quiet < 3; quiet += 1) await Promise.all([docs.search('zebra'), setTimeout(40)]);
        writeFileSync(inRoot(how === 'in place' ? 'docs/z.md' : 'notes/z.txt'), `# Zebra\n\n${word}`);
        assert.equal((await docs.ids(word)).length, 1, word);
      }
    });
  }

  it('stops when cancelled, and goes on from there', async () => {
    const controller = new AbortController();
    const totals = new Set<number>();
    const onProgress = (progress?: Progress) => {
      if (progress?.source !== 'project' || progress.done === 0) return;
      totals.add(progress.total);
      controller.abort();
    };
    const docs = docsOf(LARGE, { client: newClient({ onProgress }) });
    await assert.rejects(docs.search('zebra', {}, { signal: controller.signal }), { name: 'AbortError' });
    assert.deepEqual(await docs.ids('zebra'), FOUND);
    assert.deepEqual([...totals].filter((total) => total < 401).length, 1);
  });

  it('gives the manual’s routes while the workspace is being indexed', async () => {
    const docs = docsOf(LARGE, { client: newClient() });
    const search = docs.search('zebra').then(() => 'search');
    const profile = Call.start(docs.host, docs.caller()).then(docsProfile);
    assert.equal(await Promise.race([search, profile.then(({ routes }) => routes[1].topic)]), 'dials');
    await search;
  });

  it('is replaced when it is killed, at work or idle', async () => {
    const workers: Worker[] = [];
    const startWorker = () => workers[workers.push(new Worker(workerFile(), { execArgv: [] })) - 1];
    const docs = docsOf(LARGE, { client: newClient({ startWorker, onProgress: () => void workers[0].terminate() }) });
    assert.deepEqual([await docs.ids('zebra'), workers.length], [FOUND, 2]);
    await workers[1].terminate();
    assert.deepEqual([await docs.ids('zebra'), workers.length], [FOUND, 3]);
  });

  it('says why when it cannot start', async () => {
    const docs = docsOf({}, { client: newClient(), places: { product: scratch() } });
    await assert.rejects(docs.search('zebra'), /The docs worker ended twice during this request: Cannot find module/);
  });

  it('does not start until it is asked, and sets no timer', async () => {
    const forbidTimers = `for (const timers of [globalThis, require('node:timers'), require('node:timers/promises')])
      timers.setTimeout = timers.setInterval = () => process.exit(1);
      require(${JSON.stringify(workerFile())});`;
    let starts = 0;
    const startWorker = () => ((starts += 1), new Worker(forbidTimers, { eval: true, execArgv: [] }));
    const docs = docsOf({ 'docs/z.md': '# Zebra' }, { client: newClient({ startWorker }) });
    assert.equal(starts, 0);
    await docs.search('zebra');
    rmSync(path.join(docs.root, 'docs', 'z.md'));
    assert.deepEqual([await docs.ids('zebra'), starts], [[], 1]);
  });

  it('gives no stale answer to 200 calls, some cancelled, while files and extensions change', async () => {
    const docs = docsOf(manyPages(40));
    const extension = extensionOf('acme.zoo', {}, { 'README.md': '# Okapi' });
    const checks: Promise<void>[] = [];
    for (let round = 0; round < 20; round += 1) {
      // In one step, since a search that met the file half written would be right to show it so.
      // Windows refuses the step while the file is being read.
      writeFiles(docs.root, { draft: `# Counter\n\nRound ${round}` });
      await until(() => (renameSync(path.join(docs.root, 'draft'), path.join(docs.root, 'docs', 'counter.md')), true));
      const hasExtension = round % 2 === 0;
      docs.state.installation = { ...docs.state.installation, extensions: hasExtension ? [extension] : [] };
      for (let call = 0; call < 3; call += 1) {
        const controller = new AbortController();
        const cancelled = docs.search('gear', {}, { signal: controller.signal });
        setImmediate(() => controller.abort());
        checks.push(
          cancelled.then(
            ({ hits }) => assert.equal(hits.length, 5),
            (error) => assert.equal(error.name, 'AbortError'),
          ),
          docs.search('counter').then(({ hits }) => assert.ok(Number(hits[0].excerpt.slice('Round '.length)) >= round)),
          docs.ids('okapi').then((ids) => assert.equal(ids.length, Number(hasExtension))),
        );
      }
      assert.ok((await docs.read('docs/counter.md')).text.endsWith(`Round ${round}`));
    }
    await Promise.all(checks);
  });
});
