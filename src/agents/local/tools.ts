import type { Capability } from '../../capabilities/vocabulary';
import type { AgentTools, BuiltInTool } from '../agent';

/** `reference` is the tool's set and name in a `tools` list. Copilot Chat renames most of its own tools for the model. */
function tool(
  name: string,
  registryName: string,
  reference: string,
  description: string,
  ...capabilities: Capability[]
): BuiltInTool {
  return {
    name,
    registryName: registryName || undefined,
    description,
    capabilities,
    aliases: [reference, ...reference.split('/')],
  };
}

const rare = (only: string, row: BuiltInTool): BuiltInTool => ({ ...row, only, isRare: true });
/** The picker lists one tool that stands for all that edit, and the model decides which it is offered. */
const editing = (name: string, registryName: string, description: string): BuiltInTool => ({
  ...tool(name, registryName, 'edit/editFiles', description, 'file.write'),
  isUnlisted: true,
});

export const localTools: AgentTools = {
  builtIn: [
    tool('read_file', 'copilot_readFile', 'read/readFile', 'Read a file.', 'file.read'),
    tool('view_image', 'copilot_viewImage', 'read/viewImage', 'View an image.', 'image.view'),
    tool(
      'get_errors',
      'copilot_getErrors',
      'read/problems',
      'Get the compile and lint errors of files.',
      'code.diagnose',
    ),
    tool('terminal_last_command', '', 'read/terminalLastCommand', 'Get the last command of the terminal.'),
    tool('terminal_selection', '', 'read/terminalSelection', 'Get the text that is selected in the terminal.'),
    tool('get_task_output', '', 'read/getTaskOutput', 'Get the output of a task.'),
    tool('copilot_getNotebookSummary', '', 'read/getNotebookSummary', 'List a notebook’s cells.'),
    tool(
      'read_notebook_cell_output',
      'copilot_readNotebookCellOutput',
      'read/readNotebookCellOutput',
      'Read the output of a notebook cell.',
    ),
    tool(
      'grep_search',
      'copilot_findTextInFiles',
      'search/textSearch',
      'Search the text of files for a string or pattern.',
      'file.search',
    ),
    tool('file_search', 'copilot_findFiles', 'search/fileSearch', 'Find files by name.', 'file.search'),
    tool('list_dir', 'copilot_listDirectory', 'search/listDirectory', 'List a folder.', 'file.search'),
    tool('vscode_listCodeUsages', '', 'search/usages', 'Find a symbol’s definitions and uses.', 'code.navigate'),
    rare(
      'once the workspace is indexed',
      tool(
        'semantic_search',
        'copilot_searchCodebase',
        'search/codebase',
        'Search the code by meaning.',
        'file.search',
      ),
    ),
    {
      ...editing('replace_string_in_file', 'copilot_replaceString', 'Edit a file by replacing text in it.'),
      only: 'to most models, and the others get apply_patch',
    },
    rare(
      'to some models',
      editing('insert_edit_into_file', 'copilot_insertEdit', 'Edit a file by giving the new code.'),
    ),
    rare(
      'to some models',
      editing('multi_replace_string_in_file', 'copilot_multiReplaceString', 'Edit several files at once.'),
    ),
    rare('to some models', editing('apply_patch', 'copilot_applyPatch', 'Edit files with a patch.')),
    tool('create_file', 'copilot_createFile', 'edit/createFile', 'Create and write a new file.', 'file.write'),
    tool('create_directory', 'copilot_createDirectory', 'edit/createDirectory', 'Create a folder.'),
    tool('vscode_renameSymbol', '', 'edit/rename', 'Rename a variable, function or other symbol everywhere.'),
    tool(
      'create_new_jupyter_notebook',
      'copilot_createNewJupyterNotebook',
      'edit/createJupyterNotebook',
      'Create a Jupyter notebook.',
    ),
    tool('edit_notebook_file', 'copilot_editNotebook', 'edit/editNotebook', 'Edit a notebook.'),
    tool('run_in_terminal', '', 'execute/runInTerminal', 'Run a shell command in the terminal.', 'shell.run'),
    tool('get_terminal_output', '', 'execute/getTerminalOutput', 'Read the output of a command that is still running.'),
    tool('send_to_terminal', '', 'execute/sendToTerminal', 'Give input to a command that is still running.'),
    tool('kill_terminal', '', 'execute/killTerminal', 'Stop a command that is still running.'),
    tool('create_and_run_task', '', 'execute/createAndRunTask', 'Create a task and run it.', 'task.run'),
    rare(
      'in a workspace with tasks',
      tool('run_task', '', 'execute/runTask', 'Run a task of the workspace.', 'task.run'),
    ),
    rare('where an extension provides tests', tool('runTests', '', 'execute/runTests', 'Run tests.', 'test.run')),
    tool('testFailure', '', 'read/testFailure', 'Get the failures of the last test run.'),
    tool(
      'run_notebook_cell',
      'copilot_runNotebookCell',
      'execute/runNotebookCell',
      'Run a notebook cell.',
      'notebook.run',
    ),
    {
      ...tool('fetch_webpage', 'copilot_fetchWebPage', 'web/fetch', 'Fetch a web page by its URL.', 'web.fetch'),
      only: 'in the desktop editor',
    },
    tool('github_repo', 'copilot_githubRepo', 'web/githubRepo', 'Search a GitHub repository’s code by meaning.'),
    tool(
      'github_text_search',
      'copilot_githubTextSearch',
      'web/githubTextSearch',
      'Search a GitHub repository’s code for text.',
    ),
    tool('runSubagent', '', 'agent/runSubagent', 'Hand work to a subagent.', 'agent.delegate'),
    tool('manage_todo_list', '', 'todo', 'Keep this chat’s todo list.'),
    tool('memory', 'copilot_memory', 'vscode/memory', 'Remember things between chats.', 'memory.store'),
    tool(
      'resolve_memory_file_uri',
      'copilot_resolveMemoryFileUri',
      'vscode/resolveMemoryFileUri',
      'Get the URI of a memory file.',
    ),
    tool('vscode_askQuestions', '', 'vscode/askQuestions', 'Ask the person a question.'),
    tool('run_vscode_command', 'copilot_runVscodeCommand', 'vscode/runCommand', 'Run a command of the editor.'),
    tool(
      'install_extension',
      'copilot_installExtension',
      'vscode/installExtension',
      'Install an extension of the editor.',
    ),
    tool('vscode_searchExtensions_internal', '', 'vscode/extensions', 'Search the Marketplace for extensions.'),
    tool(
      'get_vscode_api',
      'copilot_getVSCodeAPI',
      'vscode/vscodeAPI',
      'Read the reference of the editor’s extension API.',
    ),
    tool('create_new_workspace', 'copilot_createNewWorkspace', 'vscode/newWorkspace', 'Scaffold a new project.'),
    tool('setup_tools_createNewWorkspace', '', 'new', 'Scaffold a new project, before Copilot is set up.'),
    {
      ...tool('session_store_sql', 'copilot_sessionStoreSql', '*', 'Search the history of earlier chats.'),
      isUnlisted: true,
    },
    rare(
      'to models that load tools on demand',
      tool('tool_search', '', 'vscode/toolSearch', 'Search for a deferred tool.'),
    ),
  ],
  readOnlyModes: ['Ask', 'Plan'],
};
