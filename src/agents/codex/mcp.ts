import * as z from 'zod';
import { marketplaceManifests, type McpLink, type PluginSupport } from '../plugin';
import { folderOfChat } from './session';

const turnSchema = z.object({ workspaces: z.record(z.string(), z.unknown()) });

export const codexMcp: McpLink = {
  deferredToolsShow: 'nothing',
  instructionsShow: 'first line',
  workspaceOf: async (chat, installation) =>
    (await folderOfChat(chat, installation)) ??
    Object.keys(turnSchema.safeParse(chat.meta?.['x-codex-turn-metadata']).data?.workspaces ?? {})[0],
};

export const codexPlugin: PluginSupport = {
  manifests(plugin) {
    const { name, version, description, server } = plugin;
    // Codex passes a server none of its own variables unless asked.
    const mcpServers = { [name]: { ...server, env_vars: ['CODEX_HOME'] } };
    return { ...marketplaceManifests(plugin), '.codex-plugin/plugin.json': { name, version, description, mcpServers } };
  },
  install: ({ folder, name }) => [
    ['codex', 'plugin', 'marketplace', 'add', folder],
    ['codex', 'plugin', 'add', `${name}@${name}`],
  ],
};
