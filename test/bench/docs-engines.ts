import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { projectRoot } from '../support/installation';

export interface Timed {
  readonly hits: { path: string; heading: string }[];
  readonly coverage?: string;
  readonly ms: number;
}

/** A search engine in a process of its own. The first answer's time includes the start of the process. */
export interface Engine {
  ask(query: string): Promise<Timed>;
  /** Resolves to the peak memory in megabytes, where it is known. */
  stop(): Promise<number | undefined>;
}

const PEERS = path.join(__dirname, 'docs-peers');
const NODE = [process.execPath, '--require', path.join(PEERS, 'peak-memory.cjs')];

/** `home` holds the cache: a new one makes it cold. `flags` choose the docs. */
export function product(home: string, ...flags: string[]): Engine {
  const cli = path.join(projectRoot, 'dist', 'cli.js');
  return start([...NODE, cli, 'docs', '-', '--json', '--workspace', home, ...flags], {
    HOME: home,
    XDG_CACHE_HOME: path.join(home, '.cache'),
  });
}

export function miniSearch(corpus: string): Engine {
  return start([...NODE, path.join(PEERS, 'minisearch.mjs'), corpus]);
}

/** Undefined where there is no Python with FTS5. */
export function fts5(corpus: string): Engine | undefined {
  const probe = "import sqlite3; sqlite3.connect(':memory:').execute('create virtual table t using fts5(a)')";
  const python = ['python3', 'python'].find((name) => spawnSync(name, ['-c', probe]).status === 0);
  return python ? start([python, '-X', 'utf8', path.join(PEERS, 'fts5.py'), corpus]) : undefined;
}

function start([command, ...args]: string[], env = {}): Engine {
  let startedAt: number | undefined = performance.now();
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['pipe', 'pipe', 'inherit', 'pipe'] });
  const lines = createInterface({ input: child.stdout! })[Symbol.asyncIterator]();
  const peak = text(child.stdio[3] as Readable);
  const closed = once(child, 'close');
  return {
    async ask(query) {
      const from = startedAt ?? performance.now();
      startedAt = undefined;
      child.stdin!.write(`${query.replace(/\s+/g, ' ')}\n`);
      const { value, done } = await lines.next();
      if (done) throw new Error(`${args.join(' ')} ended without an answer.`);
      const ms = performance.now() - from;
      const { hits, coverage } = JSON.parse(value);
      return { hits, coverage, ms };
    },
    async stop() {
      child.stdin!.end();
      await closed;
      return Math.round(Number(await peak) / 1024) || undefined;
    },
  };
}
