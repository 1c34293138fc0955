import * as vscode from 'vscode';
import { COMMANDS } from '../../contributions/ids';
import { agentTitles } from '../../loading/by-agent';
import { writePlugin } from '../../terminal/write-plugin';
import { notify } from '../notify';
import type { Services } from '../services';

/** Types the commands that install the plugin into a new terminal, and leaves running them to the person. */
export async function addToAgents({ startCall }: Services): Promise<void> {
  const { agents } = await writePlugin((await startCall()).installation);
  const installed = agents.filter(({ isInstalled }) => isInstalled);
  if (installed.length === 0) {
    const other = `For another client, run “${COMMANDS.copyMcpConfig.title}”.`;
    notify('info', `None of ${agentTitles(agents, 'or')} is on the PATH. ${other}`);
    return;
  }
  const separator = /\bcmd\.exe$/i.test(vscode.env.shell) ? ' & ' : '; ';
  const terminal = vscode.window.createTerminal(COMMANDS.addToAgents.title);
  terminal.show();
  terminal.sendText(installed.flatMap(({ commands }) => commands).join(separator), false);
  notify('info', `Press Enter in the terminal to add these tools to ${agentTitles(installed)}.`);
}
