// How find_capability words its answer.
import { VOCABULARY } from '../../capabilities/vocabulary';
import type { Candidate } from '../../lookup/candidate';
import { isCertain } from '../../lookup/decide';
import type { Found } from '../../lookup/found';
import type { InventoryGroup } from '../../lookup/inventory';
import { bullets, code, joinBlocks, oneLine, plain, quoted } from '../../text/markdown';
import { harnessText, nameText, obstacleText, searchAdvice, stepsText, unreadCatalogs, valueText } from './candidates';
import { showCapability } from '../../action';
import { MODEL, type Reader } from '../../text/reader';

const MAX_SENTENCE_LENGTH = 500;
const NEAR_MISSES = 3;

export function renderFound(found: Found, reader: Reader = MODEL): string {
  const { verdict, route, candidates, gaps, unseen, search, seesEditor, inventory = [], problems } = found;
  const listed = worthListing(found);
  const misses =
    verdict === 'maybe' && listed.length === 0
      ? candidates.filter(({ source }) => source.type !== 'agent').slice(0, NEAR_MISSES)
      : [];
  return joinBlocks(
    headline(found, reader),
    gaps.length > 0 &&
      `No tool that is on is made to ${gaps.map((id) => VOCABULARY[id].does + reader.say(` (${code(id)})`, '')).join(' or ')}.`,
    listed.map((candidate, index) => `${index + 1}. ${candidateLine(candidate, index > 0, reader)}`).join('\n'),
    misses.length > 0 &&
      `These only share a word with it:\n\n${bullets(misses.map((miss) => candidateLine(miss, true, reader)))}`,
    inventory.length > 0 &&
      reader.say(true, listed.length === 0) &&
      `What there is:\n\n${bullets(inventory.map((group) => inventoryLine(group, reader)))}`,
    unseen.map((sentence) => plain(sentence, MAX_SENTENCE_LENGTH)).join(' '),
    unreadCatalogs(problems),
    verdict === 'maybe' &&
      route === null &&
      seesEditor &&
      reader.say('For something about the editor itself, ask again with the kind `command` or `setting`.', undefined),
    verdict === 'none' && search !== undefined && searchAdvice(search, found, reader),
  );
}

/** A near miss, or a candidate far behind the best, costs the model tokens and tells it nothing. */
export function worthListing({ verdict, candidates }: Found): Candidate[] {
  if (verdict === 'none') return [];
  if (verdict === 'installable') return candidates.filter(({ state }) => state === 'not installed');
  const least = Math.max(0, ...candidates.map(({ score }) => score)) * (verdict === 'maybe' ? 0.4 : 0.8);
  const isWorthIt = ({ fit, score, doubt, route }: Candidate): boolean => {
    if (isCertain(fit)) return verdict !== 'have' || !doubt;
    // Commands and settings come in families, of which the person may want another member.
    return verdict === 'maybe' ? fit === 'close' || score >= least : route === 'person' && score >= least;
  };
  return candidates.filter((candidate, index) => candidate.fit && (index === 0 || isWorthIt(candidate)));
}

function headline(
  { verdict, route, candidates: [first], nothingVisible, inventory = [] }: Found,
  reader: Reader,
): string {
  const choose =
    inventory.length > 0
      ? ` If one below sounds right, ${reader.say('read it with describe_capability', 'open it')}.`
      : '';
  if (verdict === 'none')
    return `No: nothing here is made for this.${reader.say(' Say so rather than guess.', '')}${choose}`;
  if (verdict === 'installable' && first) {
    return `Installable: nothing installed is known to do this, but the ${first.kind} ${nameText(first.name)} may. ${reader.say('The person', 'You')} can run ${stepsText(first.install ?? [])}.`;
  }
  if (!first || route === null) {
    return nothingVisible
      ? `Maybe: nothing that can be seen from here matches this, but the view is partial.${reader.say(' Check your own tools.', '')}${choose}`
      : `Maybe: nothing here matches these words, which does not rule it out.${choose}`;
  }
  const subject = `the ${first.kind} ${linkedName(first, reader)}`;
  if (verdict === 'blocked') return `Blocked: ${subject} cannot be used now. ${obstacleText(first)}`;
  if (verdict === 'have')
    return [`Yes: ${step(first, reader)}.`, first.caveat && plain(first.caveat)].filter(Boolean).join(' ');
  if (first.doubt) return `Maybe: ${step(first, reader)}. ${plain(first.doubt)}`;
  if (first.state === 'off') return `Maybe: ${subject} may be meant, but cannot be used now. ${obstacleText(first)}`;
  if (first.fit === 'loose' && first.kind === 'script')
    return `Maybe: nothing here is known to do just this. The nearest is ${subject}.${choose}`;
  return `Maybe: ${step(first, reader)}, if it does what is asked.`;
}

/** What to do, as a clause in lower case. */
function step(candidate: Candidate, reader: Reader): string {
  const { kind, name, route, command, folder, key, keyWhen, slashCommand = name } = candidate;
  const [agentCan, person] = [reader.say('', 'the agent can '), reader.say('the person', 'you')];
  if (command === name && kind === 'program') return `${agentCan}use ${nameText(name)} in the terminal`;
  if (command) return `${agentCan}run ${commandText(command)}${folder ? ` in the folder ${nameText(folder)}` : ''}`;
  if (route === 'direct') {
    const verbs: Partial<Record<Candidate['kind'], string>> = {
      tool: 'call the tool',
      skill: 'load and follow the skill',
      agent: 'hand it to the subagent',
      server: 'use the MCP server',
    };
    return `${agentCan}${verbs[kind] ?? `use the ${kind}`} ${nameText(name)}`;
  }
  switch (kind) {
    case 'command':
      return key
        ? `${person} can press ${code(key)}${keyWhen ? ` (when ${plain(keyWhen, 200)})` : ''}, which runs ${nameText(name)}`
        : `${person} can run ${nameText(name)} from the Command Palette`;
    case 'setting':
      return `${person} can change the setting ${nameText(name)}`;
    case 'script':
      return `${person} can run the task ${nameText(name)} with “Tasks: Run Task” in the editor`;
    case 'agent':
      return `only ${person} can start it, by ${name.startsWith('@') ? 'typing' : 'picking the agent'} ${nameText(name)}`;
    default:
      return `only ${person} can start it, by typing ${nameText(slashCommand)}`;
  }
}

function candidateLine(candidate: Candidate, withAdvice: boolean, reader: Reader): string {
  const { kind, name, description, source, harnesses, key, value, install, state, command, body, doubt, isForPerson } =
    candidate;
  const isPlainly = ['editor', 'shell', 'agent'].includes(source.type);
  const facts = [
    isPlainly ? kind : `${kind} from ${source.type === 'server' ? 'the MCP server ' : ''}${plain(source.name, 60)}`,
    state === 'on' ? isForPerson && harnesses && harnessText(harnesses) : state,
    key && `key ${code(key)}`,
    value !== undefined && `now ${valueText(value)}`,
    withAdvice && command !== name && command && commandText(command),
  ];
  const advice = install
    ? `Install: ${stepsText(install)}.`
    : state === 'off'
      ? obstacleText(candidate)
      : doubt && plain(doubt);
  const parts = [
    `${linkedName(candidate, reader)} (${facts.filter(Boolean).join('; ')})`,
    description && quoted(description, 160),
    body && body !== command && `It runs ${commandText(body.replaceAll('\n', '; '))}.`,
    withAdvice && advice,
  ];
  return parts.filter(Boolean).join(' ');
}

/** What is not installed has no page. */
function linkedName(candidate: Candidate, reader: Reader): string {
  return reader.link(
    nameText(candidate.name),
    candidate.state === 'not installed' ? undefined : showCapability(candidate),
  );
}

function commandText(command: string): string {
  return code(oneLine(command, MAX_SENTENCE_LENGTH));
}

function inventoryLine({ kind, source, names, more }: InventoryGroup, reader: Reader): string {
  const list = names.map((name) => reader.link(plain(name, 60), showCapability({ kind, name }))).join(', ');
  return `${kind}s${source ? ` (${plain(source, 40)})` : ''}: ${list}${more > 0 ? ` and ${more} more` : ''}`;
}
