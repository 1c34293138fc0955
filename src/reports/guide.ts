import * as z from 'zod';
import { commandButton } from '../action';
import { displayPath } from '../files/paths';
import { readText } from '../files/read-text';
import type { LocatedProblem } from '../problem';
import { code, fenced, joinBlocks, plain } from '../text/markdown';
import { MODEL } from '../text/reader';
import type { Report } from '../tools/tool';

export type Guide =
  | { readonly status: 'unset' }
  | { readonly status: 'refused'; readonly reason: string }
  | { readonly status: 'unreadable'; readonly path: string; readonly reason: string }
  | { readonly status: 'read'; readonly path: string; readonly file: string; readonly text: string };

const MAX_GUIDE_BYTES = 256 * 1024;
const input = z.object({});

/** Why the setting that names the guide is ignored, if it is. */
export function refusalOfGuide(problems: readonly LocatedProblem[]): LocatedProblem | undefined {
  return problems.find(({ message }) => message.startsWith('selfKnowledge.guide '));
}

export const guideReport: Report<typeof input, Guide> = {
  input,

  async run(_input, { installation: { settings, places, problems } }) {
    if (!settings.guide) {
      const refusal = refusalOfGuide(problems);
      return refusal ? { status: 'refused', reason: `${refusal.message} ${refusal.fix}` } : { status: 'unset' };
    }
    const path = displayPath(settings.guide, places);
    const read = await readText(settings.guide, MAX_GUIDE_BYTES);
    if ('failure' in read) return { status: 'unreadable', path, reason: read.reason };
    return { status: 'read', path, file: settings.guide, text: read.text.trim() };
  },

  render(guide, reader = MODEL) {
    const none = reader.say('You have no guide', 'The agent has no guide');
    switch (guide.status) {
      case 'unset':
        return `${none}${reader.say(' of your own. The person', '. You')} can run the command “Create agent guide”${reader.say(' in VS Code', '')}, or name a Markdown file in the setting \`selfKnowledge.guide\`.`;
      case 'refused':
        return `${none}. ${plain(guide.reason)}`;
      case 'unreadable':
        return `${none}: ${code(guide.path)}, which \`selfKnowledge.guide\` names, ${guide.reason}.`;
      case 'read': {
        const path = reader.link(code(guide.path), { open: { file: guide.file, line: 1 } });
        return joinBlocks(`${reader.say('Your', 'The agent’s')} guide, quoted from ${path}:`, fenced(guide.text));
      }
    }
  },

  buttons: ({ status }) => (status === 'unset' ? [commandButton('createGuide')] : []),
  cite: (guide) => (guide.status === 'read' ? [{ label: guide.path, file: guide.file, line: 1 }] : []),
};
