import type { Described, Subject } from '../../lookup/described';
// How describe_capability words its answer.
import { titlesOf } from '../../agents/roster';
import type { Requirement } from '../../installation/requirements';
import type { Entry } from '../../manifest/manifest';
import { runFindings } from '../../manifest/run-failures';
import { inputsOf, type Input } from '../../manifest/schema';
import { bullets, code, fenced, joinBlocks, listed, oneLine, plain, quoted } from '../../text/markdown';
import { harnessText, howToUse, namesText, nameText, obstacleText, valueText } from './candidates';
import { contentLines } from './contents';
import { showCapability, showPassage } from '../../action';
import { MODEL, type Reader } from '../../text/reader';

const MAX_DESCRIPTION_LENGTH = 4000;
const MAX_SCHEMA_LENGTH = 4000;
const MAX_TEXT_LENGTH = 300;
const MAX_ITEMS = 50;
const NEED_KINDS = { env: 'variable', input: 'input', envFile: 'env file', command: 'program' };

type Line = string | false | undefined;

export function renderDescribed(described: Described, reader: Reader = MODEL): string {
  const { kind, name, description, docs, namesakes, unseen } = described;
  const { headline, facts, details = [] } = partsOf(described, reader);
  const isLong = description.length > MAX_TEXT_LENGTH || description.includes('\n');
  const cut =
    description.length > MAX_DESCRIPTION_LENGTH ? `${description.slice(0, MAX_DESCRIPTION_LENGTH)}…` : description;
  return joinBlocks(
    `The ${kind} ${nameText(name)} ${headline}`,
    bullets([
      kind !== 'capability' && description !== '' && !isLong && `Description: ${quoted(description)}`,
      ...contentLines(described.contents ?? {}),
      ...facts,
      docs &&
        `Docs: ${reader.link(quoted(docs.heading, 100), showPassage(docs.id, docs.heading))}${reader.say(`, which read_docs opens as ${code(docs.id)}`, '')}`,
      namesakes.length > 0 && `Also by this name: ${namesText(namesakes, 5)}`,
    ]),
    unseen.map((sentence) => plain(sentence)).join(' '),
    isLong && `Its description:\n\n${fenced(cut.trim())}`,
    ...details,
  );
}

function partsOf(subject: Subject, reader: Reader): { headline: string; facts: Line[]; details?: Line[] } {
  switch (subject.kind) {
    case 'command':
      return {
        headline: `${subject.keys.length > 0 ? 'exists' : 'has no key here'}. ${howToUse({ ...subject, key: subject.keys[0]?.key }, reader)}`,
        facts: subject.keys.slice(0, 10).map(({ key, when, setBy }) => {
          const condition = when ? `, when ${code(oneLine(when, 200))}` : '';
          return `Key: ${code(key)} (${setBy === 'user' ? reader.say('the person’s own', 'your own') : 'default'})${condition}`;
        }),
      };
    case 'setting':
      return {
        headline: `is ${valueText(subject.value)}, ${subject.setBy === 'default' ? 'its default' : `from the ${subject.setBy} settings`}.`,
        facts: [
          subject.setBy !== 'default' && `Default: ${valueText(subject.default)}`,
          ...subject.overrides
            .slice(0, 10)
            .map(({ scope, value }) => `In the ${plain(scope, 60)}: ${valueText(value)}`),
          subject.choices.length > 0 && `Choices: ${namesText(subject.choices, 20)}`,
          subject.deprecation && `Deprecated: ${quoted(subject.deprecation, MAX_TEXT_LENGTH)}`,
        ],
      };
    case 'capability':
      return {
        headline: `means to ${subject.description}. ${subject.providers.length > 0 ? 'These provide it:' : 'Nothing that can be seen provides it.'}`,
        facts: subject.providers
          .slice(0, MAX_ITEMS)
          .map(
            ({ kind, name, state }) =>
              `${kind} ${reader.link(nameText(name), showCapability({ kind, name }))}: ${state}`,
          ),
      };
    default:
      return {
        headline: subject.state === 'on' ? onText(subject, reader) : `${offText(subject)}. ${obstacleText(subject)}`,
        facts: [...commonFacts(subject), ...ownFacts(subject)],
        details: subject.kind === 'tool' ? inputsText(subject.inputSchema, reader) : [],
      };
  }
}

/** That something loads does not mean that it works. */
function onText(entry: Entry & Parameters<typeof howToUse>[0], reader: Reader): string {
  if (runFindings(entry).length > 0) return 'is on, but **failed** when it last ran.';
  const hasFault = entry.findings.some(({ severity }) => severity !== 'info');
  return hasFault && entry.kind === 'hook' ? 'is on, but has a problem.' : `is on. ${howToUse(entry, reader)}`;
}

/** It claims no more than is known: one harness may get it, and a server may run unseen. */
function offText(entry: Entry): string {
  const ids = Object.keys(entry.harnesses);
  const lacking = ids.filter((id) => entry.harnesses[id] === false);
  if (lacking.length > 0) return lacking.length < ids.length ? `is off in ${titlesOf(lacking)}` : 'is off';
  const isUnseen = entry.kind === 'server' && entry.started === null && entry.needs.every(({ set }) => set !== false);
  return isUnseen ? 'may not be running' : 'is off';
}

function commonFacts(entry: Entry & { readonly path?: string }): Line[] {
  const { source, path, line = 1, harnesses, aliases, capabilities, needs, findings, reason } = entry;
  const origin = { extension: 'the extension ', server: 'the MCP server ', plugin: 'the plugin ' } as Partial<
    Record<string, string>
  >;
  const where = path && source.type !== 'extension' ? `, ${code(line > 1 ? `${path}:${line}` : path)}` : '';
  const others = aliases.filter((alias) => alias !== path || !where);
  return [
    `Source: ${origin[source.type] ?? ''}${plain(source.name, 100)}${source.id && source.id !== source.name ? ` (${nameText(source.id)})` : ''}${where}`,
    entry.kind !== 'extension' && harnessText(harnesses) && `Harnesses: ${harnessText(harnesses)}`,
    others.length > 0 && `Other names: ${namesText(others, 5)}`,
    capabilities.length > 0 &&
      `Capabilities: ${capabilities.map(({ id, known }) => `${code(id)} (${known})`).join(', ')}`,
    needs.length > 0 && `Needs: ${listed(needs.map(needText), MAX_ITEMS)}`,
    ...findings
      .filter(({ message }) => message !== reason)
      .slice(0, 10)
      .map(({ severity, message, fix }) => `Problem (${severity}): ${obstacleText({ reason: message, fix })}`),
  ];
}

function ownFacts(entry: Entry): Line[] {
  switch (entry.kind) {
    case 'tool':
      return [
        entry.offered === null && 'The tools picker does not list it: the agent switches it on by itself, or never.',
      ];
    case 'server':
      return [entry.tools.length > 0 && `Tools: ${namesText(entry.tools, MAX_ITEMS)}`];
    case 'extension':
      return [
        entry.source.type === 'extension' && `Adds to chat: ${entry.adds.join(', ') || 'nothing'}`,
        entry.tools.length > 0 && `Tools: ${namesText(entry.tools, MAX_ITEMS)}`,
        ...entry.help.slice(0, 10).map((line) => `Its help: ${quoted(line, MAX_TEXT_LENGTH)}`),
      ];
    case 'agent':
      return (entry.participant?.commands ?? []).slice(0, MAX_ITEMS).map(({ name, description }) => {
        const typed = entry.participant?.isDefault ? `/${name}` : `${entry.name} /${name}`;
        return `${nameText(typed)} ${description && quoted(description, 120)}`.trim();
      });
    default:
      return [];
  }
}

function needText({ kind, name, set }: Requirement): string {
  const unknown = kind === 'input' ? 'the editor asks for it' : 'cannot be checked';
  return `${NEED_KINDS[kind]} ${nameText(name)} (${set === null ? unknown : set ? 'met' : 'not met'})`;
}

function inputsText(schema: object | undefined, reader: Reader): Line[] {
  const inputs = inputsOf(schema).sort((a, b) => Number(b.required) - Number(a.required));
  const rest = inputs.length > MAX_ITEMS && `and ${inputs.length - MAX_ITEMS} more`;
  const json = inputs.some(({ nested }) => nested) ? JSON.stringify(schema) : '';
  if (json && json.length <= MAX_SCHEMA_LENGTH)
    return [`Its input schema:\n\n${reader.say(fenced(json), fenced(JSON.stringify(schema, undefined, 2), 'json'))}`];
  return [inputs.length > 0 && `Its inputs:\n\n${bullets([...inputs.slice(0, MAX_ITEMS).map(inputText), rest])}`];
}

function inputText({ name, type, required, choices, description }: Input): string {
  const facts = [
    plain(type, 40),
    required && 'required',
    choices.length > 0 && `one of ${namesText(choices, 12)}`,
  ].filter(Boolean);
  return [
    nameText(name),
    facts.length > 0 && `(${facts.join(', ')})`,
    description && quoted(description, MAX_TEXT_LENGTH),
  ]
    .filter(Boolean)
    .join(' ');
}
