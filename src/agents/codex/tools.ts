import type { BuiltInTool } from '../agent';

/** The tools of Codex's default model. It calls many of them from the JavaScript that it gives to `exec`. */
export const BUILT_IN_TOOLS: readonly BuiltInTool[] = [
  {
    name: 'exec_command',
    description: 'Runs a shell command, which is also how files are read and searched.',
    capabilities: ['shell.run', 'file.read', 'file.search'],
  },
  {
    name: 'write_stdin',
    description: 'Types into a command that is still running, and gives its new output.',
    capabilities: [],
  },
  { name: 'apply_patch', description: 'Creates, edits and deletes files with a patch.', capabilities: ['file.write'] },
  { name: 'view_image', description: 'Looks at an image file.', capabilities: ['image.view'] },
  { name: 'clock__curr_time', description: 'Gives the current time in UTC.', capabilities: [] },
  ...[
    { name: 'list_mcp_resources', description: 'Lists the resources of MCP servers.' },
    { name: 'list_mcp_resource_templates', description: 'Lists the resource templates of MCP servers.' },
    { name: 'read_mcp_resource', description: 'Reads a resource of an MCP server.' },
  ].map((tool) => ({ ...tool, capabilities: [], only: 'while an MCP server is connected' })),
  ...[
    { name: 'goals__create_goal', description: 'Sets a goal that the chat keeps working toward.' },
    { name: 'goals__get_goal', description: 'Gives the chat’s goal and its budget.' },
    { name: 'goals__update_goal', description: 'Pauses or ends the chat’s goal.' },
    { name: 'message_user__request_user_input', description: 'Asks the person up to three questions, and waits.' },
  ].map((tool) => ({ ...tool, capabilities: [], isDeferred: true })),
  { name: 'spawn_agent', description: 'Hands a task to a subagent.', capabilities: ['agent.delegate'] },
  ...[
    { name: 'exec', description: 'Runs JavaScript that calls the other tools, those of MCP servers too.' },
    { name: 'wait', description: 'Waits for JavaScript that is still running.' },
    { name: 'sleep', description: 'Pauses for a given time.' },
    { name: 'request_user_input_async', description: 'Asks the person a question without waiting for the answer.' },
    { name: 'send_message_to_user_async', description: 'Tells the person something during a turn.' },
    { name: 'list_agent_models', description: 'Lists the models that a subagent can use.' },
    { name: 'list_agents', description: 'Lists the running subagents.' },
    { name: 'followup_task', description: 'Gives a running subagent a further task.' },
    { name: 'send_message', description: 'Passes a note to a running subagent.' },
    { name: 'interrupt_agent', description: 'Interrupts a subagent.' },
    { name: 'wait_agent', description: 'Waits for news from a subagent.' },
  ].map((tool) => ({ ...tool, capabilities: [] })),
  {
    name: 'web_search',
    description: 'Searches the web.',
    capabilities: ['web.search'],
    only: 'with a model and provider that offer it',
    isRare: true,
  },
];
