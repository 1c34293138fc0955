import type { AgentDocs } from '../docs';

const COMMANDS = [
  '',
  'mcp',
  'mcp add',
  'plugin',
  'plugin install',
  'plugin marketplace',
  'agents',
  'auth',
  'auto-mode',
];

export const claudeDocs: AgentDocs = {
  guide: 'media/guides/claude.md',
  program: { name: 'claude', help: COMMANDS.map((command) => `${command} --help`.trim().split(' ')) },
  official: { index: 'https://code.claude.com/docs/llms.txt' },
};
