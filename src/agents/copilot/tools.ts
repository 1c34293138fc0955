import type { AgentTools } from '../agent';

const SHELL = ['execute', 'shell', 'bash', 'powershell'];
const EDIT = ['edit', 'write', 'multiedit', 'notebookedit'];
const AGENT = ['agent', 'custom-agent'];

export const copilotTools: AgentTools = {
  builtIn: [
    {
      name: 'bash',
      windowsName: 'powershell',
      description: 'Run a shell command in the terminal.',
      capabilities: ['shell.run'],
      aliases: SHELL,
    },
    {
      name: 'read_bash',
      windowsName: 'read_powershell',
      description: 'Read the output of a command that is still running.',
      capabilities: [],
      aliases: SHELL,
    },
    {
      name: 'stop_bash',
      windowsName: 'stop_powershell',
      description: 'Stop a command that is still running.',
      capabilities: [],
      aliases: SHELL,
    },
    {
      name: 'list_bash',
      windowsName: 'list_powershell',
      description: 'List the commands that are still running.',
      capabilities: [],
      aliases: SHELL,
    },
    {
      name: 'view',
      description: 'Read a file, view an image, or list a folder.',
      capabilities: ['file.read', 'image.view'],
      aliases: ['read', 'notebookread'],
    },
    { name: 'edit', description: 'Edit a file by replacing text in it.', capabilities: ['file.write'], aliases: EDIT },
    { name: 'create', description: 'Create and write a new file.', capabilities: ['file.write'], aliases: EDIT },
    {
      name: 'apply_patch',
      description: 'Edit files with a patch.',
      capabilities: ['file.write'],
      only: 'to some models, in place of edit and create',
      isRare: true,
      aliases: EDIT,
    },
    {
      name: 'grep',
      description: 'Search the text of files for a string or pattern.',
      capabilities: ['file.search', 'code.navigate'],
      aliases: ['search', 'rg'],
    },
    { name: 'glob', description: 'Find files by name.', capabilities: ['file.search'], aliases: ['search'] },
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
    { name: 'skill', description: 'Load a skill.', capabilities: [] },
    { name: 'task', description: 'Hand work to a subagent.', capabilities: ['agent.delegate'], aliases: AGENT },
    { name: 'read_agent', description: 'Read a subagent’s result.', capabilities: [], aliases: AGENT },
    { name: 'list_agents', description: 'List the subagents that are running.', capabilities: [], aliases: AGENT },
    {
      name: 'write_agent',
      description: 'Give a running subagent more instructions.',
      capabilities: [],
      aliases: AGENT,
    },
    { name: 'sql', description: 'Keep this chat’s todo list.', capabilities: [], aliases: ['todo'] },
    { name: 'session_store_sql', description: 'Search the history of earlier chats.', capabilities: [] },
    { name: 'fetch_copilot_cli_documentation', description: 'Read Copilot CLI’s own help.', capabilities: [] },
  ],
  readOnlyModes: ['plan'],
  unlisted: {
    capabilities: ['issue.manage', 'pr.manage'],
    note: 'With a GitHub sign-in, Copilot also has tools that read from GitHub, which cannot be seen from here.',
  },
};
