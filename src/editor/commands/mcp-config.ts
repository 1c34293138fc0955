import * as vscode from 'vscode';
import { installLauncher } from '../../terminal/install-launcher';
import { notify } from '../notify';
import type { Services } from '../services';

export async function copyMcpConfig({ startCall }: Services): Promise<void> {
  const server = await installLauncher((await startCall()).installation);
  const config = { mcpServers: { 'self-knowledge': { type: 'stdio', ...server, tools: ['*'] } } };
  await vscode.env.clipboard.writeText(JSON.stringify(config, undefined, 2));
  notify('info', 'Copied. Add it to ~/.copilot/mcp-config.json for Copilot CLI, or to another client’s MCP settings.');
}
