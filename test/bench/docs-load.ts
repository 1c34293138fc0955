import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MessageChannel, Worker } from 'node:worker_threads';
import { DocsClient } from '../../src/docs/worker/client';
import { manyPages } from '../support/docs';
import { installationOf, projectRoot, scratch, writeFiles } from '../support/installation';
import { product } from './docs-engines';

type Row = Record<string, string | number>;

const IDLE_PROCESS = `const delay = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  process.stdin.on('end', () => console.log(String(delay.max))).resume();`;

function searcher(client: DocsClient, folder: string) {
  const base = installationOf();
  const installation = { ...base, places: { ...base.places, onlyDocs: [folder] } };
  const call = { installation, caller: { signal: new AbortController().signal } };
  return (query: string) => client.ask('search', { query, limit: 5 }, call);
}

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/** How long the thread that asks is kept from other work. In the editor, that thread is the extension host. */
export async function longestHold(corpus: string, queries: string[]): Promise<Row> {
  const client = new DocsClient({ onProgress: () => undefined });
  const search = searcher(client, corpus);
  // A busy machine holds every process, so one that does nothing is timed alongside.
  const idle = spawn(process.execPath, ['-e', IDLE_PROCESS]);
  const idleDelay = text(idle.stdout);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  collectGarbage();
  delay.enable();
  await sleep(10);
  for (const query of queries) await search(query);
  delay.disable();
  idle.stdin.end();
  await client.dispose();
  const [ours, floor] = [delay.max, Number(await idleDelay)].map((nanoseconds) => Math.round(nanoseconds / 1e6));
  return {
    figure: 'longest hold of the main thread, cold start and all queries',
    ours: `${ours} ms (an idle process: ${floor} ms)`,
  };
}

/** The worker's live memory, while every tenth call follows an edit that brings new words. */
export async function memoryGrowth(): Promise<Row> {
  collectGarbage();
  const { port1, port2 } = new MessageChannel();
  const probe = `const { workerData: port } = require('node:worker_threads');
    port.on('message', () => {
      require('node:vm').runInNewContext('gc')();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      port.postMessage(heapUsed + arrayBuffers);
    });
    require(${JSON.stringify(path.join(projectRoot, 'dist', 'docs-worker.js'))});`;
  const startWorker = () => new Worker(probe, { eval: true, execArgv: [], workerData: port2, transferList: [port2] });
  const client = new DocsClient({ startWorker });
  const folder = scratch(manyPages(20));
  const search = searcher(client, folder);
  const megabytes: string[] = [];
  for (let call = 1; call <= 6000; call += 1) {
    if (call % 10 === 0)
      writeFiles(folder, { 'edited.md': Array.from({ length: 100 }, (_, n) => `w${call}x${n}`).join(' ') });
    await search(`gear ${call % 20} wheel${call % 997} q${call}`);
    if (call !== 1000 && call !== 6000) continue;
    port1.postMessage('measure');
    megabytes.push(((await once(port1, 'message'))[0] / 2 ** 20).toFixed(1));
  }
  await client.dispose();
  port1.close();
  return { set: '20 pages', figure: 'live memory before and after 5,000 calls (MB)', ours: megabytes.join(', ') };
}

/** Two projects that differ only in 1,001 direct dependencies, one of them of 750 pages, are asked in turn. */
export async function manyLibraries(): Promise<Row[]> {
  const names = ['framework', ...Array.from({ length: 1000 }, (_, n) => `helper-${n}`)];
  const own = { '.gitignore': 'node_modules', 'docs/deploy.md': '# Deploy\n\nRun the zeppelin script.' };
  const full = scratch({
    ...own,
    'package.json': { dependencies: Object.fromEntries(names.map((name) => [name, '1'])) },
  });
  for (const [n, name] of names.entries()) {
    const files = { 'package.json': { version: '1.0.0' }, 'README.md': `# ${name}\n\nCall \`wind${n}Up\` to deploy.` };
    writeFiles(path.join(full, 'node_modules', name), { ...files, ...(n === 0 && manyPages(750)) });
  }
  const engines = [scratch({ ...own, 'package.json': {} }), full].map((home) => product(home));
  const cold = await engines[1].ask('wind7Up');
  const ratio = async (query: string) => {
    const times: number[][] = [[], []];
    for (let round = 0; round < 201; round += 1) {
      for (const [index, engine] of engines.entries()) times[index].push((await engine.ask(query)).ms);
    }
    const [without, withAll] = times.map((all) => all.sort((a, b) => a - b)[100]);
    return `${withAll.toFixed(1)} ms, against ${without.toFixed(1)} ms without them`;
  };
  const rows = [
    { figure: 'first search that reads them all (ms)', ours: Math.round(cold.ms) },
    { figure: 'median query that the project covers', ours: await ratio('deploy with the zeppelin script') },
    { figure: 'median query that nothing covers', ours: await ratio('tulip bulbs') },
  ];
  await Promise.all(engines.map((engine) => engine.stop()));
  return rows.map((row) => ({ set: '1,001 libraries', ...row }));
}

/** 50 MB of tables in which nearly every cell is a new word. */
export async function generatedTables(): Promise<Row[]> {
  const [folder, home] = [scratch(), scratch()];
  const rowOf = (id: number) =>
    `| ${id} | part_${id}x | ${(id * 7919) % 100_003}.${id % 97} | ${hash('md5', `${id}`).slice(0, 8)} | active |`;
  for (let page = 0, id = 0; page < 50; page += 1) {
    let table = `# Parts ${page}\n\n| Id | Name | Price | Hash | State |\n|---|---|---|---|---|\n`;
    while (table.length < 1e6) table += `${rowOf((id += 1))}\n`;
    writeFiles(folder, { [`parts-${page}.md`]: table });
  }
  const rows: Row[] = [];
  for (const cache of ['cold', 'warm']) {
    const engine = product(home, '--docs', folder);
    const { ms } = await engine.ask('part_77x');
    const ours = `${Math.round(ms)} ms, ${await engine.stop()} MB`;
    rows.push({ set: '50 MB of tables', figure: `first answer and peak memory, ${cache} cache`, ours });
  }
  return rows;
}

export async function pastLimits(): Promise<Row> {
  const aliases = Array.from({ length: 50 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  const folder = scratch({
    'good.md': '# Zebra',
    'huge.md': Buffer.alloc(200e6, 'x'),
    'aliases.md': `---\na0: &a0 [x]\n${aliases.join('\n')}\n---\n`,
    'nested-yaml.md': `---\na: ${'['.repeat(30_000)}\n---\n`,
    'nested-quotes.md': '>'.repeat(1e6),
    [`${'d/'.repeat(40)}deep.md`]: '# Deep',
  });
  const engine = product(scratch(), '--docs', folder);
  const { hits, ms } = await engine.ask('zebra');
  const peakMb = await engine.stop();
  if (hits[0]?.path !== 'good.md') throw new Error('The good page was not found.');
  return {
    set: 'files past the limits',
    figure: 'first answer, peak memory',
    ours: `${Math.round(ms)} ms, ${peakMb} MB`,
  };
}
