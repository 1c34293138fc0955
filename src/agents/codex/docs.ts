import type { AgentDocs } from '../docs';

const COMMANDS = [
  '',
  'exec',
  'resume',
  'review',
  'login',
  'mcp',
  'mcp add',
  'plugin',
  'plugin marketplace',
  'execpolicy check',
];

export const codexDocs: AgentDocs = {
  guide: 'media/guides/codex.md',
  program: { name: 'codex', help: COMMANDS.map((command) => `${command} --help`.trim().split(' ')) },
  shipped: [{ in: 'home', folder: 'skills/.system' }],
  official: { index: 'https://developers.openai.com/codex/llms.txt' },
};
