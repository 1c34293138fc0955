import type { Installation } from '../installation/installation';
import type { McpChat } from '../session/session';

/** How an agent treats this product's MCP server. */
export interface McpLink {
  /** What its model gets of a server's tools before it searches for them, if not their whole definitions. */
  readonly deferredToolsShow?: 'names' | 'nothing';
  /** The `_meta` by which a tool asks not to be deferred. */
  readonly alwaysLoadMeta?: object;
  /** What its model gets of a server's instructions, if not all of them. */
  readonly instructionsShow?: 'first line' | 'nothing';
  /** The folder that the calling chat works in, for an agent that offers no roots. */
  workspaceOf?(chat: McpChat, installation: Installation): Promise<string | undefined>;
}

/** This product as a plugin: one folder with its skills in `skills`, and a manifest for each agent. */
export interface OwnPlugin {
  readonly folder: string;
  /** The name of the plugin, of its marketplace and of its MCP server. */
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly author: string;
  readonly server: {
    readonly command: string;
    readonly args: readonly string[];
    readonly env?: Readonly<Record<string, string>>;
  };
}

/** How an agent installs this product's plugin. */
export interface PluginSupport {
  /** The JSON files that it needs, by their path in the folder. Agents that share a file give the same content. */
  manifests(plugin: OwnPlugin): Readonly<Record<string, object>>;
  /** The commands to run in order, each a list of words that starts with the agent's program. */
  install(plugin: OwnPlugin): readonly (readonly [program: string, ...args: string[]])[];
}

/** The format that Claude Code began and that other agents read too: a marketplace whose one plugin is its own folder. */
export function marketplaceManifests({
  name,
  version,
  description,
  author,
  server,
}: OwnPlugin): Record<string, object> {
  const owner = { name: author };
  return {
    '.claude-plugin/marketplace.json': { name, description, owner, plugins: [{ name, description, source: './' }] },
    '.claude-plugin/plugin.json': { name, version, description, author: owner, mcpServers: { [name]: server } },
  };
}
