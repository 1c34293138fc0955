import type { ToolCase } from '../conformance/aspects/configured-tools';

const run = { args: ['--approval-mode', 'yolo'] };
const rule = (tool: string, decision: string, priority: number, more = '') =>
  `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = ${priority}\n${more}\n`;

export const TOOL_CASES: ToolCase[] = [
  {
    title: 'exclusions, switches and policy rules',
    support: {
      '.gemini/settings.json': JSON.stringify({
        tools: { exclude: ['WriteFileTool', 'search_file_content', 'list_directory(src)'] },
        general: { plan: { enabled: false }, topicUpdateNarration: false },
      }),
      '~/.gemini/policies/tools.toml': [
        rule('google_web_search', 'deny', 10),
        rule('read_file', 'deny', 10, 'argsPattern = "secret"'),
        rule('run_shell_command', 'deny', 10),
        rule('run_shell_command', 'allow', 20, 'commandPrefix = "git"'),
      ].join('\n'),
    },
    run,
    lacks: ['write_file', 'grep_search', 'google_web_search', 'enter_plan_mode', 'update_topic'],
    isTypical: true,
  },
  {
    title: 'a list of core tools, and a rule that denies all but some',
    support: {
      '.gemini/settings.json': JSON.stringify({
        tools: { core: ['ReadFileTool', 'glob', 'replace', 'run_shell_command(git)'] },
      }),
      '~/.gemini/policies/tools.toml': [
        rule('*', 'deny', 900),
        rule('glob', 'allow', 950),
        rule('read_file', 'allow', 950),
        rule('web_fetch', 'allow', 950),
      ].join('\n'),
    },
    run,
    lacks: ['replace', 'run_shell_command', 'web_fetch', 'invoke_agent'],
  },
];
