import { z } from 'zod';
import { readCost, type Cost, type CostItem } from '../profile/cost';
import { joinBlocks, bullets, counted, plain } from '../text/markdown';
import type { Report } from '../tools/tool';

const MAX_ITEMS = 25;
const NOUNS = { tools: 'tool', instructions: 'instructions file', skills: 'listed skill', agents: 'listed agent' };
const input = z.object({});

export const costReport: Report<typeof input, Cost> = {
  input,
  run: (_input, call) => readCost(call),
  render({ countedBy, totalTokens, toolCount, toolLimit, items, notCounted }) {
    const how = countedBy === 'model' ? 'by the model’s own counter' : 'an estimate';
    const rest = items.slice(MAX_ITEMS);
    const restTokens = rest.reduce((sum, { tokens }) => sum + tokens, 0);
    return joinBlocks(
      `Each request carries ${counted(totalTokens, 'token')} of tools, instructions and skill lists (${how}). ${nearness(toolCount, toolLimit)}`,
      bullets([
        ...items.slice(0, MAX_ITEMS).map(itemLine),
        rest.length > 0 && `${counted(restTokens, 'token')}: ${counted(rest.length, 'smaller source')}`,
      ]),
      notCounted.join(' '),
    );
  },
};

function nearness(count: number, limit: number): string {
  const side = count > limit ? `${count - limit} over` : `${limit - count} under`;
  return `That is about ${counted(count, 'tool')}, ${side} the limit of ${limit}.`;
}

/** Advice is given once, at the largest source that it applies to. */
function itemLine({ kind, source, count, tokens, turnOff }: CostItem, index: number, items: CostItem[]): string {
  const isFirst = items.findIndex((item) => item.turnOff === turnOff) === index;
  return `${counted(tokens, 'token')}: ${counted(count, NOUNS[kind])} from ${plain(source, 80)}.${isFirst ? ` ${turnOff}` : ''}`;
}
