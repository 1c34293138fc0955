// How `why` words its answer.
import { AGENTS } from '../../agents';
import { titlesOf } from '../../agents/roster';
import type { AgentId, Delivery } from '../../loading/customizations';
import { typedAs } from '../../loading/names';
import type { LastRun } from '../../logs/last-runs';
import { isFailure, runFix, runSentence } from '../../manifest/run-failures';
import { bullets, code, counted, fenced, joinBlocks, listed, oneLine, plain, quoted } from '../../text/markdown';
import { MODEL, type Reader } from '../../text/reader';
import { maskSecrets } from '../../text/secrets';
import { describeCapability } from '../../tools/describe-capability';
import { contentLines } from '../../tools/render/contents';
import { approvalReport } from '../approval';
import type { Why } from './result';

type Shown = Why['files' | 'servers'][number];

const MAX_IN_FULL = 4;
const MAX_NAMED = 40;

const DELIVERIES: Record<Delivery, string> = {
  always: 'sent with every request',
  'for-matching-files': 'used for files that match',
  'on-request': 'read on request',
  'on-event': 'run on its events',
};

export function renderWhy(result: Why, reader: Reader = MODEL): string {
  const { name, harnesses, files, servers, how, applying, described, approval, near, notSearched = [] } = result;
  const isOneName = new Set([...files, ...servers].map((item) => item.name)).size === 1;
  const standing = ({ loads, audience }: Shown): number =>
    harnesses.some((id) => loads[id] !== false) ? 0 : harnesses.some((id) => audience.includes(id)) ? 1 : 2;
  // Of namesakes, the one that the agent gets is the answer.
  const items = [...files, ...servers].sort((a, b) => (isOneName ? standing(a) - standing(b) : 0));
  const asked = code(oneLine(maskSecrets(name), 200));
  const isEmpty = items.length === 0 && !applying && !described && !approval;
  // Of many, only those that have something wrong are worth the room.
  const inFull = items.length > MAX_IN_FULL && !isOneName ? items.filter((item) => !isSound(item, harnesses)) : items;
  const sound = items.filter((item) => !inFull.includes(item)).map((item) => code(item.name));
  const versions = AGENTS.filter(({ id }) => harnesses.includes(id)).map(({ observedOn }) => observedOn);
  return joinBlocks(
    isEmpty && `No skill, agent, instructions file, prompt, hook, plugin, MCP server or tool here is named ${asked}.`,
    !isEmpty && how === 'closest' && `Nothing has quite the name in ${asked}. This comes closest.`,
    !isEmpty &&
      how === 'kind' &&
      `None is named in ${asked}, so this is about ${items.length === 1 ? 'the only one' : `all ${items.length}`} of that kind.`,
    isEmpty &&
      /\s/.test(name) &&
      `For whether a shell command asks first, ${reader.say('pass it as `command`, or run `self-knowledge approval`', 'type `@self /approval` and the command')}.`,
    approval && approvalReport.render(approval, reader),
    described && describeCapability.render(described, reader),
    applying && applyingText(result, reader),
    near.length > 0 &&
      `Did you mean ${near.map((other) => reader.link(code(other), { show: { title: other, report: 'why', input: { name: other } } })).join(' or ')}?`,
    ...inFull.map((item) => itemText(item, harnesses, reader)),
    sound.length > 0 && `These load, with no problem found: ${listed(sound, MAX_NAMED)}.`,
    notSearched.map((sentence) => plain(sentence)).join(' '),
    items.length > 0 && `The rules were observed on ${versions.join(' and ')}.`,
  );
}

function isSound({ problems, runs, loads }: Shown, agents: readonly AgentId[]): boolean {
  return problems.length === 0 && !runs.some(({ failure }) => failure) && agents.every((id) => loads[id]);
}

function itemText(item: Shown, agents: readonly AgentId[], reader: Reader): string {
  const { name, path, file, problems, runs, obstacle } = item;
  const kind = 'kind' in item ? (item.kind === 'server' ? 'MCP file' : item.kind) : 'MCP server';
  const needs = ('needs' in item ? item.needs : []).map(
    (need) => `${code(need.name)} (${need.set === null ? 'not known' : need.set ? 'met' : 'not met'})`,
  );
  const at = (label: string, line: number): string => reader.link(label, { open: { file, line } });
  // A need that is not met is among the problems already.
  const lacksNeed = problems.length > 0 && 'needs' in item && item.needs.some(({ set }) => set === false);
  const successes = runs.filter(({ failure }) => !failure);
  return joinBlocks(
    `The ${kind} ${code(name)} in ${at(code(path), 'line' in item ? item.line : 1)}:`,
    bullets([
      ...agents.map((id) => `**${titlesOf([id])}**: ${verdict(item, id, reader)}.`),
      ...problems.map(
        ({ line, severity, message, fix, code: id }) =>
          `${at(`Line ${line}`, line)}, ${severity} ${code(id)}: ${plain(message)} Fix: ${plain(fix)}`,
      ),
      needs.length > 0 && `Needs ${listed(needs, 10)}.`,
      obstacle && successes.length === 0 && !lacksNeed && `${plain(obstacle.reason)} ${plain(obstacle.fix)}`,
      ...('patterns' in item ? contentLines({ ...item, patterns: [] }) : []),
      ...successes.map((run) => plain(runSentence(run))),
      isSound(item, agents) && whenSound(item, agents),
    ]),
    ...runs.map(failureText),
  );
}

function verdict(item: Shown, id: AgentId, reader: Reader): string {
  const loads = item.loads[id];
  const causes = item.problems.filter(({ blocks, harnesses }) => blocks && harnesses?.includes(id));
  const delivery = 'delivery' in item ? item.delivery[id] : undefined;
  const patterns =
    delivery === 'for-matching-files' && 'patterns' in item ? ` ${listed(item.patterns.map(code), 10)}` : '';
  if (loads === null) return patterns ? `loads once a chat reads a file that matches${patterns}` : 'cannot be known';
  if (!item.audience.includes(id)) return 'does not load: this is not one of its places';
  if (!loads && causes.length === 0) return 'does not load, for a reason that selfKnowledge.problems.ignore silences';
  if (!loads) {
    const isForPerson =
      'userInvocable' in item && item.userInvocable && causes.every((each) => each.code === 'model-invocation-off');
    return isForPerson ? howToStart(item, id, reader) : 'does not load';
  }
  if (item.runs.some((run) => run.agent === id && isFailure(run))) return 'loads, but **failed** when it last ran';
  const mayNotRun = delivery === 'on-event' && item.problems.some(({ harnesses }) => harnesses?.includes(id));
  const how = delivery && !mayNotRun ? `, and is ${DELIVERIES[delivery]}${patterns}` : '';
  return `loads${how}${item.documentedOnly.includes(id) ? ' (documented, not observed)' : ''}`;
}

function howToStart(item: Shown, id: AgentId, reader: Reader): string {
  const [verb, object] =
    !('delivery' in item) || item.kind === 'agent'
      ? ['pick', 'it as the chat’s agent']
      : ['type', code(typedAs(item.slashNames[id] ?? item.name))];
  return reader.say(`loads for the person alone, who ${verb}s ${object}`, `loads only when you ${verb} ${object}`);
}

/** What is left to try when nothing is wrong with how it loads. */
function whenSound(item: Shown, agents: readonly AgentId[]): string | false {
  if (!('kind' in item) || item.kind === 'hook') {
    const [agent, ...others] = AGENTS.filter(({ id }) => agents.includes(id));
    const list = !('kind' in item) && others.length === 0 && agent?.commands?.listServers;
    const where = list ? ` In ${agent.title}, ${code(list)} shows its state.` : '';
    return (
      item.runs.length === 0 &&
      `Whether it works is not exposed: no run of it is in a log that can be read from here.${where}`
    );
  }
  if (item.kind === 'instructions') {
    const onRequest = agents.filter((id) => item.delivery[id] === 'on-request');
    if (onRequest.length > 0 && item.file.endsWith('.instructions.md')) {
      return `It has no pattern, so ${titlesOf(onRequest)} never attaches it: the model is only told that it exists. To have it always sent, put ${code('applyTo: "**"')} in its front matter.`;
    }
    return 'No fault was found. If it is not followed, ask this about a source file, to see all instructions that apply side by side.';
  }
  if (item.kind !== 'skill' && item.kind !== 'agent') return false;
  const { byNameIn = [] } = item;
  if (byNameIn.length > 0) {
    return `No fault was found. In ${titlesOf(byNameIn)} the model is told its name and not its description, so the name should say what it is for.`;
  }
  return `No fault was found. The model picks it by its description alone, ${quoted(item.description, 300)}, so that should hold the words of the request.`;
}

function failureText(run: LastRun): string | undefined {
  if (!run.failure) return undefined;
  const { lines, isOutdated } = run.failure;
  return joinBlocks(
    `${plain(runSentence(run))}${lines.length > 0 ? ' From its error output:' : ''}`,
    lines.length > 0 && fenced(lines.join('\n'), 'text'),
    `${isOutdated ? 'Its file was saved since, so this may be mended.' : `Fix: ${plain(runFix(run))}`} The whole log is in ${/[\\/]/.test(run.log) ? code(run.log) : plain(run.log)}.`,
  );
}

function applyingText({ name, exists, applying = [], notApplying = [] }: Why, reader: Reader): string {
  const file = code(oneLine(name, 200));
  const apply = exists ? `apply to ${file}` : 'would apply to a file there';
  const lines = applying.map(({ path, file: from, pattern, harnesses, excerpt }) => {
    const when = `${pattern ? `by the pattern ${code(pattern)}` : 'always'}, in ${titlesOf(harnesses)}`;
    return `${reader.link(code(path), { open: { file: from, line: 1 } })}, ${when}${excerpt && exists ? `: ${quoted(excerpt)}` : ''}`;
  });
  const others = notApplying.map(({ path, patterns }) => `${code(path)} (${listed(patterns.map(code), 3)})`);
  return joinBlocks(
    `${exists ? '' : `The file ${file} does not exist. `}${lines.length > 0 ? `These instructions ${apply}:` : `No instructions ${apply}.`}`,
    bullets(lines),
    exists &&
      others.length > 0 &&
      `${counted(others.length, 'file has', 'files have')} no pattern that matches it: ${listed(others, 10)}.`,
  );
}
