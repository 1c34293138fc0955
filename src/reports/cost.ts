import * as z from 'zod';
import { readCost, type Cost, type CostItem } from '../profile/cost';
import { joinBlocks, bullets, counted, plain } from '../text/markdown';
import type { Report } from '../tools/tool';

const MAX_ITEMS = 25;
const NOUNS = {
  tools: 'tool',
  'deferred tools': 'deferred tool',
  instructions: 'instructions file',
  skills: 'listed skill',
  agents: 'listed agent',
};
const input = z.object({});

export const costReport: Report<typeof input, Cost> = {
  input,
  run: (_input, call) => readCost(call),
  render(cost) {
    const { harnessTitle, countedBy, totalTokens, firstRequestTokens, items, notCounted } = cost;
    const how = countedBy === 'model' ? 'by the model’s own counter' : 'an estimate';
    const rest = items.slice(MAX_ITEMS);
    const restTokens = rest.reduce((sum, { tokens }) => sum + tokens, 0);
    return joinBlocks(
      `Each request carries ${counted(totalTokens, 'token')}${harnessTitle ? ` in ${harnessTitle}` : ''} before any message (${how}). ${toolSentence(cost)}`.trim(),
      bullets([
        ...items
          .slice(0, MAX_ITEMS)
          .filter(({ tokens }) => tokens > 0)
          .map(itemLine),
        rest.length > 0 && `${counted(restTokens, 'token')}: ${counted(rest.length, 'smaller source')}`,
      ]),
      firstRequestTokens !== undefined &&
        `By the model’s own count, this chat’s first request took ${counted(firstRequestTokens, 'token')}, with the first message and all that is left out here.`,
      notCounted.map((sentence) => plain(sentence, 600)).join(' '),
    );
  },
};

function toolSentence({ toolCount: count, deferredToolCount, toolLimit: limit, hasToolLimit }: Cost): string {
  if (deferredToolCount > 0) {
    return `${counted(deferredToolCount, 'tool')} wait until the model searches for them, and cost at most their names.`;
  }
  if (!hasToolLimit) return '';
  const side = count > limit ? `${count - limit} over` : `${limit - count} under`;
  return `That is about ${counted(count, 'tool')}, ${side} the limit of ${limit}.`;
}

/** Advice is given once, at the largest source that it applies to. */
function itemLine({ kind, source, count, tokens, turnOff }: CostItem, index: number, items: CostItem[]): string {
  const isFirst = items.findIndex((item) => item.turnOff === turnOff) === index;
  const what = kind === 'system prompt' ? 'the system prompt' : counted(count, NOUNS[kind]);
  return `${counted(tokens, 'token')}: ${what} from ${plain(source, 200)}.${isFirst ? ` ${turnOff}` : ''}`;
}
