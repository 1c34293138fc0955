import { z } from 'zod';
import { LIMITS } from '../docs/limits';
import { citationOf, headingTrail, skippedList, topicList } from '../docs/render';
import type { Hit, SearchResult } from '../docs/results';
import { joinBlocks, code, fenced, quoted } from '../text/markdown';
import { queryText, type Tool } from './tool';

const DEFAULT_LIMIT = 5;

const input = z.object({
  query: queryText,
  source: z.string().optional().describe('manual, workspace, guide or an extension id'),
  limit: z
    .number()
    .refine(
      (limit) => Number.isInteger(limit) && limit >= 1 && limit <= LIMITS.hits,
      `must be from 1 to ${LIMITS.hits}`,
    )
    .optional(),
});

export const searchDocs: Tool<typeof input, SearchResult> = {
  name: 'search_docs',
  title: 'Search Docs',
  icon: 'search',
  description:
    'Search the documentation: this workspace’s READMEs and docs, installed extensions’ docs, and your own manual and guide. Use for how-to, setup and configuration questions.',
  summary: 'Searches the manual, the workspace’s docs and the docs of installed extensions.',
  whenCut: 'Pass an id to read_docs for its whole section.',
  input,
  run: ({ query, source, limit = DEFAULT_LIMIT }, call) => call.host.docs.ask('search', { query, source, limit }, call),
  render({ coverage, hits, unknownWords, topics, skipped }) {
    const unknown =
      unknownWords.length > 0 && `No page mentions ${unknownWords.map((word) => quoted(word, 40)).join(', ')}.`;
    if (hits.length > 0) {
      return joinBlocks(
        coverage === 'partial' && 'The docs may not cover this: these sections match only a part of the question.',
        unknown,
        ...hits.map(renderHit),
        'Pass an id to read_docs for the whole section.',
        skippedList(skipped, 2),
      );
    }
    const list = topicList(topics, 20);
    return joinBlocks(
      'The docs do not cover this.',
      unknown,
      list ? `They have these topics, which read_docs opens as \`source:topic\`:\n\n${list}` : 'No docs were found.',
      skippedList(skipped, 5),
    );
  },
  cite: ({ hits }) => hits.map(citationOf),
};

function renderHit(hit: Hit, index: number): string {
  return joinBlocks(
    `**${index + 1}.** ${headingTrail(hit)}, ${code(hit.id)}, line ${hit.line}`,
    hit.excerpt !== '' && fenced(hit.excerpt),
  );
}
