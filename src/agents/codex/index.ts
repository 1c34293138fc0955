import path from 'node:path';
import { displayPath } from '../../files/paths';
import { Disk } from '../../loading/disk';
import { skillSlug } from '../../loading/names';
import type { Agent } from '../agent';
import { agentHostLink } from '../agent-host';
import { approvalPlaces } from './approval-places';
import { codexApprovals } from './approvals/policy';
import { readConfig } from './config';
import { codexDocs } from './docs';
import { codexHome } from './home';
import { projectServers } from './loading/project-servers';
import { crowdedOut } from './loading/skills';
import { codexSources } from './loading/sources';
import { codexLogs } from './logs';
import { codexMcp, codexPlugin } from './mcp';
import { codexSession } from './session';
import { BUILT_IN_TOOLS, configuredTools } from './tools';

/** OpenAI's Codex, in a terminal or as a harness of the editor. */
export const codex: Agent = {
  id: 'codex',
  title: 'Codex',
  observedOn: 'Codex 0.177.3',
  recognize: (chat) =>
    chat.via === 'mcp' ? /^codex\b/i.test(chat.client ?? '') : /^(?:[\w-]*-)?codex:/.test(chat.resource ?? ''),
  home: codexHome,
  loading: {
    product: { title: 'Codex', folders: ['.codex'], instructions: ['AGENTS.override.md'] },
    sources: codexSources,
    usualPath({ kind, name, root }, installation) {
      const home = codexHome(installation);
      if (kind === 'instructions') return path.join(root ?? home, 'AGENTS.md');
      if (kind === 'hook') return path.join(root ? path.join(root, '.codex') : home, 'hooks.json');
      // A subagent is TOML, so moving another agent's Markdown file would not help.
      if (kind !== 'skill' && kind !== 'prompt') return undefined;
      return path.join(root ?? installation.places.home, '.agents/skills', skillSlug(name), 'SKILL.md');
    },
    projectServers,
    howToDefineServer(root, installation) {
      const file = path.join(root ? path.join(root, '.codex') : codexHome(installation), 'config.toml');
      return `Define it in ${displayPath(file, installation.places)}, under [mcp_servers.NAME].`;
    },
    belowRoot: {
      message:
        'It lies below the folder where the chat starts, so it is not in the prompt. The model may read it itself.',
      fix: 'Start Codex in that folder, or move the text to the root.',
    },
    crowdedOut,
  },
  promptTokens: 5300,
  tools: {
    builtIn: BUILT_IN_TOOLS,
    configured: configuredTools,
    readOnlyModes: ['plan'],
    unlisted: {
      capabilities: ['web.search', 'web.fetch', 'image.generate'],
      note: 'Whether Codex has tools for the web and for making images depends on its model and sign-in.',
    },
  },
  editor: agentHostLink(),
  approvalPlaces,
  mcp: codexMcp,
  plugin: codexPlugin,
  approvals: codexApprovals,
  logs: codexLogs,
  session: codexSession,
  docs: codexDocs,
  modes: () =>
    Promise.resolve({
      builtIn: ['default', 'plan'].map((name) => ({ name, isMode: true, isSubagent: false })),
      switchInTerminal: { key: 'Shift+Tab', command: '/plan' },
    }),
  async marketplaces(installation) {
    const { values } = await readConfig(undefined, installation, new Disk());
    return Object.values(values.marketplaces).flatMap(({ source_type, source }) =>
      source_type === 'local' && source ? source : [],
    );
  },
  commands: {
    addServer: (name, server) => [
      ...['codex', 'mcp', 'add', name],
      ...('url' in server ? ['--url', server.url] : ['--', server.command, ...server.args]),
    ],
    listServers: '/mcp',
    serverFile: (installation) => path.join(codexHome(installation), 'config.toml'),
    plugins: {
      addMarketplace: (folder) => ['codex', 'plugin', 'marketplace', 'add', folder],
      install: (plugin, marketplace) => ['codex', 'plugin', 'add', `${plugin}@${marketplace}`],
    },
  },
};
