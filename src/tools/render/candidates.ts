// How the lookup tools word their answers.
import path from 'node:path';
import type { Button } from '../../action';
import { titlesOf } from '../../agents/roster';
import type { Loads } from '../../loading/customizations';
import type { Candidate } from '../../lookup/candidate';
import type { Found } from '../../lookup/found';
import type { ServerEntry, ToolEntry } from '../../manifest/manifest';
import type { LocatedProblem } from '../../problem';
import { bullets, code, listed, oneLine, plain } from '../../text/markdown';
import type { Reader } from '../../text/reader';
import type { Citation } from '../tool';

const MAX_NAME_LENGTH = 120;
const MAX_SENTENCE_LENGTH = 500;
const MAX_VALUE_LENGTH = 300;
const MAX_PROBLEMS = 5;

type Usable = Pick<
  Candidate,
  'kind' | 'name' | 'key' | 'namesByAgent' | 'modelInvocable' | 'userInvocable' | 'command' | 'caveat' | 'slashCommand'
> &
  Partial<Pick<ToolEntry, 'modelName'> & Pick<ServerEntry, 'started'>>;

/** The next step with something that is on. */
export function howToUse(item: Usable, reader: Reader): string {
  const {
    kind,
    name,
    key,
    namesByAgent = {},
    modelInvocable,
    userInvocable = true,
    modelName,
    command,
    started,
    caveat,
  } = item;
  const typed = nameText(item.slashCommand ?? `/${name}`);
  const [Person, person] = reader.say(['The person', 'the person'], ['You', 'you']);
  const useTools = `${reader.say('Use', 'The agent can use')} the tools that it brings.`;
  switch (kind) {
    case 'tool': {
      const otherNames = Object.entries(namesByAgent).map(
        ([id, other = name]) => ` (in ${titlesOf([id])}, as ${nameText(other)})`,
      );
      const lacking = reader.say(
        'If you lack it, the tools picker or the chat’s mode leaves it out.',
        'The tools picker or a chat’s mode can leave it out.',
      );
      return `${reader.say('Call', 'The agent can call')} it${modelName ? ` as ${nameText(modelName)}` : ''}${otherNames.join('')}. ${plain(caveat ?? lacking)}`;
    }
    case 'program':
    case 'script':
      return command
        ? `${reader.say('Run', 'The agent can run')} ${code(command)} in the terminal. ${plain(caveat ?? '')}`.trim()
        : `${Person} can run it with “Tasks: Run Task” in the editor.`;
    case 'command':
      return key
        ? `${Person} can press ${code(key)}.`
        : `${Person} can run it from the Command Palette, or bind a key to it.`;
    case 'setting':
      return `${Person} can change it in Settings.`;
    case 'skill':
      return modelInvocable
        ? reader.say('Load it and follow it.', 'The agent loads it when a request fits its description.')
        : `Only ${person} can start it, by typing ${typed}.`;
    case 'prompt':
      return `${Person} can type ${typed}.`;
    case 'agent':
      if (name.startsWith('@')) return `${Person} can type ${nameText(name)}.`;
      return modelInvocable
        ? `${reader.say('Run', 'The agent can run')} it as a subagent${userInvocable ? `, or ${person} can pick it in the agent picker` : ''}.`
        : `Only ${person} can start it, from the agent picker.`;
    case 'server':
      return started
        ? useTools
        : `It is configured and sound. Whether it has started cannot be seen from here${reader.say(': look for its tools among your own', '')}.`;
    case 'extension':
      return useTools;
    case 'instructions':
    case 'hook':
      return 'It applies by itself.';
  }
}

/** Which agents get something. Empty when that is known of none. */
export function harnessText(loads: Loads): string {
  const verdicts = Object.entries(loads);
  if (verdicts.every(([, gets]) => gets === null)) return '';
  const phrase = (words: string, verdict: boolean | null): string[] => {
    const ids = verdicts.filter(([, gets]) => gets === verdict).map(([id]) => id);
    return ids.length > 0 ? [`${words} ${titlesOf(ids)}`] : [];
  };
  return [...phrase('in', true), ...phrase('perhaps in', null), ...phrase('not in', false)].join(', ');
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

export function searchAdvice(
  search: string,
  { seesEditor, addServer }: Pick<Found, 'seesEditor' | 'addServer'>,
  reader: Reader,
): string {
  const person = reader.say('The person', 'You');
  const how = addServer ? ` A server is added with ${code(addServer)}.` : '';
  if (!seesEditor) return `${person} can add an MCP server or a plugin for ${code(search)}.${how}`;
  const searchFor = (argument: string): string =>
    reader.link(code(argument), { run: 'workbench.extensions.search', argument });
  return `${person} can search the Extensions view for ${searchFor(search)}, or for MCP servers with ${searchFor(`@mcp ${search}`)}.`;
}

/** Where a person goes to change something. */
export function buttonsFor({
  kind,
  name,
  file,
  line = 1,
}: { kind: string } & Pick<Candidate, 'name' | 'file' | 'line'>): Button[] {
  if (kind === 'setting')
    return [{ label: 'Open the setting', action: { run: 'workbench.action.openSettings', argument: name } }];
  if (kind === 'command')
    return [
      {
        label: 'Show its keys',
        action: { run: 'workbench.action.openGlobalKeybindings', argument: `@command:${name}` },
      },
    ];
  return file === undefined
    ? []
    : [{ label: `Open ${oneLine(path.basename(file), 60)}`, action: { open: { file, line } } }];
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
