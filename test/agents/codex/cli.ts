import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { projectRoot, scratch, writeFiles } from '../../support/installation';
import { ScriptedModel, type Step } from '../../support/model';
import { environmentOf, programs, runProgram } from '../../support/programs';
import { responses } from './responses';

export const trusting = (folder: string) => `\n[projects.'${folder}']\ntrust_level = "trusted"\n`;

/** The real Codex for the enclosing suite, in a scratch home that trusts the workspace, on a scripted model. */
export function useCodex() {
  const model = new ScriptedModel(responses);
  const workspace = path.join(scratch(), 'project');
  const home = scratch();
  mkdirSync(workspace);
  const trust = () => writeFiles(home, { '.codex/config.toml': trusting(workspace) });
  trust();
  before(() => model.start());
  after(() => model.stop());

  const script = () => path.join(programs().agents.codex, 'bin/codex.js');
  const options = {
    cwd: workspace,
    env: environmentOf(home, { CODEX_HOME: path.join(home, '.codex'), MODEL_KEY: 'made-up' }),
  };
  const run = (args: readonly string[]) => runProgram(process.execPath, [script(), ...args], options);

  /** The flags that put it on the scripted model. */
  const onModel = () =>
    [
      'analytics.enabled = false',
      'model_provider = "loopback"',
      `model_providers.loopback = { name = "loopback", base_url = "${model.url}", env_key = "MODEL_KEY", wire_api = "responses" }`,
    ].flatMap((each) => ['-c', each]);

  /** Runs one turn with only the servers that the files define. */
  async function turn(query: string, { steps, args = [] }: { steps?: Step[]; args?: string[] } = {}) {
    const scripted = model.script(query, steps);
    const output = await run(['exec', '--skip-git-repo-check', ...onModel(), ...args, query]);
    return { ...scripted, output };
  }

  /** Runs one turn with this product's MCP server configured. */
  function chat(query: string, { steps, args = [] }: { steps?: Step[]; args?: string[] } = {}) {
    const server = `{ command = '${process.execPath}', args = ['${path.join(projectRoot, 'dist/cli.js')}', 'mcp'], required = true }`;
    return turn(query, { steps, args: ['-c', `mcp_servers.self-knowledge = ${server}`, ...args] });
  }

  return { model, workspace, home, script, options, trust, onModel, run, turn, chat };
}
