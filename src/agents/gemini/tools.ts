import type { ApprovalContext, WrittenRule } from '../../approvals/approval';
import type { BuiltInTool } from '../agent';
import { readToolRules } from './approvals/rules';
import type { ToolRule } from './approvals/tool-rule';
import { readSettings, type GeminiSettings, type SettingsFile } from './settings';
import { toolNamed } from './tool-names';

const WHEN_APPROVED = 'where the person can approve it, or a rule or mode allows it';
const IN_A_CHAT = 'in an interactive chat';

export const BUILT_IN_TOOLS: readonly BuiltInTool[] = [
  {
    name: 'read_file',
    tokens: 230,
    description: 'Reads a text file, an image, a PDF or a sound file.',
    capabilities: ['file.read', 'image.view'],
  },
  { name: 'list_directory', tokens: 190, description: 'Lists the files in a folder.', capabilities: ['file.search'] },
  { name: 'glob', tokens: 230, description: 'Finds files by a pattern of their path.', capabilities: ['file.search'] },
  {
    name: 'grep_search',
    tokens: 340,
    description: 'Searches the text of files with a regular expression.',
    capabilities: ['file.search'],
  },
  {
    name: 'replace',
    tokens: 360,
    description: 'Edits a file by replacing text in it.',
    capabilities: ['file.write'],
    only: WHEN_APPROVED,
  },
  {
    name: 'write_file',
    tokens: 130,
    description: 'Creates or overwrites a file.',
    capabilities: ['file.write'],
    only: WHEN_APPROVED,
  },
  {
    name: 'run_shell_command',
    tokens: 510,
    description: 'Runs a shell command.',
    capabilities: ['shell.run'],
    only: WHEN_APPROVED,
  },
  {
    name: 'list_background_processes',
    tokens: 90,
    description: 'Lists the commands that it left running.',
    capabilities: [],
    only: WHEN_APPROVED,
  },
  {
    name: 'read_background_output',
    tokens: 180,
    description: 'Gives the output of a command that it left running.',
    capabilities: [],
    only: WHEN_APPROVED,
  },
  {
    name: 'web_fetch',
    tokens: 140,
    description: 'Fetches web pages and answers a question on them.',
    capabilities: ['web.fetch'],
    only: WHEN_APPROVED,
  },
  {
    name: 'google_web_search',
    tokens: 140,
    description: 'Searches the web with Google.',
    capabilities: ['web.search'],
  },
  { name: 'invoke_agent', tokens: 160, description: 'Hands a task to a subagent.', capabilities: ['agent.delegate'] },
  {
    name: 'activate_skill',
    tokens: 150,
    description: 'Loads a skill’s instructions.',
    capabilities: [],
    only: WHEN_APPROVED,
  },
  { name: 'update_topic', tokens: 200, description: 'Tells the person what it is working on.', capabilities: [] },
  { name: 'ask_user', tokens: 450, description: 'Asks the person questions.', capabilities: [], only: IN_A_CHAT },
  {
    name: 'write_todos',
    description: 'Keeps the task’s list of steps.',
    capabilities: [],
    only: 'to Gemini 2 models',
    isRare: true,
  },
  {
    name: 'enter_plan_mode',
    tokens: 60,
    description: 'Switches to Plan mode.',
    capabilities: [],
    only: 'outside Plan mode',
  },
  {
    name: 'exit_plan_mode',
    tokens: 120,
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

/** The modes in which it works, by their names in a policy rule. Plan mode has its own limits. */
const WORKING_MODES = ['default', 'autoEdit', 'yolo'];

type Feature = [key: string, pick: (values: SettingsFile['values']) => boolean | undefined];
const PLAN: Feature = ['general.plan.enabled', ({ general }) => general?.plan?.enabled];
const FEATURES = new Map<string, Feature>([
  ['enter_plan_mode', PLAN],
  ['exit_plan_mode', PLAN],
  ['update_topic', ['general.topicUpdateNarration', ({ general }) => general?.topicUpdateNarration]],
]);

export async function configuredTools(context: ApprovalContext): Promise<BuiltInTool[]> {
  const { installation, disk } = context;
  const settings = await readSettings(installation.places.roots[0]?.path, installation, disk);
  const { rules } = await readToolRules(settings, context);
  return BUILT_IN_TOOLS.map((tool) => {
    const denials = WORKING_MODES.map((mode) => denialOf(tool.name, mode, rules));
    const offeredIn = WORKING_MODES.filter((_, at) => !denials[at]);
    const removedBy = switchedOffBy(tool.name, settings) ?? (offeredIn.length === 0 ? denials[0] : undefined);
    const only = denials.some(Boolean) ? `in ${offeredIn.join(' or ')} mode, by a policy rule` : tool.only;
    return removedBy ? { ...tool, removedBy } : { ...tool, only };
  });
}

/** A rule that denies only some calls leaves the tool on offer, and so does a higher one that allows some. */
function denialOf(tool: string, mode: string, rules: readonly ToolRule[]): WrittenRule | undefined {
  const first = rules.find(
    ({ tools, modes, matches, decision }) =>
      (tools.includes(tool) || tools.includes('*')) &&
      (modes?.includes(mode) ?? true) &&
      !(matches && decision === 'deny'),
  );
  return first?.decision === 'deny' ? first.written : undefined;
}

/** The setting that keeps a tool from being registered, whatever the policy rules allow. */
function switchedOffBy(tool: string, { counted }: GeminiSettings): WrittenRule | undefined {
  const written = ({ file }: SettingsFile, key: string, text: string): WrittenRule => ({
    text,
    file: file.file,
    line: file.lineOf(key.split('.')),
  });
  const excluding = counted.find(({ values }) => values.tools?.exclude?.some((entry) => toolNamed(entry) === tool));
  if (excluding) return written(excluding, 'tools.exclude', 'tools.exclude');
  const core = counted.find(({ values }) => values.tools?.core);
  if (core && !core.values.tools?.core?.some((entry) => toolNamed(entry.replace(/\(.*/s, '')) === tool))
    return written(core, 'tools.core', 'tools.core, which does not name it');
  const [key, pick] = FEATURES.get(tool) ?? [];
  const deciding = counted.find(({ values }) => pick?.(values) !== undefined);
  return key && deciding && !pick?.(deciding.values) ? written(deciding, key, `${key}: false`) : undefined;
}
