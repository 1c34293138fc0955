import type { ApprovalContext, WrittenRule } from '../../approvals/approval';
import { isRecord } from '../../is-record';
import type { BuiltInTool } from '../agent';
import { fileSetting, readConfig } from './config';

type Row = [name: string, tokens: number | undefined, description: string, more?: Partial<BuiltInTool>];

const toolsOf = (rows: readonly Row[], shared: Partial<BuiltInTool> = {}): BuiltInTool[] =>
  rows.map(([name, tokens, description, more]) => ({
    name,
    tokens,
    description,
    capabilities: [],
    ...shared,
    ...more,
  }));

const SHELL = toolsOf([
  [
    'exec_command',
    460,
    'Runs a shell command, which is also how files are read and searched.',
    { capabilities: ['shell.run', 'file.read', 'file.search'] },
  ],
  ['write_stdin', 310, 'Types into a command that is still running, and gives its new output.'],
]);

const FILES = toolsOf([
  ['apply_patch', 70, 'Creates, edits and deletes files with a patch.', { capabilities: ['file.write'] }],
  ['view_image', 100, 'Looks at an image file.', { capabilities: ['image.view'] }],
]);

const RESOURCES = toolsOf(
  [
    ['list_mcp_resources', 140, 'Lists the resources of MCP servers.'],
    ['list_mcp_resource_templates', 150, 'Lists the resource templates of MCP servers.'],
    ['read_mcp_resource', 120, 'Reads a resource of an MCP server.'],
  ],
  { only: 'while an MCP server is connected' },
);

const GOALS = toolsOf(
  [
    ['goals__create_goal', undefined, 'Sets a goal that the chat keeps working toward.'],
    ['goals__get_goal', undefined, 'Gives the chat’s goal and its budget.'],
    ['goals__update_goal', undefined, 'Pauses or ends the chat’s goal.'],
  ],
  { isDeferred: true },
);

const QUESTIONS = toolsOf(
  [['message_user__request_user_input', undefined, 'Asks the person up to three questions, and waits.']],
  { isDeferred: true },
);

const TO_NEWER_MODELS = { only: 'to its newer models, such as the default one' };

const SUBAGENTS = [
  ...toolsOf([['list_agent_models', 60, 'Lists the models that a subagent can use.']]),
  ...toolsOf(
    [
      ['spawn_agent', 450, 'Hands a task to a subagent.', { capabilities: ['agent.delegate'] }],
      ['list_agents', 80, 'Lists the running subagents.'],
      ['followup_task', 130, 'Gives a running subagent a further task.'],
      ['send_message', 100, 'Passes a note to a running subagent.'],
      ['interrupt_agent', 80, 'Interrupts a subagent.'],
      ['wait_agent', 140, 'Waits for news from a subagent.'],
    ],
    TO_NEWER_MODELS,
  ),
];

const OLDER_SUBAGENTS = toolsOf(
  [
    ['multi_agent_v1__spawn_agent', undefined, 'Hands a task to a subagent.', { capabilities: ['agent.delegate'] }],
    ['multi_agent_v1__send_input', undefined, 'Gives a running subagent a further task.'],
    ['multi_agent_v1__wait_agent', undefined, 'Waits for news from a subagent.'],
    ['multi_agent_v1__close_agent', undefined, 'Ends a subagent.'],
    ['multi_agent_v1__resume_agent', undefined, 'Takes up a subagent that was ended.'],
  ],
  { isDeferred: true, only: 'to its older models', isRare: true },
);

const JAVASCRIPT = [
  ...toolsOf([
    ['exec', 1430, 'Runs JavaScript that calls the other tools, those of MCP servers too.'],
    ['wait', 320, 'Waits for JavaScript that is still running.'],
  ]),
  ...toolsOf(
    [
      ['clock__curr_time', 80, 'Gives the current time in UTC.'],
      ['sleep', 90, 'Pauses for a given time.'],
      ['request_user_input_async', 300, 'Asks the person a question without waiting for the answer.'],
      ['send_message_to_user_async', 170, 'Tells the person something during a turn.'],
    ],
    TO_NEWER_MODELS,
  ),
];

const OPTIONAL = toolsOf(
  [
    [
      'web_search',
      20,
      'Searches the web.',
      { capabilities: ['web.search'], only: 'with a model and provider that offer it' },
    ],
    ['update_plan', 150, 'Keeps the task’s list of steps.', { only: 'with tools.update_plan.enabled = true' }],
    [
      'tool_search',
      150,
      'Loads the definitions of deferred tools.',
      { only: 'to models that call no tool from JavaScript' },
    ],
  ],
  { isRare: true },
);

/** The default model calls many of these from the JavaScript that it gives to `exec`. */
export const BUILT_IN_TOOLS: readonly BuiltInTool[] = [
  SHELL,
  FILES,
  SUBAGENTS,
  JAVASCRIPT,
  RESOURCES,
  GOALS,
  QUESTIONS,
  OLDER_SUBAGENTS,
  OPTIONAL,
].flat();

const CALLS_FROM_JAVASCRIPT = /^gpt-(5\.[6-9]|[6-9]|daybreak)/;

const namesOf = (...groups: readonly (readonly BuiltInTool[])[]): string[] => groups.flat().map(({ name }) => name);

/** The values in `config.toml` that take tools away. */
const SWITCHES: readonly [key: string, off: unknown, tools: readonly string[]][] = [
  ['features.shell_tool', false, namesOf(SHELL)],
  ['features.view_image', false, ['view_image']],
  ['features.sleep_tool', false, ['sleep']],
  ['features.goals', false, namesOf(GOALS)],
  ['features.multi_agent', false, namesOf(OLDER_SUBAGENTS)],
  ['agents.enabled', false, namesOf(SUBAGENTS, OLDER_SUBAGENTS)],
  ['web_search', 'disabled', ['web_search']],
];

export async function configuredTools({ installation, disk, session }: ApprovalContext): Promise<BuiltInTool[]> {
  const { files } = await readConfig(installation.places.roots[0]?.path, installation, disk);
  function settingOf(key: string): { value: unknown; rule: WrittenRule } | undefined {
    const at = key.split('.');
    const config = fileSetting(files, at);
    if (!config) return undefined;
    const value = at.reduce((parent, step) => (isRecord(parent) ? parent[step] : undefined), config.value);
    return { value, rule: { text: `${key} = ${JSON.stringify(value)}`, file: config.file, line: config.lineOf(at) } };
  }

  const model = session?.model.value ?? settingOf('model')?.value;
  const callsDirectly = !session?.loaded?.tools && typeof model === 'string' && !CALLS_FROM_JAVASCRIPT.test(model);
  const lacking = callsDirectly ? namesOf(JAVASCRIPT, SUBAGENTS.slice(1)) : [];
  const gained = [
    ...(callsDirectly ? ['tool_search', ...namesOf(OLDER_SUBAGENTS)] : []),
    ...(settingOf('tools.update_plan.enabled')?.value === true ? ['update_plan'] : []),
  ];
  const switchedOff = SWITCHES.filter(([key, off]) => settingOf(key)?.value === off);
  return BUILT_IN_TOOLS.filter(({ name }) => !lacking.includes(name)).map((tool) => {
    const [key] = switchedOff.find(([, , tools]) => tools.includes(tool.name)) ?? [];
    return {
      ...tool,
      ...(gained.includes(tool.name) && { only: undefined, isRare: false }),
      removedBy: key === undefined ? undefined : settingOf(key)?.rule,
    };
  });
}
