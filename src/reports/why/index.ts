import path from 'node:path';
import * as z from 'zod';
import type { Call } from '../../call/call';
import { displayPath } from '../../files/paths';
import { agentIds } from '../../loading/by-agent';
import type { AgentId } from '../../loading/customizations';
import { Disk } from '../../loading/disk';
import type { Described } from '../../lookup/described';
import { obstacleOf } from '../../lookup/obstacle';
import { parseWanted } from '../../lookup/resolve';
import { runFindings, runsOf } from '../../manifest/run-failures';
import { InputError } from '../../problem';
import { nearestNames } from '../../text/nearest';
import { describeCapability } from '../../tools/describe-capability';
import { queryText, type Report } from '../../tools/tool';
import { approvalReport } from '../approval';
import { shownFile, shownServer } from '../shown';
import { absolutePaths, itemsNamed, kindOf, knownNamesOf, type Item } from './names';
import { commandIn, literalsIn, namesInQuestion, namingWords, withoutQuotes } from './question';
import type { InUse, Why } from './result';
import { applyingTo, findFile } from './source-file';
import { renderWhy } from './text';

/** What a question is about. */
interface Subjects extends Pick<Why, 'how' | 'described' | 'approval' | 'exists'> {
  readonly items?: readonly Item[];
  /** The absolute path of a file that is no customization. */
  readonly sourceFile?: string;
}

const MAX_LITERALS = 5;
const MAX_WORDS = 20;
const MAX_CITED = 10;

const input = z.object({ name: queryText });

export const why: Report<typeof input, Why> = {
  input,
  async run({ name }, call) {
    const question = withoutQuotes(name);
    const { files, servers, notSearched } = await call.customizations();
    const all = [...files, ...servers];
    const disk = new Disk();
    const { items = [], sourceFile, ...rest } = await subjectsOf(question, all, call, disk);
    const isFound =
      (items.length > 0 && rest.how !== 'kind') || Boolean(rest.exists ?? rest.described ?? rest.approval);
    const inUse = await usage(call);
    return {
      name: sourceFile ? displayPath(sourceFile, call.installation.places) : question,
      harnesses: agentIds(call.roster.inPlay),
      files: items.flatMap((item) => ('kind' in item ? { ...shownFile(item), ...inUse(item) } : [])),
      servers: items.flatMap((item) => ('kind' in item ? [] : { ...shownServer(item), ...inUse(item) })),
      near: isFound ? [] : nearNames(question, all),
      notSearched: isFound ? [] : notSearched,
      ...rest,
      ...(sourceFile && (await applyingTo(sourceFile, call, disk))),
    };
  },
  render: renderWhy,
  cite: ({ files, servers, applying = [] }) =>
    [
      ...[...files, ...servers].map((item) => ({
        label: item.path,
        file: item.file,
        line: item.problems[0]?.line ?? 1,
      })),
      ...applying.map((item) => ({ label: item.path, file: item.file, line: 1 })),
    ].slice(0, MAX_CITED),
};

/** The whole text is tried as a name, then as a command's question, then for the names in it, and then for its words. */
async function subjectsOf(question: string, all: readonly Item[], call: Call, disk: Disk): Promise<Subjects> {
  const whole = await byLiteral(question, all, call, disk);
  if (whole) return whole;
  const literals = literalsIn(question).slice(0, MAX_LITERALS);
  const named = (await Promise.all(literals.map((each) => byLiteral(each, all, call, disk)))).flatMap(
    (each) => each ?? [],
  );
  const items = [...new Set(named.flatMap((each) => each.items ?? []))];
  const command = commandIn(question);
  if (command && !named.some((each) => each.items ?? each.described)) {
    return { approval: await approvalReport.run({ command }, call) };
  }
  const missing = literals.find(isPathLike);
  const [place] = missing && named.length === 0 ? absolutePaths(missing, call.installation.places) : [];
  const byName = named.reduce<Subjects>(
    (first, other) => ({ ...other, ...first }),
    place ? { sourceFile: place, exists: false } : {},
  );
  if (items.length > 0 || byName.described || missing === question) return { ...byName, items };

  const words = literals.filter(isPathLike).reduce((rest, literal) => rest.replace(literal, ' '), question);
  const tools = (await call.manifest()).entries.filter(({ kind }) => kind === 'tool' && /\btool\b/i.test(words));
  const { found, how } = namesInQuestion(words, [
    ...all.map((item) => ({
      item,
      kind: kindOf(item),
      names: knownNamesOf(item),
      description: 'description' in item ? item.description : '',
    })),
    ...tools.map(({ kind, name }) => ({ item: undefined, kind, names: [name] })),
  ]);
  if (byName.sourceFile && how !== 'named') return byName;
  const [tool] = found.filter(({ item }) => !item).flatMap(({ names }) => names);
  return { ...byName, how, items: found.flatMap(({ item }) => item ?? []), described: await describe(tool, call) };
}

async function byLiteral(written: string, all: readonly Item[], call: Call, disk: Disk): Promise<Subjects | undefined> {
  const { places } = call.installation;
  const { name, kind } = parseWanted(written);
  const items = itemsNamed(
    name,
    all.filter((item) => (kind ?? kindOf(item)) === kindOf(item)),
    places,
  );
  if (items.length > 0) return { items };
  const sourceFile = await findFile(written, places, disk);
  if (sourceFile && isPathLike(written)) return { sourceFile, exists: true };
  const described = /\s/.test(written) ? undefined : await describe(written, call);
  if (described && described.kind !== 'capability') {
    const server = 'source' in described && described.source.type === 'server' ? described.source.name : undefined;
    return { described, items: all.filter((item) => !('kind' in item) && item.name === server) };
  }
  // A word such as `test` may name a folder by chance, but `Makefile` is meant as the file.
  return sourceFile && (await disk.existing(sourceFile)).length > 0 ? { sourceFile, exists: true } : undefined;
}

function isPathLike(text: string): boolean {
  return /^[^/].*[\\/]|^\/.*\/|\.\w+$/.test(text);
}

async function describe(name: string | undefined, call: Call): Promise<Described | undefined> {
  try {
    return name === undefined ? undefined : await describeCapability.run({ name }, call);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function usage(call: Call): Promise<(item: Item) => InUse> {
  const [{ entries }, lastRuns] = await Promise.all([call.manifest(), call.lastRuns()]);
  const shownLog = (log: string): string => (path.isAbsolute(log) ? displayPath(log, call.installation.places) : log);
  return (item) => {
    const runs = runsOf(item, lastRuns).map((run) => ({ ...run, log: shownLog(run.log) }));
    const entry = entries.find(({ file, name }) => file === item.file && name === item.name);
    const obstacle = entry && runFindings(entry).length === 0 ? obstacleOf(entry, call.roster) : undefined;
    const isExplained = item.problems.some(({ blocks, severity }) => blocks ?? severity === 'error');
    const loads = call.roster.inPlay.some(({ id }) => item.loads[id] !== false);
    const byNameIn = call.roster.inPlay.filter(({ id }) => isListedByName(item, id)).map(({ id }) => id);
    return { runs, byNameIn, obstacle: loads && !isExplained ? obstacle : undefined };
  };
}

/** An agent may escape or shorten a description, which leaves its first words as they are. */
function isListedByName(item: Item, id: AgentId): boolean {
  if (!('promptText' in item) || item.kind !== 'skill') return false;
  const words = item.description.match(/\w+/g)?.slice(0, 5) ?? [];
  return words.some((word) => item.promptText[id]?.includes(word) === false);
}

function nearNames(question: string, all: readonly Item[]): string[] {
  const known = all.flatMap((item) => [...knownNamesOf(item), item.path]);
  const words = /\s/.test(question) ? namingWords(question).slice(0, MAX_WORDS) : [];
  const names = all.map(({ name }) => name);
  const slips = words.flatMap((word) => nearestNames(word, names, 1));
  return [...new Set([...nearestNames(question, known), ...slips])].slice(0, 3);
}
