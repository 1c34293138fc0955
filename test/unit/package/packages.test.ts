import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { name, version } from '../../../package.json';
import { runCli } from '../../support/cli';
import { projectRoot, scratch, writeFiles } from '../../support/installation';
import { environmentOf } from '../../support/programs';

describe('the .vsix', () => {
  const vsix = path.join(projectRoot, `${name}-${version}.vsix`);
  const product = path.join(scratch(), 'extension');
  let shipped: string[];
  before(() => {
    const files = unzipSync(readFileSync(vsix));
    writeFiles(path.dirname(product), files);
    shipped = Object.keys(files).flatMap((file) => /^extension\/(.*)/.exec(file)?.[1] ?? []);
  });

  it('is under 2 MB, and holds only what runs', () => {
    assert.ok(statSync(vsix).size < 2_000_000);
    const expected =
      /^(dist\/[\w-]+\.(js|txt)|docs\/.*\.md|media\/.*|package\.json|readme\.md|changelog\.md|LICENSE\.txt)$/;
    assert.deepEqual(
      shipped.filter((file) => !expected.test(file)),
      [],
    );
  });

  it('holds every file that its package.json names', () => {
    const named = readFileSync(path.join(product, 'package.json'), 'utf8').match(/(?<="(\.\/)?)(media|dist)\/[^"]+/g);
    assert.deepEqual(
      named.filter((file) => !shipped.includes(file)),
      [],
    );
  });

  it('holds the notices of the bundled libraries', () => {
    const notices = readFileSync(path.join(product, 'dist', 'ThirdPartyNotices.txt'), 'utf8');
    for (const library of ['markdown-it', 'zod', 'commander']) {
      assert.match(notices, new RegExp(`^${library} [\\d.]+ \\(MIT\\)\n\n.*Copyright`, 'ms'));
    }
  });

  it('ships the manual byte for byte', () => {
    const pagesIn = (root: string) =>
      readdirSync(path.join(root, 'docs'), { recursive: true, encoding: 'utf8' })
        .filter((page) => page.endsWith('.md'))
        .sort()
        .map((page) => [page, readFileSync(path.join(root, 'docs', page))]);
    assert.deepEqual(pagesIn(product), pagesIn(projectRoot));
  });

  it('routes each topic to a file that exists, and has a topic for each page', () => {
    const cli = path.join(product, 'dist', 'cli.js');
    const { routes, readmePath } = JSON.parse(runCli(['describe', '--part', 'topics', '--json'], { cli }).stdout);
    const routed = routes.map(({ file }) => file);
    assert.deepEqual(
      [...routed, readmePath].filter((file) => !existsSync(file) || !file.startsWith(product)),
      [],
    );
    const pages = shipped.filter((file) => file.startsWith('docs/')).map((file) => path.join(product, file));
    assert.deepEqual(
      pages.filter((page) => !routed.includes(page)),
      [],
    );
  });
});

describe('the npm tarball', () => {
  it('installs with no network, and has its manual, the guides and the plugin', () => {
    const cwd = scratch({ 'package.json': {} });
    const run = (command: string) =>
      execSync(command, { cwd, env: environmentOf(cwd), encoding: 'utf8', stdio: 'pipe' });
    run(`npm pack --ignore-scripts "${projectRoot}"`);
    run(`npm install --offline ./${name}-${version}.tgz`);
    const { hits } = JSON.parse(run('npx --offline self-knowledge docs "self-knowledge telemetry" --json'));
    assert.equal(hits[0].source, 'manual');
    assert.ok(hits[0].file.startsWith(cwd));
    const guided = JSON.parse(run('npx --offline self-knowledge docs "resume a chat" --harness codex --json'));
    assert.equal(guided.hits[0].source, 'agent');
    assert.match(run('npx --offline self-knowledge plugin --harness codex'), /codex plugin/);
  });
});
