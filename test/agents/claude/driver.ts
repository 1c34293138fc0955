import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { builtCli } from '../../support/cli';
import { projectRoot, scratch } from '../../support/installation';
import { ScriptedModel, type Step } from '../../support/model';
import { environmentOf, programs, runProgram } from '../../support/programs';
import type { Driver } from '../conformance/driver';
import { removeAll } from '../conformance/scene';
import { APPROVAL_CASES, STAND_INS } from './approvals';
import { messagesApi } from './messages';
import { HELD_BACK, LOADING_CASES, NEVER_IMPORTED, READ_FILES } from './samples';

const SERVER = 'self-knowledge';

const PLUGIN_SERVER = `mcp__plugin_${SERVER}_${SERVER}`;
const toolName = (tool: string) => `mcp__${SERVER}__${tool}`;

/** The package of this platform, which no install script has linked. */
function executable() {
  const folder = `${programs().agents.claude}-${process.platform}-${process.arch}`;
  return path.join(folder, process.platform === 'win32' ? 'claude.exe' : 'claude');
}

/** Past its usual budget, Claude Code lists skills by name alone. */
const ENV = { SLASH_COMMAND_TOOL_CHAR_BUDGET: '1000000' };

export function useDriver(): Driver {
  const model = new ScriptedModel(messagesApi);
  const workspace = path.join(scratch(), 'project');
  mkdirSync(workspace);
  const home = scratch();
  let turns = 0;
  before(() => model.start());
  after(() => model.stop());

  function run(args: readonly string[], more: Record<string, string> = {}) {
    const env = environmentOf(home);
    for (const name of Object.keys(env)) if (/^(CLAUDE|ANTHROPIC)/.test(name)) Reflect.deleteProperty(env, name);
    return runProgram(executable(), [...args], {
      cwd: workspace,
      env: {
        ...env,
        ...ENV,
        ANTHROPIC_BASE_URL: model.url.replace(/\/v1$/, ''),
        ANTHROPIC_API_KEY: 'sk-ant-made-up',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        ...more,
      },
    });
  }

  async function turnOf(steps: Step[], { args = [] as string[], env = {}, query = `Turn ${++turns}.` } = {}) {
    const turn = model.script(query, steps);
    const output = await run(['-p', query, ...args], env);
    return { ...turn, output };
  }

  function chat(query: string, { steps = [], args = [] }: { steps?: Step[]; args?: string[] } = {}) {
    const config = JSON.stringify({ mcpServers: { [SERVER]: { command: process.execPath, args: [builtCli, 'mcp'] } } });
    return turnOf(steps, { args: ['--mcp-config', config, '--allowedTools', `mcp__${SERVER}`, ...args], query });
  }

  return {
    folders: { workspace, home },
    installation: { env: ENV },
    reset: () => removeAll(home, ['.claude', '.claude.json', '.cache']),
    chat,
    toolName,
    plugin: {
      run,
      chat: (query, steps) => turnOf(steps, { args: ['--allowedTools', PLUGIN_SERVER], query }),
      toolName: (tool) => `${PLUGIN_SERVER}__${tool}`,
    },
    guide: {
      run,
      // Its help names no slash command or setting, which the executable does.
      moreText: async () => readFileSync(executable(), 'latin1'),
    },
    session: {
      chat: (query, steps) => chat(query, { steps, args: ['--permission-mode', 'acceptEdits', '--model', 'sonnet'] }),
      mode: 'acceptEdits',
      approval: 'acceptEdits',
      exposes: ['Mode', 'Model', 'Approval level', 'Context used', 'notes \\(MCP server\\)', 'server `crashes`'],
      samples: {
        '.mcp.json': JSON.stringify({
          mcpServers: {
            notes: { command: 'node', args: [path.join(projectRoot, 'test/fixtures/notes-server.mjs')] },
            crashes: { command: 'node', args: ['-e', 'process.exit(3)'] },
          },
        }),
      },
    },
    approvals: {
      cases: APPROVAL_CASES,
      async observe(commands) {
        // The commands that are allowed really run, so programs that do nothing stand in for those that they name.
        const bin = scratch(Object.fromEntries(STAND_INS.map((name) => [name, '#!/bin/sh\n'])));
        for (const name of STAND_INS) chmodSync(path.join(bin, name), 0o755);
        const steps = commands.map((command) => ({ name: 'Bash', input: { command } }));
        const env = { PATH: bin + path.delimiter + process.env.PATH };
        const { results, output } = await turnOf(steps, { args: ['--output-format', 'json'], env });
        const refused = JSON.parse(output.slice(output.indexOf('{"'))).permission_denials.map(
          ({ tool_input }: any) => tool_input.command,
        );
        return commands.map((command, at) =>
          refused.includes(command) ? (/has been denied/.test(results[at]) ? 'deny' : 'ask') : 'allow',
        );
      },
    },
    logs: {
      server: (script) => ({
        samples: { '.mcp.json': JSON.stringify({ mcpServers: { ledger: { command: 'node', args: [script] } } }) },
      }),
      hook: (command) => ({
        samples: {
          '.claude/settings.json': JSON.stringify({
            hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] },
          }),
        },
      }),
      async run(names) {
        // Claude Code writes its logs a second late, or as it exits.
        await turnOf([]);
        const steps = names.map((name) => ({ name: toolName('diagnose'), input: { name } }));
        return (await chat(`Turn ${++turns}.`, { steps })).results;
      },
    },
    loading: {
      cases: LOADING_CASES,
      async observe() {
        const reads = READ_FILES.map((file) => ({ name: 'Read', input: { file_path: path.join(workspace, file) } }));
        const { requests } = await turnOf([reads], { env: { ENABLE_TOOL_SEARCH: 'false' } });
        const { prompt, body } = requests.at(-1)!;
        assert.doesNotMatch(prompt, new RegExp(NEVER_IMPORTED));
        assert.doesNotMatch(requests[0].prompt, new RegExp(HELD_BACK));
        return prompt + JSON.stringify(body.tools);
      },
    },
  };
}
