import type { BuiltInTool } from '../agent';

const WHEN_APPROVED = 'where the person can approve it, or a rule or mode allows it';
const IN_A_CHAT = 'in an interactive chat';

export const BUILT_IN_TOOLS: readonly BuiltInTool[] = [
  {
    name: 'read_file',
    description: 'Reads a text file, an image, a PDF or a sound file.',
    capabilities: ['file.read', 'image.view'],
  },
  { name: 'list_directory', description: 'Lists the files in a folder.', capabilities: ['file.search'] },
  { name: 'glob', description: 'Finds files by a pattern of their path.', capabilities: ['file.search'] },
  {
    name: 'grep_search',
    description: 'Searches the text of files with a regular expression.',
    capabilities: ['file.search'],
  },
  {
    name: 'replace',
    description: 'Edits a file by replacing text in it.',
    capabilities: ['file.write'],
    only: WHEN_APPROVED,
  },
  {
    name: 'write_file',
    description: 'Creates or overwrites a file.',
    capabilities: ['file.write'],
    only: WHEN_APPROVED,
  },
  { name: 'run_shell_command', description: 'Runs a shell command.', capabilities: ['shell.run'], only: WHEN_APPROVED },
  {
    name: 'list_background_processes',
    description: 'Lists the commands that it left running.',
    capabilities: [],
    only: WHEN_APPROVED,
  },
  {
    name: 'read_background_output',
    description: 'Gives the output of a command that it left running.',
    capabilities: [],
    only: WHEN_APPROVED,
  },
  {
    name: 'web_fetch',
    description: 'Fetches web pages and answers a question on them.',
    capabilities: ['web.fetch'],
    only: WHEN_APPROVED,
  },
  { name: 'google_web_search', description: 'Searches the web with Google.', capabilities: ['web.search'] },
  { name: 'invoke_agent', description: 'Hands a task to a subagent.', capabilities: ['agent.delegate'] },
  { name: 'activate_skill', description: 'Loads a skill’s instructions.', capabilities: [], only: WHEN_APPROVED },
  { name: 'update_topic', description: 'Tells the person what it is working on.', capabilities: [] },
  { name: 'ask_user', description: 'Asks the person questions.', capabilities: [], only: IN_A_CHAT },
  { name: 'enter_plan_mode', description: 'Switches to Plan mode.', capabilities: [], only: 'outside Plan mode' },
  {
    name: 'exit_plan_mode',
    description: 'Presents a plan, and leaves Plan mode.',
    capabilities: [],
    only: 'in Plan mode',
    isRare: true,
  },
  {
    name: 'list_mcp_resources',
    description: 'Lists the resources of MCP servers.',
    capabilities: [],
    only: 'while an MCP server has resources',
    isRare: true,
  },
  {
    name: 'read_mcp_resource',
    description: 'Reads a resource of an MCP server.',
    capabilities: [],
    only: 'while an MCP server has resources',
    isRare: true,
  },
];

export const BUILT_IN_SUBAGENTS: readonly string[] = ['codebase_investigator', 'cli_help', 'generalist'];
