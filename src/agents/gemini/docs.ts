import type { AgentDocs } from '../docs';

export const geminiDocs: AgentDocs = {
  guide: 'media/guides/gemini.md',
  // Each run takes seconds, and the pages that come with it cover the other commands.
  program: { name: 'gemini', help: [['--help']] },
  shipped: [{ in: 'package', name: '@google/gemini-cli', folder: 'bundle/docs' }],
  official: { index: 'https://geminicli.com/llms.txt' },
};
