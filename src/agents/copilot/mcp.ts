import path from 'node:path';
import { Disk } from '../../loading/disk';
import { isChatId } from '../../session/record-file';
import { marketplaceManifests, type McpLink, type PluginSupport } from '../plugin';
import { chatFolder } from './chat-folder';
import { copilotHome } from './home';

export const copilotMcp: McpLink = {
  instructionsShow: 'nothing',
  // Copilot offers no roots, and starts a plugin's server in the plugin's folder.
  async workspaceOf(_chat, installation) {
    const id = installation.env.COPILOT_AGENT_SESSION_ID;
    return isChatId(id) ? chatFolder(path.join(copilotHome(installation), 'session-state', id), new Disk()) : undefined;
  },
};

export const copilotPlugin: PluginSupport = {
  manifests: marketplaceManifests,
  install: ({ folder, name }) => [
    ['copilot', 'plugin', 'marketplace', 'add', folder],
    ['copilot', 'plugin', 'install', `${name}@${name}`],
  ],
};
