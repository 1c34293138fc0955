import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { projectRoot, scratch, writeFiles, type Files } from './installation';
import { ScriptedModel, type Step } from './model';
import { environmentOf, programs, runProgram } from './programs';

const SERVER = 'self-knowledge';

/** The real Copilot CLI for the enclosing suite, in a scratch home, on a scripted model. */
export function useCopilotCli(options: { files?: Files; home?: Files } = {}) {
  const model = new ScriptedModel();
  const workspace = path.join(scratch(), 'project');
  mkdirSync(workspace);
  writeFiles(workspace, options.files ?? {});
  const home = scratch(options.home);
  before(() => model.start());
  after(() => model.stop());

  const run = (args: string[], env: Record<string, string> = {}) =>
    runProgram(process.execPath, [path.join(programs().agents.copilot, 'npm-loader.js'), ...args], {
      cwd: workspace,
      env: environmentOf(home, {
        COPILOT_OFFLINE: 'true',
        COPILOT_PROVIDER_BASE_URL: model.url,
        COPILOT_MODEL: 'loopback',
        ...env,
      }),
    });

  /** Runs one turn, with this product's MCP server configured. */
  async function chat(query: string, more: { steps?: Step[]; args?: string[]; env?: Record<string, string> } = {}) {
    const server = { command: process.execPath, args: [path.join(projectRoot, 'dist/cli.js'), 'mcp'], tools: ['*'] };
    const config = JSON.stringify({ mcpServers: { [SERVER]: server } });
    const turn = model.script(query, more.steps);
    const args = ['-p', query, '--additional-mcp-config', config, '--allow-tool', SERVER, ...(more.args ?? [])];
    const output = await run(args, more.env);
    return { ...turn, output };
  }

  return { model, workspace, home, run, chat, toolName: (tool: string) => `${SERVER}-${tool}` };
}
