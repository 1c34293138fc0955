// How the lookup tools word their answers.
import { titlesOf } from '../../agents/roster';
import { BY_SHELL, VOCABULARY } from '../../capabilities/vocabulary';
import type { Loads } from '../../loading/customizations';
import type { Candidate } from '../../lookup/candidate';
import type { Found } from '../../lookup/found';
import type { LocatedProblem } from '../../problem';
import { bullets, code, joinBlocks, listed, oneLine, plain, quoted } from '../../text/markdown';
import type { Citation } from '../tool';

const MAX_NAME_LENGTH = 120;
const MAX_SENTENCE_LENGTH = 500;
const MAX_VALUE_LENGTH = 300;
const MAX_PROBLEMS = 5;
const NEAR_MISSES = 3;

export function renderFound(found: Found): string {
  const { verdict, candidates, gaps, unseen, search, problems } = found;
  const isEmptyHanded = search !== undefined;
  const misses = candidates.slice(0, NEAR_MISSES).map(({ kind, name }) => `${kind} ${nameText(name)}`);
  return joinBlocks(
    `**${verdict}**: ${headline(found)}`,
    gaps.length > 0 && gapText(gaps),
    !isEmptyHanded &&
      worthListing(found)
        .map((candidate, index) => `${index + 1}. ${candidateLine(candidate, index > 0 || verdict === 'maybe')}`)
        .join('\n'),
    unseen.map((sentence) => plain(sentence, MAX_SENTENCE_LENGTH)).join(' '),
    unreadCatalogs(problems),
    isEmptyHanded && searchAdvice(search),
    isEmptyHanded && misses.length > 0 && `Near misses, which do not do it: ${misses.join(', ')}.`,
  );
}

/** A candidate far behind the first costs the model tokens and tells it nothing. */
export function worthListing({ verdict, candidates }: Found): Candidate[] {
  const least = (candidates[0]?.score ?? 0) * (verdict === 'maybe' ? 0.4 : 0.6);
  return candidates.filter(({ score, state }) =>
    verdict === 'installable' ? state === 'not installed' : score >= least,
  );
}

function headline({ verdict, candidates: [first], nothingVisible }: Found): string {
  if (nothingVisible)
    return 'nothing that can be seen from here does this, but the view is partial. Check your own tools.';
  if (!first || verdict === 'none') return 'nothing installed here does this. Say so rather than guess.';
  const subject = `the ${first.kind} ${nameText(first.name)}`;
  switch (verdict) {
    case 'have':
      return `${subject} does this. ${howToUse(first)}`;
    case 'maybe':
      return 'one of these may do it. Read it with describe_capability before you rely on it.';
    case 'blocked':
      return `${subject} cannot be used now. ${obstacleText(first)}`;
    case 'installable':
      return `nothing installed is known to do this, but ${subject} may. The person can run ${stepsText(first.install ?? [])}.`;
  }
}

function gapText(gaps: Found['gaps']): string {
  const meanings = gaps.map((id) => `${VOCABULARY[id].does} (${code(id)})`).join(' or ');
  const byShell = gaps.every((id) => BY_SHELL.has(id)) ? ', but a shell command may do it' : '';
  return `No tool that is on is made to ${meanings}${byShell}.`;
}

/** The next step with something that is on. */
export function howToUse({
  kind,
  name,
  key,
  namesByAgent = {},
  modelInvocable,
}: Pick<Candidate, 'kind' | 'name' | 'key' | 'namesByAgent' | 'modelInvocable'>): string {
  switch (kind) {
    case 'tool':
      return `Call it${Object.entries(namesByAgent)
        .map(([id, other = name]) => ` (in ${titlesOf([id])}, as ${nameText(other)})`)
        .join('')}. If you lack it, the tools picker or the chat’s mode leaves it out.`;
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
    case 'extension':
      return 'Use the tools that it brings.';
    case 'instructions':
    case 'hook':
      return 'It applies by itself.';
  }
}

function candidateLine(candidate: Candidate, withAdvice: boolean): string {
  const { kind, name, description, source, harnesses, key, value, install, state } = candidate;
  const facts = [
    source.type === 'editor'
      ? kind
      : `${kind} from ${source.type === 'server' ? 'the MCP server ' : ''}${plain(source.name, 60)}`,
    state === 'on' ? harnesses && harnessText(harnesses) : state,
    key && `key ${code(key)}`,
    value !== undefined && `now ${valueText(value)}`,
  ];
  const advice = install ? `Install: ${stepsText(install)}.` : state === 'off' && obstacleText(candidate);
  const parts = [
    `${nameText(name)} (${facts.filter(Boolean).join('; ')})`,
    description && quoted(description, 160),
    withAdvice && advice,
  ];
  return parts.filter(Boolean).join(' ');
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

export function searchAdvice(search: string): string {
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
