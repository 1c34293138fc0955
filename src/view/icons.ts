import type { Kind, Source } from '../manifest/manifest';

export const KIND_ICONS: Record<Kind, string> = {
  tool: 'tools',
  server: 'mcp',
  skill: 'lightbulb',
  agent: 'agent',
  instructions: 'book',
  prompt: 'bookmark',
  hook: 'zap',
  command: 'terminal',
  program: 'terminal-bash',
  script: 'play',
  setting: 'gear',
  extension: 'extensions',
};

export const SOURCE_ICONS: Record<Source['type'], string> = {
  workspace: 'root-folder',
  user: 'person',
  agent: 'agent',
  shell: 'terminal',
  server: 'mcp',
  plugin: 'plug',
  extension: 'extensions',
  editor: 'window',
  caller: 'tools',
};
