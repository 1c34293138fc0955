import type { AgentTools, BuiltInTool } from '../agent';

const SHELL = ['execute', 'shell', 'bash', 'powershell'];
const EDIT = ['edit', 'write', 'multiedit', 'notebookedit'];
const AGENT = ['agent', 'custom-agent'];

const BUILT_IN_TOOLS: readonly BuiltInTool[] = [
  {
    name: 'bash',
    tokens: 610,
    windowsName: 'powershell',
    description: 'Run a shell command in the terminal.',
    capabilities: ['shell.run'],
    aliases: SHELL,
  },
  {
    name: 'read_bash',
    tokens: 230,
    windowsName: 'read_powershell',
    description: 'Read the output of a command that is still running.',
    capabilities: [],
    aliases: SHELL,
  },
  {
    name: 'stop_bash',
    tokens: 100,
    windowsName: 'stop_powershell',
    description: 'Stop a command that is still running.',
    capabilities: [],
    aliases: SHELL,
  },
  {
    name: 'list_bash',
    tokens: 90,
    windowsName: 'list_powershell',
    description: 'List the commands that are still running.',
    capabilities: [],
    aliases: SHELL,
  },
  {
    name: 'view',
    tokens: 200,
    description: 'Read a file, view an image, or list a folder.',
    capabilities: ['file.read', 'image.view'],
    aliases: ['read', 'notebookread'],
  },
  {
    name: 'edit',
    tokens: 220,
    description: 'Edit a file by replacing text in it.',
    capabilities: ['file.write'],
    aliases: EDIT,
  },
  {
    name: 'create',
    tokens: 130,
    description: 'Create and write a new file.',
    capabilities: ['file.write'],
    aliases: EDIT,
  },
  {
    name: 'apply_patch',
    tokens: 250,
    description: 'Edit files with a patch.',
    capabilities: ['file.write'],
    only: 'to some models, in place of edit and create',
    isRare: true,
    aliases: EDIT,
  },
  {
    name: 'grep',
    tokens: 360,
    description: 'Search the text of files for a string or pattern.',
    capabilities: ['file.search', 'code.navigate'],
    aliases: ['search', 'rg'],
  },
  { name: 'glob', tokens: 120, description: 'Find files by name.', capabilities: ['file.search'], aliases: ['search'] },
  {
    name: 'web_fetch',
    description: 'Fetch a web page by its URL.',
    capabilities: ['web.fetch'],
    only: 'when Copilot is not in offline mode',
    aliases: ['web', 'webfetch'],
  },
  {
    name: 'web_search',
    description: 'Search the web.',
    capabilities: ['web.search'],
    only: 'with a GitHub sign-in',
    isRare: true,
    aliases: ['web', 'websearch'],
  },
  { name: 'ask_user', description: 'Ask the person a question.', capabilities: [], only: 'in an interactive chat' },
  { name: 'skill', tokens: 190, description: 'Load a skill.', capabilities: [] },
  {
    name: 'task',
    tokens: 630,
    description: 'Hand work to a subagent.',
    capabilities: ['agent.delegate'],
    aliases: AGENT,
  },
  { name: 'read_agent', tokens: 290, description: 'Read a subagent’s result.', capabilities: [], aliases: AGENT },
  {
    name: 'list_agents',
    tokens: 270,
    description: 'List the subagents that are running.',
    capabilities: [],
    aliases: AGENT,
  },
  {
    name: 'write_agent',
    tokens: 500,
    description: 'Give a running subagent more instructions.',
    capabilities: [],
    aliases: AGENT,
  },
  { name: 'sql', tokens: 150, description: 'Keep this chat’s todo list.', capabilities: [], aliases: ['todo'] },
  { name: 'session_store_sql', tokens: 1620, description: 'Search the history of earlier chats.', capabilities: [] },
  {
    name: 'fetch_copilot_cli_documentation',
    tokens: 50,
    description: 'Read Copilot CLI’s own help.',
    capabilities: [],
  },
];

/** These models edit with patches, and know the search tool by another name. */
const EDITS_WITH_PATCHES = /^gpt-(5\.[3-9]|[6-9]|.*codex)/;

function toolsFor(model: string): readonly BuiltInTool[] {
  if (!EDITS_WITH_PATCHES.test(model)) return BUILT_IN_TOOLS;
  return BUILT_IN_TOOLS.filter(({ name }) => name !== 'edit' && name !== 'create').map((tool) => {
    if (tool.name === 'apply_patch') return { ...tool, only: undefined, isRare: false };
    return tool.name === 'grep' ? { ...tool, name: 'rg', aliases: ['search', 'grep'] } : tool;
  });
}

export const copilotTools: AgentTools = {
  builtIn: BUILT_IN_TOOLS,
  configured: ({ session }) => Promise.resolve(toolsFor(session?.model.value ?? '')),
  readOnlyModes: ['plan'],
  unlisted: {
    capabilities: ['issue.manage', 'pr.manage'],
    note: 'With a GitHub sign-in, Copilot also has tools that read from GitHub, which cannot be seen from here.',
  },
};
