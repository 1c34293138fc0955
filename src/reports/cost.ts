import { z } from 'zod';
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
    const { countedBy, totalTokens, items, notCounted } = cost;
    const how = countedBy === 'model' ? 'by the model’s own counter' : 'an estimate';
    const rest = items.slice(MAX_ITEMS);
    const restTokens = rest.reduce((sum, { tokens }) => sum + tokens, 0);
    return joinBlocks(
      `Each request carries ${counted(totalTokens, 'token')} of tools, instructions and skill lists (${how}). ${toolSentence(cost)}`.trim(),
      bullets([
        ...items.slice(0, MAX_ITEMS).map(itemLine),
        rest.length > 0 && `${counted(restTokens, 'token')}: ${counted(rest.length, 'smaller source')}`,
      ]),
      notCounted.join(' '),
    );
  },
};

function toolSentence({ toolCount: count, deferredToolCount, toolLimit: limit, hasToolLimit }: Cost): string {
  if (deferredToolCount > 0) {
    return `${counted(deferredToolCount, 'tool')} of those that can be seen wait until the model searches for them, and cost at most their names.`;
  }
  if (!hasToolLimit) return '';
  const side = count > limit ? `${count - limit} over` : `${limit - count} under`;
  return `That is about ${counted(count, 'tool')}, ${side} the limit of ${limit}.`;
}

/** Advice is given once, at the largest source that it applies to. */
function itemLine({ kind, source, count, tokens, turnOff }: CostItem, index: number, items: CostItem[]): string {
  const isFirst = items.findIndex((item) => item.turnOff === turnOff) === index;
  return `${counted(tokens, 'token')}: ${counted(count, NOUNS[kind])} from ${plain(source, 80)}.${isFirst ? ` ${turnOff}` : ''}`;
}
