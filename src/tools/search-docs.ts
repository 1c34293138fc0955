import * as z from 'zod';
import type { Call } from '../call/call';
import { LIMITS } from '../docs/limits';
import { citationOf, locationLine, skippedList, topicList } from '../docs/render';
import type { Hit, SearchResult } from '../docs/results';
import { isOrdinaryWork } from '../lookup/routes/ordinary-work';
import { bullets, code, fenced, joinBlocks, oneLine, plain, quoted } from '../text/markdown';
import { MODEL, type Reader } from '../text/reader';
import { dottedNamesIn, workbenchFacts, type WorkbenchFact } from '../workbench/named-in-text';
import { queryText, type Tool } from './tool';

/** A hit in the agent's docs also says how the settings and commands that it names stand in this editor. */
type ShownHit = Hit & { readonly here?: readonly WorkbenchFact[] };

export interface DocsAnswer extends SearchResult {
  readonly hits: readonly ShownHit[];
  /** The question is on a usual chore, for which the capability lookup may know the command. */
  readonly isOrdinaryWork?: boolean;
}

const DEFAULT_LIMIT = 5;
const MAX_TOPICS = 20;
const MAX_VALUE_LENGTH = 160;

const input = z.object({
  query: queryText,
  source: z.string().optional().describe('agent, workspace, manual, a package or an extension id'),
  limit: z
    .number()
    .refine(
      (limit) => Number.isInteger(limit) && limit >= 1 && limit <= LIMITS.hits,
      `must be from 1 to ${LIMITS.hits}`,
    )
    .optional(),
});

export const searchDocs: Tool<typeof input, DocsAnswer> = {
  name: 'search_docs',
  title: 'Search Docs',
  icon: 'search',
  description:
    'Search the documentation of you, the agent (undo, sessions, permissions, hooks), of this workspace, and of its installed libraries and extensions. Use for how-to, setup and configuration questions.',
  summary: 'Searches the docs of the agent, the workspace, its libraries and installed extensions.',
  whenCut: 'Pass an id to read_docs for its whole section.',
  input,
  async run({ query, source, limit = DEFAULT_LIMIT }, call) {
    const kind = { isOrdinaryWork: isOrdinaryWork(query) || undefined };
    const result = await call.host.docs.ask('search', { query, source, limit, ...kind }, call);
    return { ...result, ...kind, hits: await Promise.all(result.hits.map((hit) => withFacts(hit, call))) };
  },
  render({ coverage, hits, unknownWords, topics, skipped, notSearched, isOrdinaryWork: isChore }, reader = MODEL) {
    const list = topicList(topics, MAX_TOPICS, reader);
    const advice = reader.say(
      'Open one of these topics with read_docs, as `source:topic`, or search again in their words:',
      'The docs have these topics:',
    );
    return joinBlocks(
      coverage === 'partial' && 'The docs may not cover this: these sections match only a part of the question.',
      hits.length === 0 && 'The docs do not cover this.',
      isChore &&
        coverage !== 'good' &&
        `For the command that does this here, ${reader.say('ask find_capability', 'type `@self /can` and the task')}.`,
      unknownWords.length > 0 && `No page mentions ${unknownWords.map((word) => quoted(word, 40)).join(', ')}.`,
      ...hits.map((hit, index) => renderHit(hit, index, reader)),
      hits.length > 0 && reader.say('Pass an id to read_docs for the whole section.', undefined),
      skippedList(skipped, coverage === 'good' ? 2 : 5),
      ...notSearched.map((phrase) => `Not searched: ${plain(phrase, 400)}.`),
      list ? joinBlocks(advice, list) : hits.length === 0 && 'No docs were found.',
    );
  },
  cite: ({ hits }) => hits.map(citationOf),
};

async function withFacts(hit: Hit, call: Call): Promise<ShownHit> {
  const ids = hit.source === 'agent' && call.roster.subject?.editor ? dottedNamesIn(hit.excerpt) : [];
  const workbench = ids.length > 0 ? await call.workbench() : undefined;
  return workbench ? { ...hit, here: workbenchFacts(ids, workbench) } : hit;
}

function renderHit(hit: ShownHit, index: number, reader: Reader): string {
  return joinBlocks(
    `**${index + 1}.** ${locationLine(hit, reader)}`,
    hit.excerpt !== '' && fenced(hit.excerpt),
    bullets((hit.here ?? []).map((fact) => renderFact(fact, reader))),
  );
}

function renderFact(fact: WorkbenchFact, reader: Reader): string {
  if ('key' in fact) return `${code(fact.id)} has the key ${code(fact.key)} here.`;
  const name = reader.link(code(fact.id), { run: 'workbench.action.openSettings', argument: fact.id });
  const value = fact.value === undefined ? 'not set' : code(oneLine(JSON.stringify(fact.value), MAX_VALUE_LENGTH));
  return `${name} is ${value} here.`;
}
