import type { BuiltInTool } from '../agent';

const WITH_PERSON = 'when a person can answer, as in an interactive chat';
const ON_OLDER_MODELS = 'with models before Claude 5';

type Row = [name: string, description: string, more?: Partial<BuiltInTool>];

const OFFERED: readonly Row[] = [
  [
    'Agent',
    'Hands a task to a subagent with a context of its own.',
    { tokens: 1170, capabilities: ['agent.delegate'], aliases: ['Task'] },
  ],
  ['AskUserQuestion', 'Asks the person a question with choices.', { only: WITH_PERSON }],
  [
    'Bash',
    'Runs a shell command, which is also how files are found and searched.',
    { tokens: 940, capabilities: ['shell.run', 'file.search'] },
  ],
  ['Edit', 'Replaces text in a file.', { tokens: 210, capabilities: ['file.write'] }],
  ['ListAgents', 'Lists the subagents and other sessions that can be sent a message.', { tokens: 440 }],
  [
    'Read',
    'Reads a file: text, an image, a PDF or a notebook.',
    { tokens: 500, capabilities: ['file.read', 'image.view'] },
  ],
  ['ReportFindings', 'Reports the findings of a code review as a list.', { tokens: 550 }],
  ['ScheduleWakeup', 'Sets when the next round of a /loop starts.', { tokens: 1070 }],
  ['Skill', 'Loads a skill into the chat.', { tokens: 400 }],
  ['ToolSearch', 'Loads the definitions of deferred tools.', { tokens: 330 }],
  ['Workflow', 'Runs a script that directs many subagents.', { tokens: 1330, capabilities: ['agent.delegate'] }],
  ['Write', 'Creates or overwrites a file.', { tokens: 140, capabilities: ['file.write'] }],
];

const DEFERRED: readonly Row[] = [
  ['CronCreate', 'Schedules a prompt to run later or repeatedly in this session.'],
  ['CronDelete', 'Cancels a scheduled prompt.'],
  ['CronList', 'Lists the scheduled prompts.'],
  ['EnterPlanMode', 'Switches to plan mode.', { only: WITH_PERSON }],
  ['EnterWorktree', 'Creates a git worktree and moves the session into it.'],
  ['ExitPlanMode', 'Presents a plan for approval, and leaves plan mode.', { only: WITH_PERSON }],
  ['ExitWorktree', 'Leaves the git worktree that the session moved into.'],
  ['Monitor', 'Watches the output of a background command, line by line.'],
  ['NotebookEdit', 'Changes a cell of a Jupyter notebook.'],
  ['SendMessage', 'Continues a subagent or another session of Claude Code.'],
  ['TaskCreate', 'Adds an item to the to-do list.', { only: ON_OLDER_MODELS }],
  ['TaskGet', 'Reads an item of the to-do list.', { only: ON_OLDER_MODELS }],
  ['TaskList', 'Lists the to-do list.', { only: ON_OLDER_MODELS }],
  ['TaskStop', 'Stops a background command or subagent.'],
  ['TaskUpdate', 'Changes an item of the to-do list.', { only: ON_OLDER_MODELS }],
  ['WebFetch', 'Fetches a web page by its URL and reads it.', { capabilities: ['web.fetch'] }],
  ['WebSearch', 'Searches the web.', { capabilities: ['web.search'] }],
];

const IN_PLACE_OF_BASH: readonly Row[] = [
  ['Glob', 'Finds files by a pattern of their path.', { tokens: 160, capabilities: ['file.search'] }],
  ['Grep', 'Searches the text of files with a regular expression.', { tokens: 810, capabilities: ['file.search'] }],
];

const toolOf = ([name, description, more]: Row): BuiltInTool => ({ name, description, capabilities: [], ...more });

export const BUILT_IN_TOOLS: readonly BuiltInTool[] = [
  ...OFFERED.map(toolOf),
  ...DEFERRED.map((row) => ({ ...toolOf(row), isDeferred: true })),
];

export const TOOLS_IN_PLACE_OF_BASH: readonly BuiltInTool[] = IN_PLACE_OF_BASH.map(toolOf);
