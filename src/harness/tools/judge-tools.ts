import path from 'node:path';
import { oneLine } from '../../text/markdown';
import { nearestNames } from '../../text/nearest';
import { degrades, type Flaw } from '../flaw';
import { fieldOf, itemsOf, readFrontMatter, textOf } from '../markdown/front-matter';
import type { KnownTools } from './known-tools';

interface Fault {
  readonly code: 'renamed-tool' | 'unknown-tool';
  readonly cause: string;
  readonly right?: string;
}

/** Copilot's own tools, and the names of Claude's that it takes for them. */
const COPILOT_TOOL =
  /^(view|create|bash|powershell|shell|grep|rg|glob|task|skill|sql|write|(multi|notebook)edit|notebookread|web_?(fetch|search)|todowrite|update_todo|ask_user|custom-agent)$/i;
const WORD = /[^\s,'"[\]]+/g;
const MAX_FAULTS = 50;

/** Judges the `tools:` entries of an agent or prompt. */
export function judgeTools(file: string, text: string, known: KnownTools): Flaw[] {
  const { fields, lines = [] } = readFrontMatter(text) ?? {};
  const field = fieldOf(fields, 'tools');
  // Claude's agents and those for the cloud name tools that are not here.
  const isForElsewhere =
    file.includes(`${path.sep}.claude${path.sep}`) || textOf(fields, 'target') === 'github-copilot';
  if (!field || isForElsewhere) return [];
  const faults = itemsOf(field.value).flatMap((entry) => {
    const fault = faultOf(entry, known);
    return fault ? [{ entry, ...fault }] : [];
  });
  const written = lines.slice(field.from - 1, field.to - 1);
  return faults.slice(0, MAX_FAULTS).map(({ entry, code, cause, right }) => {
    const offset = written.findIndex((each) => each.match(WORD)?.includes(entry));
    const line = field.from + Math.max(0, offset);
    if (!right) return degrades(code, cause, adviceFor(entry, known), { line });
    const mended = written[offset]?.replace(WORD, (word) => (word === entry ? right : word));
    const edit = { from: line, to: line + 1, text: `${mended ?? ''}\n` };
    const quickFix = mended ? { title: `Change ${entry} to ${right}`, edit } : undefined;
    return degrades(code, cause, `Write ${right}.`, { line, quickFix, editorReports: code === 'renamed-tool' });
  });
}

function faultOf(
  entry: string,
  { current, byLowerCase, renamed, byModelName, unseenGroups }: KnownTools,
): Fault | undefined {
  const [group = ''] = entry.toLowerCase().split('/', 1);
  if (current.has(entry) || unseenGroups.has(group) || COPILOT_TOOL.test(entry)) return undefined;
  const shown = oneLine(entry, 100);
  const newName = renamed.get(entry);
  if (newName) return { code: 'renamed-tool', cause: `The tool ${shown} is now named ${newName}.`, right: newName };
  const right = byLowerCase.get(entry.toLowerCase());
  if (right) return { code: 'unknown-tool', cause: `The tool ${shown} is in the wrong letter case.`, right };
  const cause = `No tool named ${shown} can be seen here.`;
  const isInSet = current.has(`${group}/*`);
  return {
    code: 'unknown-tool',
    cause,
    right: byModelName.get(entry) ?? (isInSet ? renamed.get(path.posix.basename(entry)) : undefined),
  };
}

function adviceFor(entry: string, { current, renamed }: KnownTools): string {
  const [near] = nearestNames(entry, [...current, ...renamed.keys()], 1);
  const guess =
    near === undefined ? '' : `Perhaps ${current.has(near) ? near : (renamed.get(near) ?? near)} is meant. `;
  return `${guess}Correct or remove it, or add what provides it.`;
}
