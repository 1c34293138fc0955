import path from 'node:path';
import { finding, type Finding } from '../../../../loading/findings/finding';
import { fieldOf, itemsOf, readFrontMatter, textOf } from '../../../../loading/markdown/front-matter';
import type { LoadingContext, ToolListJudge } from '../../../../loading/rules';
import { listed, oneLine } from '../../../../text/markdown';
import { nearestNames } from '../../../../text/nearest';
import { knownTools, type KnownTools } from './known-tools';

interface Fault {
  readonly code: 'renamed-tool' | 'unknown-tool';
  readonly entry: string;
  readonly right?: string;
}

/** Copilot's own tools, and the names of Claude's that it takes for them. */
const COPILOT_TOOL =
  /^(view|create|bash|powershell|shell|grep|rg|glob|task|skill|sql|write|(multi|notebook)edit|notebookread|web_?(fetch|search)|todowrite|update_todo|ask_user|custom-agent)$/i;
const WORD = /[^\s,'"[\]]+/g;
const MAX_FAULTS = 50;
const MAX_NAMED = 5;
const MAX_SLIP = 3;

/** Judges the `tools:` entries of custom agents and prompts. Undefined where no tool list can be seen. */
export async function toolListJudge(
  context: LoadingContext,
  serverNames: readonly string[],
): Promise<ToolListJudge | undefined> {
  const known = await knownTools(context, serverNames);
  return known && ((file, text) => judgeTools(file, text, known));
}

function judgeTools(file: string, text: string, known: KnownTools): Finding[] {
  const { fields, lines = [] } = readFrontMatter(text) ?? {};
  const field = fieldOf(fields, 'tools');
  // Claude's agents and those for the cloud name tools that are not here.
  const isForElsewhere =
    file.includes(`${path.sep}.claude${path.sep}`) || textOf(fields, 'target') === 'github-copilot';
  if (!field || isForElsewhere) return [];
  const faults = itemsOf(field.value).flatMap((entry) => faultOf(entry, known) ?? []);
  const written = lines.slice(field.from - 1, field.to - 1);
  // An old agent names a dozen old tools, which is one thing to mend and not a dozen.
  const groups = [
    faults.filter(({ code }) => code === 'renamed-tool'),
    faults.filter(({ code, right }) => code === 'unknown-tool' && right),
    faults.filter(({ right }) => !right),
  ];
  return groups.flatMap((group) => findingOf(group.slice(0, MAX_FAULTS), field.from, written, known));
}

/** One finding for faults of one sort, at the line of the first. */
function findingOf(faults: readonly Fault[], from: number, written: readonly string[], known: KnownTools): Finding[] {
  const [first] = faults;
  if (!first) return [];
  const line =
    from +
    Math.max(
      0,
      written.findIndex((each) => each.match(WORD)?.includes(first.entry)),
    );
  const names = listed(
    faults.map(({ entry }) => oneLine(entry, 100)),
    MAX_NAMED,
  );
  const isRenamed = first.code === 'renamed-tool';
  if (!first.right) return [finding(first.code, { data: { names }, fix: adviceFor(faults, known), line })];

  const rightNames = new Map(faults.map(({ entry, right = entry }) => [entry, right]));
  const mended = written.map((each) => each.replace(WORD, (word) => rightNames.get(word) ?? word));
  const edit = { from, to: from + written.length, text: `${mended.join('\n')}\n` };
  const title = faults.length > 1 ? `Correct ${faults.length} tool names` : `Change ${first.entry} to ${first.right}`;
  const data = { names, right: listed([...new Set(rightNames.values())], MAX_NAMED) };
  return [finding(first.code, { data, line, quickFix: { title, edit }, editorReports: isRenamed })];
}

function faultOf(entry: string, known: KnownTools): Fault | undefined {
  const { current, byLowerCase, renamed, byModelName, unseenGroups, dormant } = known;
  const [group = ''] = entry.toLowerCase().split('/', 1);
  if (current.has(entry) || unseenGroups.has(group) || COPILOT_TOOL.test(entry)) return undefined;
  const newName = renamed.get(entry);
  if (newName) return { entry, code: 'renamed-tool', right: newName };
  const shortName = path.posix.basename(entry);
  const inOtherSet = byLowerCase.has(`${group}/*`) ? renamed.get(shortName) : undefined;
  const right = byLowerCase.get(entry.toLowerCase()) ?? byModelName.get(entry) ?? inOtherSet;
  return right || !dormant.has(shortName) ? { entry, code: 'unknown-tool', right } : undefined;
}

function adviceFor(faults: readonly Fault[], { current, renamed }: KnownTools): string {
  const guesses = faults.slice(0, MAX_NAMED).flatMap(({ entry }) => {
    const slips = nearestNames(entry, [...current, ...renamed.keys()]).filter(
      (near) => Math.abs(near.length - entry.length) <= MAX_SLIP,
    );
    return slips.slice(0, 1).map((near) => (current.has(near) ? near : (renamed.get(near) ?? near)));
  });
  const guess = guesses.length > 0 ? `Perhaps ${guesses.join(' or ')} is meant. ` : '';
  return `${guess}Correct or remove each, or add what provides it.`;
}
