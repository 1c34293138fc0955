import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { downloadDocs } from '../../../src/docs/download/download';
import { LIMITS } from '../../../src/docs/limits';
import { downloadCommand } from '../../../src/terminal/download-command';
import { ask } from '../../../src/tools/run/ask';
import { searchDocs } from '../../../src/tools/search-docs';
import { useDocs } from '../../support/docs';
import { useDocsSite, type SiteRoutes } from '../../support/docs-site';
import { scratch } from '../../support/installation';

describe('downloading the official docs', () => {
  const [site, otherSite] = [useDocsSite(), useDocsSite()];
  const { docsOf } = useDocs();
  const HTML = '<!DOCTYPE html><html><body>Sign in</body></html>';
  const indexOf = (...paths: string[]) => paths.map((page) => `- [Page](${page}): About it.`).join('\n');
  const redirect = (location: string) => (response) => response.writeHead(302, { location }).end();

  /** Downloads a site over a good earlier copy. */
  function download(
    routes: SiteRoutes,
    { signal = new AbortController().signal, onProgress = (done: number) => void done } = {},
  ) {
    site.routes = { '/llms.txt': indexOf(...Object.keys(routes)), ...routes };
    const parent = scratch({ 'agent/earlier.md': '# Earlier' });
    const files = () =>
      readdirSync(parent, { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.md'))
        .map((file) => file.replaceAll(path.sep, '/'))
        .sort();
    const docs = { index: `${site.origin}/llms.txt`, paths: ['/docs/'] };
    return { done: downloadDocs(docs, path.join(parent, 'agent'), { signal, onProgress }), files };
  }

  it('makes the pages searchable, with their address and date, and no search fetches anything', async () => {
    site.routes = {
      '/llms.txt': indexOf(`${site.origin}/en/copilot/lanterns`),
      '/en/copilot/lanterns.md': '# Lanterns\n\nTrim the wick weekly.',
    };
    const docs = docsOf();
    const asCopilot = { harnesses: ['copilot'] };
    const result = await ask(downloadCommand, { index: `${site.origin}/llms.txt` }, docs.host, docs.caller(asCopilot));
    assert.match(downloadCommand.render(result), /^Downloaded 1 page of Copilot’s official docs/);
    const requests = site.requests.length;
    const found = await docs.search('trim the lantern wick', {}, asCopilot);
    const [{ id, url, excerpt }] = found.hits;
    assert.deepEqual(
      [id, url, excerpt],
      ['agent:en/copilot/lanterns.md#lanterns', `${site.origin}/en/copilot/lanterns`, 'Trim the wick weekly.'],
    );
    assert.match(searchDocs.render(found), /official docs, fetched on \d{4}-\d\d-\d\d, <http:\/\/127/);
    assert.deepEqual((await docs.search('trim the lantern wick', {}, { harnesses: ['local'] })).hits, []);
    assert.equal(site.requests.length, requests);
  });

  it('takes only the pages on agents, from the index’s own site, into its own folder', async () => {
    const { done, files } = download({
      '/llms.txt': indexOf(
        '/docs/a.md#top',
        'docs/a.md',
        '/blog/b.md',
        '/docs/llms-full.txt',
        `${otherSite.origin}/docs/c.md`,
        '/docs/..%2F..%2Fd.md',
      ),
      '/docs/a.md': '# A',
      '/docs/..%2F..%2Fd.md': '# D',
    });
    assert.deepEqual(await done, { pages: 2, leftOut: [] });
    assert.deepEqual(files(), ['agent/docs/-.-2F..-2Fd.md', 'agent/docs/a.md']);
    assert.deepEqual([site.requests.length, otherSite.requests], [3, []]);
  });

  it('follows redirects, waits out a 429, asks for Markdown, and lists what it leaves out', async () => {
    let tries = 0;
    const good = Object.fromEntries([1, 2, 3].map((number) => [`/docs/${number}.md`, '# Good']));
    const listed: SiteRoutes = {
      ...good,
      '/docs/moved.md': redirect('/new.md'),
      '/docs/busy.md': (response) =>
        (tries += 1) < 3 ? response.writeHead(429, { 'retry-after': '0' }).end() : response.end('# Busy'),
      '/docs/negotiated': (response, { headers }) =>
        response.end(headers.accept!.includes('markdown') ? '# Yes' : HTML),
      '/docs/html.md': HTML,
      '/docs/loop.md': redirect('/docs/loop.md'),
      '/docs/away.md': redirect(`${otherSite.origin}/a.md`),
      '/docs/huge.md': 'x'.repeat(LIMITS.pageBytes + 1),
    };
    const progress: number[] = [];
    const routes = { ...listed, '/new.md': '# Moved', '/llms.txt': indexOf(...Object.keys(listed), '/docs/gone.md') };
    const { pages, leftOut } = await download(routes, { onProgress: (done) => void progress.push(done) }).done;
    assert.deepEqual(Object.fromEntries(leftOut.map(({ url, reason }) => [path.basename(url), reason])), {
      'html.md': 'is HTML, not Markdown',
      'loop.md': 'redirects without end',
      'away.md': 'redirects to another site without HTTPS',
      'huge.md': 'is larger than the limit of 2 MB',
      'gone.md': 'was not found (404)',
    });
    assert.deepEqual([pages, progress.length, otherSite.requests], [6, 11, []]);
  });

  const large = 'x'.repeat(LIMITS.pageBytes);
  for (const [name, routes, message] of [
    ['the index is not found', { '/llms.txt': undefined }, /llms\.txt was not found \(404\)/],
    ['the index is HTML', { '/llms.txt': HTML }, /llms\.txt is HTML/],
    ['the index lists nothing on agents', { '/blog/a.md': '# A' }, /lists no page/],
    [
      'most pages are HTML',
      { '/docs/a.md': '# A', '/docs/b.md': HTML, '/docs/c.md': HTML },
      /2 of 3 pages are missing/,
    ],
    [
      'the server keeps answering 429',
      { '/docs/a.md': '# A', '/docs/b.md': (response) => response.writeHead(429, { 'retry-after': '3600' }).end() },
      /b\.md could not be fetched: the server answered 429/,
    ],
    [
      'the connection breaks',
      {
        '/docs/a.md': '# A',
        '/docs/b.md': (response) =>
          response.writeHead(200, { 'content-length': 99 }).write('# Half', () => response.destroy()),
      },
      /b\.md could not be fetched/,
    ],
    [
      'the pages are too large together',
      Object.fromEntries(Array.from({ length: 26 }, (_, n) => [`/docs/${n}.md`, large])),
      /larger than the limit of 50 MB/,
    ],
    [
      'the index lists too many',
      Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`/docs/${n}.md`, ''])),
      /more than the limit of 1,000 pages/,
    ],
  ] as [string, SiteRoutes, RegExp][]) {
    it(`keeps the last good copy when ${name}`, async () => {
      const { done, files } = download(routes);
      await assert.rejects(done, message);
      assert.deepEqual(files(), ['agent/earlier.md']);
    });
  }

  it('stops when it is cancelled, and keeps the last good copy', async () => {
    const controller = new AbortController();
    const { done, files } = download(
      { '/docs/a.md': '# A', '/docs/never.md': () => {} },
      { signal: controller.signal, onProgress: () => controller.abort() },
    );
    await assert.rejects(done, { name: 'AbortError' });
    assert.deepEqual(files(), ['agent/earlier.md']);
  });
});
