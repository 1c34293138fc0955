import type { AgentDocs } from '../docs';

export const localDocs: AgentDocs = {
  guide: 'media/guides/local.md',
  shipped: [{ in: 'extension', id: 'github.copilot-chat', folder: 'assets/prompts/skills/agent-customization' }],
  official: {
    index: 'https://code.visualstudio.com/llms.txt',
    paths: ['/docs/agent', '/docs/chat/', '/docs/copilot/'],
  },
};
