import * as vscode from 'vscode';
import { InputError } from '../../problem';
import { copilotChat } from '../../agents/local/modes';
import { MODE_TOOL_SETTINGS, withOwnTools } from '../../agents/local/plan-and-ask';
import { tools } from '../../tools/table';
import { notify } from '../notify';
import type { Services } from '../services';

export async function allowInPlanAndAsk({ startCall }: Services): Promise<void> {
  if (!copilotChat((await startCall()).installation)) {
    throw new InputError('Plan and Ask belong to Copilot Chat, which is not enabled.');
  }
  const names = tools.map(({ name }) => name);
  const { Global, Workspace } = vscode.ConfigurationTarget;
  for (const id of MODE_TOOL_SETTINGS) {
    const configuration = vscode.workspace.getConfiguration();
    // A workspace's list replaces the person's, so the one in force is the one to extend.
    const target = configuration.inspect(id)?.workspaceValue === undefined ? Global : Workspace;
    await configuration.update(id, withOwnTools(configuration.get(id), names), target);
  }
  notify('info', 'Plan and Ask now get these read-only tools.');
}
