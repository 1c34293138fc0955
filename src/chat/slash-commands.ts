import type { Caller } from '../call/call';
import type { Host } from '../call/host';
import { PARTICIPANT_IDS } from '../contributions/ids';
import { approvalReport } from '../reports/approval';
import { why } from '../reports/why';
import { bullets, code, joinBlocks } from '../text/markdown';
import { aboutMe } from '../tools/about-me';
import { describeCapability } from '../tools/describe-capability';
import { extensionsCatalog } from '../tools/extensions-catalog';
import { findCapability } from '../tools/find-capability';
import { readDocs } from '../tools/read-docs';
import { searchDocs } from '../tools/search-docs';
import type { Report } from '../tools/tool';
import { answerPerson, type PersonAnswer } from '../view/person-answer';

interface SlashCommand {
  readonly name: string;
  readonly description: string;
  /** `/help` has none. */
  readonly report?: Report;
  /** The report's input from what the person typed after the command. */
  readonly input?: (typed: string) => object;
  /** What to type after a command that needs something. */
  readonly example?: string;
}

export interface FollowUp {
  readonly participant: string;
  readonly command: string;
  readonly prompt: string;
  readonly label: string;
}

/** What `@self` answers with no model call. */
export const slashCommands: readonly SlashCommand[] = [
  {
    name: 'about',
    description: 'What the agent is right now',
    report: aboutMe,
    input: (part) => (part ? { part } : {}),
  },
  {
    name: 'can',
    description: 'Whether this installation can do something',
    report: findCapability,
    input: (need) => ({ need }),
    example: 'query our database',
  },
  {
    name: 'show',
    description: 'One tool, skill, command or setting in full',
    report: describeCapability,
    input: (name) => ({ name }),
    example: 'editor.wordWrap',
  },
  {
    name: 'why',
    description: 'Why a skill, agent, hook, server or file is ignored or fails',
    report: why,
    input: (name) => ({ name }),
    example: 'AGENTS.md',
  },
  {
    name: 'approval',
    description: 'Whether a shell command asks first, and by which rule',
    report: approvalReport,
    input: (command) => ({ command }),
    example: 'npm run lint',
  },
  {
    name: 'problems',
    description: 'Everything that does not load as meant',
    report: aboutMe,
    input: () => ({ part: 'problems' }),
  },
  {
    name: 'docs',
    description: 'Search the docs',
    report: searchDocs,
    input: (query) => ({ query }),
    example: 'silence a finding',
  },
  {
    name: 'read',
    description: 'Read a section, page or topic of the docs',
    report: readDocs,
    input: (id) => ({ id }),
    example: 'settings',
  },
  { name: 'cost', description: 'What takes up the prompt', report: aboutMe, input: () => ({ part: 'cost' }) },
  {
    name: 'changes',
    description: 'What changed since you last looked',
    report: aboutMe,
    input: () => ({ part: 'changes' }),
  },
  {
    name: 'catalog',
    description: 'What is installed, and what could be',
    report: extensionsCatalog,
    input: (query) => (query ? { query } : {}),
  },
  { name: 'help', description: 'What @self can answer' },
];

export async function answerSlashCommand(
  name: string,
  prompt: string,
  host: Host,
  caller: Caller,
): Promise<PersonAnswer> {
  const command = slashCommands.find((candidate) => candidate.name === name);
  const typed = prompt.trim();
  if (!command?.report) return { markdown: help() };
  if (command.example && !typed) {
    return { markdown: `Add what to look for, as in ${usage(command)}.` };
  }
  return answerPerson(command.report, command.input?.(typed), host, caller);
}

/** Next steps that need no model. */
export function followUpsAfter(command: string | undefined, prompt: string): FollowUp[] {
  const typed = prompt.trim();
  const isSearch = typed !== '' && [undefined, 'can', 'docs', 'catalog'].includes(command);
  const offers = isSearch
    ? [
        { command: 'docs', prompt: typed, label: 'Search the docs for this' },
        { command: 'can', prompt: typed, label: 'Look for a tool that does this' },
        { command: 'about', prompt: 'now', label: 'Describe the agent' },
      ]
    : [
        { command: 'about', prompt: 'now', label: 'Describe the agent' },
        { command: 'about', prompt: 'problems', label: 'Show what does not load' },
        { command: 'about', prompt: 'cost', label: 'Show what takes up the prompt' },
      ];
  const asked = command === 'about' ? typed || 'now' : command;
  return offers
    .filter((offer) => (offer.command === 'about' ? offer.prompt : offer.command) !== asked)
    .map((offer) => ({ ...offer, participant: PARTICIPANT_IDS.self }));
}

function help(): string {
  return joinBlocks(
    'Ask in your own words, and your model answers from what is installed. These commands answer with no model:',
    bullets(slashCommands.map((command) => `${usage(command)}: ${command.description}`)),
    'Type `@self` to get here. The editor has an `@agent` of its own, which takes that name unless you pick this one from the list.',
  );
}

function usage({ name, example }: SlashCommand): string {
  return code(example ? `@self /${name} ${example}` : `@self /${name}`);
}
