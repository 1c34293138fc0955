import type { AgentDocs } from '../docs';

const HELP_TOPICS = 'billing commands config environment limits logging monitoring permissions providers sandbox';

export const copilotDocs: AgentDocs = {
  guide: 'media/guides/copilot.md',
  program: {
    name: 'copilot',
    help: [['--help'], ...HELP_TOPICS.split(' ').map((topic) => ['help', topic]), ['mcp', 'add', '--help']],
  },
  official: { index: 'https://docs.github.com/llms.txt', paths: ['/copilot/'] },
};
