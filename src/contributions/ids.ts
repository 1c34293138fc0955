// The names that both package.json and the running code use. Activation imports this, so it imports next to nothing.
import { MIGRATION_TITLE } from '../compatibility';

/**
 * One participant under two names. The editor gives a typed name to the extension that it registered first, built-in
 * ones come first, and one of those has an `agent`. So `@agent` is ours only when it is picked from the list.
 */
export const PARTICIPANT_IDS = { agent: 'selfKnowledge.agent', self: 'selfKnowledge.self' } as const;

/** The scheme of the read-only pages that the commands open. */
export const PAGE_SCHEME = 'self-knowledge';

/** Internal commands, as the underscore says. The first takes a `Page`; the second takes an `Action` from a link. */
export const SHOW_PAGE_COMMAND = '_selfKnowledge.showPage';
export const PERFORM_COMMAND = '_selfKnowledge.perform';

export const VIEW_CONTAINER = 'selfKnowledge';

export const VIEWS = {
  agent: 'selfKnowledge.agentView',
  problems: 'selfKnowledge.problemsView',
  changes: 'selfKnowledge.changesView',
  sideBySide: 'selfKnowledge.sideBySideView',
} as const;

export type ViewName = keyof typeof VIEWS;

interface CommandInfo {
  readonly title: string;
  readonly icon?: string;
  /** It acts on an item of the tree, so the Command Palette leaves it out. */
  readonly needsItem?: true;
}

export const COMMANDS = {
  describe: { title: 'Describe agent', icon: 'info' },
  searchDocs: { title: 'Search docs', icon: 'book' },
  downloadDocs: { title: 'Download the agent’s official docs' },
  findCapability: { title: 'Find a capability', icon: 'search' },
  explainFile: { title: 'Explain what loads for this file' },
  showProblems: { title: 'Show what does not load', icon: 'output' },
  migrate: { title: MIGRATION_TITLE, icon: 'wand' },
  chooseAgents: { title: 'Choose your agents', icon: 'checklist' },
  showCost: { title: 'Show prompt cost' },
  showPrompt: { title: 'Show prompt section' },
  exportManifest: { title: 'Export manifest as JSON' },
  addToAgents: { title: 'Add to other agents' },
  copyMcpConfig: { title: 'Copy MCP configuration' },
  allowInPlanAndAsk: { title: 'Allow these tools in Plan and Ask', icon: 'unlock' },
  createGuide: { title: 'Create agent guide', icon: 'new-file' },
  markSeen: { title: 'Mark changes as seen', icon: 'check-all' },
  refresh: { title: 'Refresh', icon: 'refresh' },
  showLog: { title: 'Show log' },
  share: { title: 'Make this change', icon: 'wand', needsItem: true },
  openItemSource: { title: 'Go to definition', icon: 'go-to-file', needsItem: true },
  copyItemName: { title: 'Copy name', needsItem: true },
} as const satisfies Record<string, CommandInfo>;

export type CommandName = keyof typeof COMMANDS;

export function commandId(name: CommandName): string {
  return `selfKnowledge.${name}`;
}
