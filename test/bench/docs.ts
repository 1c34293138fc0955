import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { scratch, writeFiles } from '../support/installation';
import { fts5, miniSearch, product, type Engine, type Timed } from './docs-engines';
import { generatedTables, longestHold, memoryGrowth, manyLibraries, pastLimits } from './docs-load';

type Row = Record<string, string | number>;

interface Labelled {
  readonly query: string;
  readonly relevant: { file: string; heading?: string }[];
}

interface Run {
  readonly answers: Timed[];
  firstMs: number;
  readonly medianMs: number;
  readonly peakMb?: number;
}

/** The set whose nothing-fits queries are on everyday subjects, and so off the topic of any docs. */
const OFF_TOPIC_SET = 'metatool';

/** Quality and speed on each docs set beside both peers, then behaviour under load on the largest. */
export async function measure(setsFolder: string): Promise<Row[]> {
  const sets = readdirSync(setsFolder)
    .map((name) => ({ name, corpus: path.resolve(setsFolder, name, 'corpus') }))
    .filter(({ corpus }) => existsSync(corpus))
    .map((set) => ({ ...set, queries: queriesOf(set.corpus), megabytes: megabytesOf(set.corpus, pagesOf(set.corpus)) }))
    .sort((a, b) => a.megabytes - b.megabytes);
  const offTopic = existsSync(path.join(setsFolder, OFF_TOPIC_SET))
    ? queriesOf(path.join(setsFolder, OFF_TOPIC_SET, 'corpus')).filter(({ relevant }) => relevant.length === 0)
    : [];
  const rows: Row[] = [];
  for (const { name, corpus, queries } of sets)
    rows.push(
      ...[...(await compare(corpus, queries)), ...(await coverage(corpus, queries, offTopic))].map((row) => ({
        set: name,
        ...row,
      })),
    );
  const largest = sets.at(-1);
  if (!largest) return rows;
  const { name, corpus, queries } = largest;
  const own = [
    await editDelay(corpus),
    await longestHold(
      corpus,
      queries.map(({ query }) => query),
    ),
    ...(await scaling(corpus, queries)),
  ];
  return [
    ...rows,
    ...own.map((row) => ({ set: name, ...row })),
    ...(await largeRepository()),
    ...(await manyLibraries()),
    ...(await generatedTables()),
    await memoryGrowth(),
    await pastLimits(),
  ];
}

async function compare(corpus: string, queries: Labelled[]): Promise<Row[]> {
  const home = newHome();
  const [ours, peer, sqlite] = await runTogether(
    [() => product(home, '--docs', corpus), () => miniSearch(corpus), () => fts5(corpus)],
    queries,
  );
  const warm = { ...ours, firstMs: Infinity };
  // A start can be timed only once for each process, so each counts with its best of three.
  for (let round = 0; round < 3; round += 1) {
    const firstMs = async (engine: Engine) => (await run(engine, queries.slice(0, 1))).firstMs;
    warm.firstMs = Math.min(warm.firstMs, await firstMs(product(home, '--docs', corpus)));
    if (round === 0) continue;
    ours.firstMs = Math.min(ours.firstMs, await firstMs(product(newHome(), '--docs', corpus)));
    peer.firstMs = Math.min(peer.firstMs, await firstMs(miniSearch(corpus)));
    if (sqlite) sqlite.firstMs = Math.min(sqlite.firstMs, await firstMs(fts5(corpus)!));
  }
  const row = (figure: string, of: (run: Run) => number | undefined, own = ours): Row => ({
    figure,
    ours: rounded(of(own)),
    MiniSearch: rounded(of(peer)),
    FTS5: rounded(sqlite && of(sqlite)),
    'ours ÷ MiniSearch': rounded(of(own)! / of(peer)!),
  });
  const meanOver = (score: (rank: number) => number) => (of: Run) =>
    ranksOf(of, queries).reduce((sum, rank) => sum + score(rank), 0) / queries.length;
  return [
    row(
      'hit1',
      meanOver((rank) => Number(rank === 1)),
    ),
    row(
      'hit5',
      meanOver((rank) => Number(rank <= 5)),
    ),
    row(
      'mrr3',
      meanOver((rank) => (rank <= 3 ? 1 / rank : 0)),
    ),
    row('first answer, cold cache (ms)', ({ firstMs }) => firstMs),
    row('first answer, warm cache (ms)', ({ firstMs }) => firstMs, warm),
    row('median query (ms)', ({ medianMs }) => medianMs),
    row('peak memory (MB)', ({ peakMb }) => peakMb),
  ];
}

async function coverage(corpus: string, own: Labelled[], offTopic: Labelled[]): Promise<Row[]> {
  const { answers } = await run(product(newHome(), '--docs', corpus), [...own, ...offTopic]);
  const row = (figure: string, asked: Timed[], wanted: string): Row => ({
    figure,
    ours: rounded(
      asked.length > 0 ? asked.filter(({ coverage }) => coverage === wanted).length / asked.length : undefined,
    ),
  });
  return [
    row('own questions with good coverage', answers.slice(0, own.length), 'good'),
    row('off-topic questions with good coverage', answers.slice(own.length), 'good'),
    row('off-topic questions that are refused', answers.slice(own.length), 'none'),
  ];
}

async function editDelay(corpus: string): Promise<Row> {
  const pages = pagesOf(corpus);
  const copy = copyOf(corpus, pages);
  const engine = product(newHome(), '--docs', copy);
  await engine.ask('first');
  const delays: number[] = [];
  for (let edit = 0; edit < 10; edit += 1) {
    const [page, word] = [pages[Math.floor((edit * pages.length) / 10)], `zyzzyva${'abcdefghij'[edit]}`];
    appendFileSync(path.join(copy, page), `\n\n${word}\n`);
    const { hits, ms } = await engine.ask(word);
    if (hits[0]?.path !== page) throw new Error(`The edit of ${page} was not found.`);
    delays.push(ms);
  }
  await engine.stop();
  return { figure: 'edit to answer, slowest of 10 (ms)', ours: rounded(Math.max(...delays)) };
}

async function scaling(corpus: string, queries: Labelled[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const step of [4, 2, 1]) {
    const pages = pagesOf(corpus).filter((_, index) => index % step === 0);
    const { firstMs, medianMs, peakMb } = await run(product(newHome(), '--docs', copyOf(corpus, pages)), queries);
    const figure = `${megabytesOf(corpus, pages).toFixed(1)} MB: cold first answer, median query, peak memory`;
    rows.push({ figure, ours: `${rounded(firstMs)} ms, ${rounded(medianMs)} ms, ${peakMb} MB` });
  }
  return rows;
}

/** Half of its 100,000 files are source code in 2,500 folders, and half lie in a deep `node_modules`. */
async function largeRepository(): Promise<Row[]> {
  const home = newHome();
  writeFiles(home, { 'docs/deploy.md': '# Deploy\n\nRun the zeppelin script.' });
  for (let folder = 0; folder < 2500; folder += 1) {
    const names = Array.from({ length: 20 }, (_, file) => [
      [`src/${folder % 50}/${folder}/${file}.ts`, ''],
      [`${'node_modules/package/'.repeat(1 + (folder % 8))}${folder}/README${file}.md`, ''],
    ]);
    writeFiles(home, Object.fromEntries(names.flat()));
  }
  const { firstMs, medianMs } = await run(product(home), Array(20).fill({ query: 'zeppelin' }));
  return [
    { set: '100,000 files', figure: 'first answer, cold cache (ms)', ours: rounded(firstMs) },
    { set: '100,000 files', figure: 'median query (ms)', ours: rounded(medianMs) },
  ];
}

async function run(engine: Engine, queries: Labelled[]): Promise<Run> {
  return (await runTogether([() => engine], queries))[0];
}

/** Starts the engines one after another, then puts each query to all in turn, so that they meet the same load. */
async function runTogether(starts: (() => Engine | undefined)[], [first, ...rest]: Labelled[]): Promise<Run[]> {
  const running: { engine: Engine; answers: Timed[] }[] = [];
  for (const start of starts) {
    const engine = start();
    if (engine) running.push({ engine, answers: [await engine.ask(first.query)] });
  }
  for (const { query } of rest) for (const { engine, answers } of running) answers.push(await engine.ask(query));
  return Promise.all(
    running.map(async ({ engine, answers }) => {
      const later = answers
        .slice(1)
        .map(({ ms }) => ms)
        .sort((a, b) => a - b);
      return { answers, firstMs: answers[0].ms, medianMs: later[later.length >> 1], peakMb: await engine.stop() };
    }),
  );
}

/** From 1, and infinite where no hit is right. */
function ranksOf({ answers }: Run, queries: Labelled[]): number[] {
  return queries.map(({ relevant }, index) => {
    const isRight = (hit: Timed['hits'][number]) =>
      relevant.some(({ file, heading }) => hit.path === file && (!heading || hit.heading === heading));
    return answers[index].hits.findIndex(isRight) + 1 || Infinity;
  });
}

/** Some labels point into release notes, which are left out by default. */
function newHome(): string {
  return scratch({ '.vscode/settings.json': { 'selfKnowledge.docs.exclude': [] } });
}

function queriesOf(corpus: string): Labelled[] {
  const lines = readFileSync(path.join(corpus, '..', 'queries.jsonl'), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}

function pagesOf(corpus: string): string[] {
  const files = readdirSync(corpus, { recursive: true, encoding: 'utf8' });
  return files
    .filter((file) => /\.mdx?$/.test(file))
    .map((file) => file.replaceAll(path.sep, '/'))
    .sort();
}

function copyOf(corpus: string, pages: string[]): string {
  const copy = scratch();
  for (const page of pages) writeFiles(copy, { [page]: readFileSync(path.join(corpus, page)) });
  return copy;
}

function megabytesOf(corpus: string, pages: string[]): number {
  return pages.reduce((sum, page) => sum + statSync(path.join(corpus, page)).size, 0) / 1e6;
}

function rounded(value: number | undefined): number | string {
  return value === undefined ? 'not measured' : Number(value >= 100 ? value.toFixed() : value.toPrecision(3));
}
