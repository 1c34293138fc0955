import path from 'node:path';
import type { Agent } from '../agent';
import { copilotDocs } from './docs';
import { copilotApprovals } from './approvals';
import { approvalPlaces } from './approvals/places';
import { editorLink } from './editor';
import { copilotHome } from './home';
import { FRONT_MATTER_KEYS } from './loading/markdown';
import { judgeMatcher } from './loading/matchers';
import { crowdedOut } from './loading/skill-list';
import { copilotSources } from './loading/sources';
import { copilotLogs } from './logs';
import { marketplaces } from './marketplaces';
import { copilotMcp, copilotPlugin } from './mcp';
import { copilotSession } from './session';
import { sharedRules } from './shared/conventions';
import { copilotTools } from './tools';

const shared = sharedRules(copilotHome);

/** The runtime of the Copilot CLI, in a terminal or in the editor's Agent Host. */
export const copilot: Agent = {
  id: 'copilot',
  title: 'Copilot',
  observedOn: 'Copilot CLI 1.0.102',
  // A client that was started from Copilot's shell inherits Copilot's variables, so only its own name counts.
  recognize: (chat) =>
    chat.via === 'mcp' ? /copilot/i.test(chat.client ?? '') : /^[\w-]*copilotcli:/.test(chat.resource ?? ''),
  identity: () => ({ name: 'GitHub Copilot' }),
  home: copilotHome,
  loading: {
    ...shared,
    sources: copilotSources,
    belowRoot: { ...shared.belowRoot, addedOnRead: /^(AGENTS|CLAUDE|GEMINI)\.md$/ },
    crowdedOut,
    frontMatterKeys: FRONT_MATTER_KEYS,
    judgeMatcher,
    marksScriptsExecutable: true,
  },
  promptTokens: 4600,
  tools: copilotTools,
  editor: editorLink,
  mcp: copilotMcp,
  plugin: copilotPlugin,
  session: copilotSession,
  docs: copilotDocs,
  approvals: copilotApprovals,
  approvalPlaces,
  logs: copilotLogs,
  // No file or setting lists the modes.
  modes: () =>
    Promise.resolve({
      builtIn: ['interactive', 'plan', 'autopilot'].map((name) => ({ name, isMode: true, isSubagent: false })),
      switchInTerminal: { key: 'Shift+Tab', command: '/agent' },
    }),
  marketplaces,
  commands: {
    addServer: (name, server) => [
      ...['copilot', 'mcp', 'add'],
      ...('url' in server
        ? ['--transport', server.type, name, server.url]
        : [name, '--', server.command, ...server.args]),
    ],
    listServers: '/mcp',
    serverFile: (installation) => path.join(copilotHome(installation), 'mcp-config.json'),
    plugins: {
      addMarketplace: (folder) => ['copilot', 'plugin', 'marketplace', 'add', folder],
      install: (plugin, marketplace) => ['copilot', 'plugin', 'install', `${plugin}@${marketplace}`],
    },
  },
};
