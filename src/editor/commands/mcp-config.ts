import * as vscode from 'vscode';
import { displayPath } from '../../files/paths';
import { installLauncher } from '../../terminal/install-launcher';
import { notify } from '../notify';
import type { Services } from '../services';

export async function copyMcpConfig({ startCall }: Services): Promise<void> {
  const { installation, roster } = await startCall();
  const server = await installLauncher(installation);
  const config = { mcpServers: { 'self-knowledge': { type: 'stdio', ...server, tools: ['*'] } } };
  await vscode.env.clipboard.writeText(JSON.stringify(config, undefined, 2));
  const files = roster.inPlay.flatMap(({ title, commands }) =>
    commands ? `${displayPath(commands.serverFile(installation), installation.places)} for ${title}, or to ` : [],
  );
  notify('info', `Copied. Add it to ${files.join('')}another client’s MCP settings.`);
}
