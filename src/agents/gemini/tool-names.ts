/** The names of the tools' classes, and an old name, which its settings also accept. */
const OTHER_NAMES = new Map(
  Object.entries({
    ActivateSkillTool: 'activate_skill',
    AgentTool: 'invoke_agent',
    AskUserTool: 'ask_user',
    EditTool: 'replace',
    GlobTool: 'glob',
    GrepTool: 'grep_search',
    LSTool: 'list_directory',
    ReadFileTool: 'read_file',
    RipGrepTool: 'grep_search',
    ShellTool: 'run_shell_command',
    WebFetchTool: 'web_fetch',
    WebSearchTool: 'google_web_search',
    WriteFileTool: 'write_file',
    search_file_content: 'grep_search',
  }),
);

/** The name that the model sees for a tool in the settings. */
export function toolNamed(written: string): string {
  return OTHER_NAMES.get(written) ?? written;
}
