import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { customizationsOf, installationOf, projectRoot, writeFiles, type Files } from '../support/installation';

const FILES = 1000;
const RUNS = 5;
const BODY = 'Explain each step before taking it, and run the tests afterwards.\n'.repeat(100);

/** Skills, agents and instructions of 6 KB, one in ten with a colon that Copilot rejects. */
function customizations(count: number): Files {
  return Object.fromEntries(
    Array.from({ length: count }, (_, at) => {
      const [file, field] = [
        [`skills/item-${at}/SKILL.md`, 'license: MIT'],
        [`agents/item-${at}.agent.md`, "tools: ['read', 'search', 'edit']"],
        [`instructions/item-${at}.instructions.md`, "applyTo: '**/*.{ts,tsx}'"],
      ][at % 3];
      const description = `Reviews a change${at % 10 ? '' : ':'} for faults. Use it before a pull request is opened.`;
      return [`.github/${file}`, `---\nname: item-${at}\ndescription: ${description}\n${field}\n---\n${BODY}`];
    }),
  );
}

async function medianMs(work: () => unknown) {
  const times = [];
  for (let run = 0; run < RUNS; run += 1) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

/** The peer does no more than read each file and parse its front matter. */
function readAndParse(folder: string) {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((each) =>
    each.endsWith('.md'),
  )) {
    parse(readFileSync(path.join(folder, name), 'utf8').split('---')[1], { logLevel: 'silent' });
  }
}

export async function measure(): Promise<Record<string, string | number>[]> {
  const many = installationOf(customizations(FILES));
  const [{ path: workspace }] = many.places.roots;
  function commandLine() {
    const args = [path.join(projectRoot, 'dist/cli.js'), 'check', '--json', '--workspace', workspace];
    const { stdout } = spawnSync(process.execPath, args, { env: { HOME: many.places.home }, maxBuffer: 2 ** 26 });
    if (JSON.parse(String(stdout)).files.length !== FILES) throw new Error('The check did not list every file.');
  }

  const large = installationOf(customizations(30));
  for (let at = 0; at < 100_000; at += 1) {
    const folder =
      at % 2
        ? `packages/p${at % 200}/src/m${at % 5000}`
        : `node_modules/${'a/node_modules/'.repeat(at % 20)}p${at % 5000}`;
    writeFiles(large.places.roots[0].path, { [`${folder}/f${at}.ts`]: '' });
  }

  return [
    { case: 'check of 1,000 files, a whole run of the command line', ms: await medianMs(commandLine), target: 2000 },
    {
      case: 'check of 1,000 files, in a running process',
      ms: await medianMs(() => customizationsOf(many)),
      target: 2000,
    },
    {
      case: 'peer: read the same files and parse their YAML',
      ms: await medianMs(() => readAndParse(workspace)),
      target: '',
    },
    {
      case: 'check of 30 files among 100,000 others',
      ms: await medianMs(() => customizationsOf(large)),
      target: '',
    },
  ];
}
