import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import MiniSearch from 'minisearch';
import type { ToolInfo } from '../../src/installation/installation';
import { findCapability } from '../../src/tools/find-capability';
import { installationOf } from '../support/installation';
import { lookupOn, programsFolder, toolOf } from '../support/lookup';

type Row = Record<string, string | number>;

interface Labelled {
  readonly query: string;
  readonly relevant: string[];
}

interface Answer {
  readonly verdict?: string;
  readonly names: string[];
}

const MANY_TOOLS = 5000;
const PROGRAMS = 5000;
const PACKAGES = 200;
const TIMED_QUERIES = 200;
const ROUNDS = 7;

/** Quality and speed on each tool set beside MiniSearch with default options, then both again with 5,000 tools. */
export async function measure(setsFolder: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const set of readdirSync(setsFolder).filter((name) => existsSync(path.join(setsFolder, name, 'tools.json')))) {
    const read = (file: string) => readFileSync(path.join(setsFolder, set, file), 'utf8');
    const queries: Labelled[] = read('queries.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const tools: ToolInfo[] = JSON.parse(read('tools.json')).map((tool: object) => ({ tags: [], ...tool }));
    for (const [engine, { answers, ...times }] of Object.entries(await compare(tools, queries))) {
      rows.push({ set, tools: tools.length, engine, ...quality(queries, answers), ...times });
    }
    const many = Array.from({ length: MANY_TOOLS }, (_, index) => {
      const tool = tools[index % tools.length];
      return structuredClone({ ...tool, name: `${tool.name}_${index}` });
    });
    const { product, MiniSearch } = await compare(many, queries.slice(0, TIMED_QUERIES));
    const { lookupMs, callMs } = product;
    rows.push({ set, tools: MANY_TOOLS, engine: 'product', lookupMs, callMs, manifestMs: await manifestTime(many) });
    rows.push({
      set,
      tools: MANY_TOOLS,
      engine: 'product, large shell',
      callMs: await callInLargeShell(many, queries),
    });
    rows.push({ set, tools: MANY_TOOLS, engine: 'MiniSearch', lookupMs: MiniSearch.lookupMs });
  }
  return rows;
}

/** `lookupMs` is the search alone. `callMs` also reads the workspace and checks that the manifest still holds. */
async function compare(tools: ToolInfo[], queries: Labelled[]) {
  const lookup = lookupOn(installationOf({}, { tools, toolView: 'given' }));
  const peer = new MiniSearch({ fields: ['name', 'description'], idField: 'name' });
  peer.addAll(tools);
  const call = await lookup.call();
  const [own, theirs, whole] = [timer<Answer>(), timer<Answer>(), timer()];
  for (const [index, { query }] of queries.entries()) {
    await own.run(async () => {
      const { verdict, candidates } = await findCapability.run({ need: query, kind: 'tool' }, call);
      return { verdict, names: candidates.map(({ name }) => name) };
    });
    await theirs.run(() => ({
      names: peer
        .search(query)
        .slice(0, 5)
        .map(({ id }) => id),
    }));
    if (index < TIMED_QUERIES) await whole.run(() => lookup.find(query, 'tool'));
  }
  return {
    product: { answers: own.results, lookupMs: own.median(), callMs: whole.median() },
    MiniSearch: { answers: theirs.results, lookupMs: theirs.median() },
  };
}

/** A warm call for a caller with a terminal, 5,000 programs on the PATH and 200 packages in the workspace. */
async function callInLargeShell(tools: ToolInfo[], queries: Labelled[]) {
  const numbered = (count: number, prefix: string) => Array.from({ length: count }, (_, index) => prefix + index);
  const scripts = { build: 'tsc', test: 'vitest', lint: 'eslint .' };
  const packages = numbered(PACKAGES, 'packages/p').map((folder) => [`${folder}/package.json`, { scripts }]);
  const files = { 'package.json': { workspaces: ['packages/*'], scripts }, ...Object.fromEntries(packages) };
  const env = { PATH: programsFolder(['git', 'npm', ...numbered(PROGRAMS, 'program')]) };
  const lookup = lookupOn(
    installationOf(files, { env, tools: [...tools, toolOf('sh', 'Run a shell command.')], toolView: 'given' }),
  );
  const whole = timer();
  for (const { query } of queries.slice(0, TIMED_QUERIES)) await whole.run(() => lookup.find(query, 'tool'));
  return whole.median();
}

/** From the list of tools to the manifest and its hash, each round on a new host with nothing remembered. */
async function manifestTime(tools: ToolInfo[]) {
  const installation = installationOf({}, { tools, toolView: 'given' });
  const derive = timer();
  for (let round = 0; round < ROUNDS; round += 1)
    await derive.run(async () => (await lookupOn(installation).call()).manifestHash());
  return derive.median();
}

function quality(queries: Labelled[], answers: Answer[]): Row {
  const rows = queries.map(({ relevant }, index) => {
    const { verdict, names } = answers[index];
    return { verdict, isAnswerable: relevant.length > 0, rank: names.findIndex((name) => relevant.includes(name)) };
  });
  const answerable = rows.filter(({ isAnswerable }) => isAnswerable);
  const hopeless = rows.filter(({ isAnswerable }) => !isAnswerable);
  const share = (of: typeof rows, holds: (row: (typeof rows)[0]) => boolean) =>
    Number((of.filter(holds).length / of.length).toFixed(3));
  const says =
    (wanted: string) =>
    ({ verdict }: Pick<Answer, 'verdict'>) =>
      verdict === wanted;
  const ranking = {
    hit1: share(answerable, ({ rank }) => rank === 0),
    hit5: share(answerable, ({ rank }) => rank >= 0),
  };
  if (!answers[0].verdict) return ranking;
  return {
    ...ranking,
    haveShare: share(answerable, says('have')),
    havePrecision: share(rows.filter(says('have')), ({ rank }) => rank === 0),
    falseClaim: share(hopeless, says('have')),
    falseRefusal: share(answerable, says('none')),
    trueRefusal: share(hopeless, says('none')),
  };
}

function timer<Result = unknown>() {
  const results: Result[] = [];
  const times: number[] = [];
  return {
    results,
    async run(work: () => Result | Promise<Result>) {
      const start = performance.now();
      results.push(await work());
      times.push(performance.now() - start);
    },
    median: () => Number(times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)].toFixed(2)),
  };
}
