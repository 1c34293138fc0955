import { jsonServerFile } from '../../loading/servers/portable-server';
import type { Agent } from '../agent';
import { agentHostLink } from '../agent-host';
import { marketplaceManifests } from '../plugin';
import { approvalPlaces } from './approval-places';
import { claudeApprovals } from './approvals/policy';
import { configuredTools } from './configured-tools';
import { claudeDocs } from './docs';
import { claudeHome, stateFile } from './home';
import { PRODUCT, usualPath } from './loading/conventions';
import { judgeMatcher } from './loading/hooks';
import { FRONT_MATTER_KEYS } from './loading/markdown';
import { marketplaces } from './loading/plugins';
import { crowdedOut } from './loading/skill-list';
import { claudeSources } from './loading/sources';
import { claudeLogs } from './logs';
import { EDITOR_TOOL_PREFIX } from './record';
import { claudeSession } from './session';
import { BUILT_IN_TOOLS } from './tools';

const MODES = ['default', 'acceptEdits', 'plan', 'auto'];
const SUBAGENTS = ['claude', 'Explore', 'general-purpose', 'Plan', 'statusline-setup'];

/** Claude Code, in a terminal, in its own extension or in the editor's Agent Host. */
export const claude: Agent = {
  id: 'claude',
  title: 'Claude Code',
  observedOn: 'Claude Code 2.1.358',
  recognize: (chat) =>
    chat.via === 'mcp' ? chat.client === 'claude-code' : /^([\w-]+-)?claude(-code)?:/.test(chat.resource ?? ''),
  identity: () => ({ name: 'Claude Code' }),
  home: claudeHome,
  loading: {
    product: PRODUCT,
    sources: claudeSources,
    usualPath,
    projectServers: jsonServerFile('.mcp.json'),
    howToDefineServer: (root) =>
      root ? 'Define it in .mcp.json, under "mcpServers".' : 'Add it with “claude mcp add --scope user”.',
    belowRoot: {
      message: 'It lies below the root, so a chat starts without it.',
      fix: 'Nothing, for a CLAUDE.md: Claude Code adds it once it reads a file in that folder. To have it always, import it with @.',
      addedOnRead: /^CLAUDE(\.local)?\.md$/,
    },
    crowdedOut,
    judgeMatcher,
    frontMatterKeys: FRONT_MATTER_KEYS,
  },
  promptTokens: 3900,
  tools: { builtIn: BUILT_IN_TOOLS, configured: configuredTools, readOnlyModes: ['plan'] },
  editor: agentHostLink(EDITOR_TOOL_PREFIX),
  mcp: { deferredToolsShow: 'names', alwaysLoadMeta: { 'anthropic/alwaysLoad': true } },
  plugin: {
    manifests: marketplaceManifests,
    install: ({ folder, name }) => [
      ['claude', 'plugin', 'marketplace', 'add', folder],
      ['claude', 'plugin', 'install', `${name}@${name}`],
    ],
  },
  docs: claudeDocs,
  session: claudeSession,
  approvals: claudeApprovals,
  approvalPlaces,
  logs: claudeLogs,
  modes: () =>
    Promise.resolve({
      builtIn: [
        ...MODES.map((name) => ({ name, isMode: true, isSubagent: false })),
        ...SUBAGENTS.map((name) => ({ name, isMode: false, isSubagent: true })),
      ],
      switchInTerminal: { key: 'Shift+Tab', command: '/plan' },
    }),
  marketplaces,
  commands: {
    addServer: (name, server) => [
      ...['claude', 'mcp', 'add'],
      ...('url' in server
        ? ['--transport', server.type, name, server.url]
        : [name, '--', server.command, ...server.args]),
    ],
    listServers: '/mcp',
    serverFile: stateFile,
    plugins: {
      addMarketplace: (folder) => ['claude', 'plugin', 'marketplace', 'add', folder],
      install: (plugin, marketplace) => ['claude', 'plugin', 'install', `${plugin}@${marketplace}`],
    },
  },
};
