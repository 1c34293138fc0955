import path from 'node:path';
import { displayPath } from '../../files/paths';
import type { Installation } from '../../installation/installation';
import { skillSlug } from '../../loading/names';
import { jsonServerFile } from '../../loading/servers/portable-server';
import type { Agent } from '../agent';
import { approvalPlaces } from './approval-places';
import { geminiApprovals } from './approvals/policy';
import { geminiDocs } from './docs';
import { geminiHome } from './home';
import { judgeMatcher } from './loading/hooks';
import { geminiSources } from './loading/sources';
import { geminiSession } from './session';
import { BUILT_IN_SUBAGENTS, BUILT_IN_TOOLS, configuredTools } from './tools';

const folderFor = (root: string | undefined, installation: Installation): string =>
  root ? path.join(root, '.gemini') : geminiHome(installation);

/** Google's Gemini CLI, which runs in a terminal. */
export const gemini: Agent = {
  id: 'gemini',
  title: 'Gemini CLI',
  observedOn: 'Gemini CLI 0.72.0',
  recognize: (chat) => chat.via === 'mcp' && /^gemini-cli\b/i.test(chat.client ?? ''),
  home: geminiHome,
  loading: {
    product: { title: 'Gemini CLI', folders: ['.gemini'], instructions: ['GEMINI.md'] },
    sources: geminiSources,
    judgeMatcher,
    usualPath({ kind, name, root }, installation) {
      const folder = folderFor(root, installation);
      if (kind === 'instructions') return path.join(root ?? folder, 'GEMINI.md');
      if (kind === 'agent') return path.join(folder, 'agents', `${name.replace(/^_+/, '')}.md`);
      return kind === 'skill' || kind === 'prompt'
        ? path.join(folder, 'skills', skillSlug(name), 'SKILL.md')
        : undefined;
    },
    projectServers: jsonServerFile('.gemini/settings.json'),
    howToDefineServer(root, installation) {
      const file = path.join(folderFor(root, installation), 'settings.json');
      return `Define it in ${displayPath(file, installation.places)}, under "mcpServers".`;
    },
    belowRoot: {
      message:
        'It lies below the folder where the chat starts. A GEMINI.md is added once a tool touches a file in its folder.',
      fix: 'Start Gemini CLI in that folder, or import the file from the root’s GEMINI.md with @.',
      addedOnRead: /^GEMINI\.md$/,
    },
  },
  promptTokens: 6500,
  tools: { builtIn: BUILT_IN_TOOLS, configured: configuredTools, readOnlyModes: ['plan'] },
  approvalPlaces,
  plugin: {
    manifests: ({ name, version, description, server }) => ({
      'gemini-extension.json': { name, version, description, mcpServers: { [name]: server } },
    }),
    install: ({ folder }) => [['gemini', 'extensions', 'install', folder]],
  },
  approvals: geminiApprovals,
  session: geminiSession,
  docs: geminiDocs,
  modes: () =>
    Promise.resolve({
      builtIn: [
        ...['default', 'auto_edit', 'plan'].map((name) => ({ name, isMode: true, isSubagent: false })),
        ...BUILT_IN_SUBAGENTS.map((name) => ({ name, isMode: false, isSubagent: true })),
      ],
      switchInTerminal: { key: 'Shift+Tab', command: '/plan' },
    }),
  commands: {
    addServer: (name, server) => [
      ...['gemini', 'mcp', 'add', '--scope', 'user'],
      ...('url' in server
        ? ['--transport', server.type, name, server.url]
        : [name, server.command, '--', ...server.args]),
    ],
    listServers: '/mcp',
    serverFile: (installation) => path.join(geminiHome(installation), 'settings.json'),
  },
};
