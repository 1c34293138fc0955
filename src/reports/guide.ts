import { z } from 'zod';
import { displayPath } from '../files/paths';
import { readText } from '../files/read-text';
import { joinBlocks, code, fenced, plain } from '../text/markdown';
import type { Report } from '../tools/tool';

export type Guide =
  | { readonly status: 'unset' }
  | { readonly status: 'refused'; readonly reason: string }
  | { readonly status: 'unreadable'; readonly path: string; readonly reason: string }
  | { readonly status: 'read'; readonly path: string; readonly file: string; readonly text: string };

const MAX_GUIDE_BYTES = 256 * 1024;
const input = z.object({});

export const guideReport: Report<typeof input, Guide> = {
  input,

  async run(_input, { installation: { settings, places, problems } }) {
    if (!settings.guide) {
      const refusal = problems.find(({ message }) => message.startsWith('selfKnowledge.guide '));
      return refusal ? { status: 'refused', reason: `${refusal.message} ${refusal.fix}` } : { status: 'unset' };
    }
    const path = displayPath(settings.guide, places);
    const read = await readText(settings.guide, MAX_GUIDE_BYTES);
    if ('failure' in read) return { status: 'unreadable', path, reason: read.reason };
    return { status: 'read', path, file: settings.guide, text: read.text.trim() };
  },

  render(guide) {
    switch (guide.status) {
      case 'unset':
        return 'You have no guide of your own. The person can run the command “Create agent guide”, or name a Markdown file in the setting `selfKnowledge.guide`.';
      case 'refused':
        return `You have no guide. ${plain(guide.reason)}`;
      case 'unreadable':
        return `You have no guide: ${code(guide.path)}, which \`selfKnowledge.guide\` names, ${guide.reason}.`;
      case 'read':
        return joinBlocks(`Your guide, quoted from ${code(guide.path)}:`, fenced(guide.text));
    }
  },

  cite: (guide) => (guide.status === 'read' ? [{ label: guide.path, file: guide.file, line: 1 }] : []),
};
