// How the lookup tools word their answers.
import { titlesOf } from '../../agents/roster';
import type { Loads } from '../../loading/customizations';
import type { Candidate } from '../../lookup/candidate';
import type { ServerEntry, ToolEntry } from '../../manifest/manifest';
import type { LocatedProblem } from '../../problem';
import { bullets, code, listed, oneLine, plain } from '../../text/markdown';
import type { Citation } from '../tool';

const MAX_NAME_LENGTH = 120;
const MAX_SENTENCE_LENGTH = 500;
const MAX_VALUE_LENGTH = 300;
const MAX_PROBLEMS = 5;

/** The next step with something that is on. */
export function howToUse({
  kind,
  name,
  key,
  namesByAgent = {},
  modelInvocable,
  modelName,
  command,
  started,
  caveat,
}: Pick<Candidate, 'kind' | 'name' | 'key' | 'namesByAgent' | 'modelInvocable' | 'command' | 'caveat'> &
  Partial<Pick<ToolEntry, 'modelName'> & Pick<ServerEntry, 'started'>>): string {
  switch (kind) {
    case 'tool':
      return `Call it${modelName ? ` as ${nameText(modelName)}` : ''}${Object.entries(namesByAgent)
        .map(([id, other = name]) => ` (in ${titlesOf([id])}, as ${nameText(other)})`)
        .join('')}. ${plain(caveat ?? 'If you lack it, the tools picker or the chat’s mode leaves it out.')}`;
    case 'program':
    case 'script':
      return command
        ? `Run ${code(command)} in the terminal. ${plain(caveat ?? '')}`.trim()
        : 'The person can run it with “Tasks: Run Task” in the editor.';
    case 'command':
      return key
        ? `The person can press ${code(key)}.`
        : 'The person can run it from the Command Palette, or bind a key to it.';
    case 'setting':
      return 'The person can change it in Settings.';
    case 'skill':
      return modelInvocable
        ? 'Load it and follow it.'
        : `Only the person can start it, by typing ${nameText(`/${name}`)}.`;
    case 'prompt':
      return `The person can type ${nameText(`/${name}`)}.`;
    case 'agent':
      if (name.startsWith('@')) return `The person can type ${nameText(name)}.`;
      return modelInvocable
        ? 'Run it as a subagent, or the person can pick it in the agent picker.'
        : 'Only the person can start it, from the agent picker.';
    case 'server':
      return started
        ? 'Use the tools that it brings.'
        : 'It is configured and sound. Whether it has started cannot be seen from here: look for its tools among your own.';
    case 'extension':
      return 'Use the tools that it brings.';
    case 'instructions':
    case 'hook':
      return 'It applies by itself.';
  }
}

/** Which agents get something. Empty when that is known of none. */
export function harnessText(loads: Loads): string {
  const verdicts = Object.entries(loads);
  if (verdicts.every(([, gets]) => gets)) return `in ${titlesOf(Object.keys(loads))}`;
  if (verdicts.every(([, gets]) => gets === null)) return '';
  return verdicts
    .map(([id, gets]) => `${gets === null ? 'perhaps in' : gets ? 'in' : 'not in'} ${titlesOf([id])}`)
    .join(', ');
}

export function obstacleText({ reason = '', fix = '' }: Pick<Candidate, 'reason' | 'fix'>): string {
  return `${plain(reason, MAX_SENTENCE_LENGTH)} Fix: ${plain(fix, MAX_SENTENCE_LENGTH)}`;
}

export function stepsText(steps: readonly string[]): string {
  return steps.map(code).join(', then ');
}

export function valueText(value: unknown): string {
  return value === undefined ? 'unset' : code(oneLine(JSON.stringify(value), MAX_VALUE_LENGTH));
}

export function nameText(name: string): string {
  return code(oneLine(name, MAX_NAME_LENGTH));
}

export function namesText(names: readonly string[], max: number): string {
  return listed(names.map(nameText), max);
}

export function searchAdvice(search: string, seesEditor = false): string {
  if (!seesEditor) return `The person can add an MCP server or a plugin for ${code(search)}.`;
  return `The person can search the Extensions view for ${code(search)}, or for MCP servers with ${code(`@mcp ${search}`)}.`;
}

export function unreadCatalogs(problems: readonly LocatedProblem[]): string | false {
  const lines = problems
    .slice(0, MAX_PROBLEMS)
    .map(({ file, line, message }) => `${code(`${file}:${line}`)}: ${plain(message, 200)}`);
  const rest = problems.length > lines.length && `and ${problems.length - lines.length} more`;
  return (
    problems.length > 0 && `Some catalogs could not be read, so they may offer more:\n\n${bullets([...lines, rest])}`
  );
}

export function citationsOf(items: readonly Pick<Candidate, 'name' | 'file' | 'line'>[]): Citation[] {
  return items.flatMap(({ name, file, line = 1 }) => (file ? [{ label: name, file, line }] : []));
}
