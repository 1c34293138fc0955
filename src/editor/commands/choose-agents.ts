import * as vscode from 'vscode';
import { AGENTS } from '../../agents';
import { installedAgents } from '../../agents/installed';
import type { Call } from '../../call/call';
import { commandId, VIEWS } from '../../contributions/ids';
import { SETTINGS_PREFIX } from '../../installation/settings';
import { agentIds, agentTitles } from '../../loading/by-agent';
import type { Services } from '../services';

const PROPOSED = 'proposedAgents';

/** Asks which agents the person uses, with those in play and those that are installed ticked. */
export async function chooseAgents({ startCall }: Services): Promise<void> {
  const { installation, roster } = await startCall();
  const installed = installedAgents(installation);
  const written = configuration().inspect('agents');
  const hasChosen = (written?.workspaceValue ?? written?.globalValue) !== undefined;
  const items = AGENTS.map((agent) => ({
    id: agent.id,
    label: agent.title,
    description: installed.includes(agent) ? 'installed' : undefined,
    picked: roster.inPlay.includes(agent) || (!hasChosen && installed.includes(agent)),
  }));
  const picked = await vscode.window.showQuickPick(items, { title: 'Which agents do you use?', canPickMany: true });
  if (picked?.length) await setAgents(picked.map(({ id }) => id));
}

/** Proposes each installed agent that is not in play, once. */
export async function proposeAgents({ installation, roster }: Call, globalState: vscode.Memento): Promise<void> {
  const installed = installedAgents(installation);
  const proposed = globalState.get<string[]>(PROPOSED, []);
  const fresh = installed.filter((agent) => !roster.inPlay.includes(agent) && !proposed.includes(agent.id));
  if (fresh.length === 0) return;
  await globalState.update(PROPOSED, [...proposed, ...agentIds(fresh)]);
  const question = `You also have ${agentTitles(fresh)}. Check your instructions, skills and servers there too?`;
  if (!(await vscode.window.showInformationMessage(question, 'Check there too'))) return;
  await setAgents(agentIds([...roster.inPlay, ...fresh]));
  await vscode.commands.executeCommand(`${VIEWS.sideBySide}.focus`);
  await vscode.commands.executeCommand(commandId('refresh'));
}

function configuration(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration(SETTINGS_PREFIX);
}

/** In the person's settings, unless the workspace's would overrule those. */
async function setAgents(ids: readonly string[]): Promise<void> {
  await configuration().update('agents', ids, configuration().inspect('agents')?.workspaceValue === undefined);
}
