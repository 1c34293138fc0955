import * as vscode from 'vscode';
import { InputError } from '../../problem';
import { MODE_TOOL_SETTINGS, whyNoEditorAgent, withOwnTools } from '../../profile/plan-and-ask';
import { tools } from '../../tools/table';
import { notify } from '../notify';
import type { Services } from '../services';

export async function allowInPlanAndAsk({ startCall }: Services): Promise<void> {
  const whyNot = whyNoEditorAgent((await startCall()).installation);
  if (whyNot) throw new InputError(`There is no Plan or Ask here: ${whyNot}.`);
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
