import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseJsonc } from '../../../src/files/jsonc';
import { projectRoot, scratch, writeFiles } from '../../support/installation';
import { ScriptedModel, type Step } from '../../support/model';
import { environmentOf, programs, runProgram } from '../../support/programs';
import { generateContent } from './generate-content';

export const MODEL = 'gemini-3.8-flash';

/** The person's `settings.json`, with what keeps Gemini CLI on the scripted model. */
export const ownSettings = (more: object = {}) =>
  JSON.stringify(
    { security: { auth: { selectedType: 'gemini-api-key' } }, privacy: { usageStatisticsEnabled: false }, ...more },
    null,
    2,
  );

/** The real Gemini CLI for the enclosing suite, in a scratch home that trusts the workspace, on a scripted model. */
export function useGemini() {
  const model = new ScriptedModel(generateContent);
  const workspace = path.join(scratch(), 'project');
  const home = scratch();
  mkdirSync(workspace);
  const trust = () =>
    writeFiles(home, {
      '.gemini/settings.json': ownSettings(),
      '.gemini/trustedFolders.json': JSON.stringify({ [workspace]: 'TRUST_FOLDER' }),
    });
  trust();
  before(() => model.start());
  after(() => model.stop());

  const script = () => path.join(programs().agents.gemini, 'bundle/gemini.js');
  const options = () => ({
    cwd: workspace,
    env: environmentOf(home, {
      GEMINI_API_KEY: 'made-up',
      GOOGLE_GEMINI_BASE_URL: model.url,
      GEMINI_CLI_HOME: home,
      GEMINI_CLI_NO_RELAUNCH: 'true',
    }),
  });
  const run = (args: readonly string[]) => runProgram(process.execPath, [script(), ...args], options());

  /** Runs one turn with only the servers that the files define. */
  async function turn(query: string, { steps, args = [] }: { steps?: Step[]; args?: string[] } = {}) {
    const scripted = model.script(query, steps);
    const output = await run(['-p', query, '-m', MODEL, ...args]);
    return { ...scripted, output };
  }

  /** Runs one turn with this product's MCP server configured. */
  async function chat(query: string, more: { steps?: Step[]; args?: string[] } = {}) {
    const saved = readFileSync(path.join(home, '.gemini/settings.json'), 'utf8');
    const settings: any = parseJsonc(saved).value;
    const server = { command: process.execPath, args: [path.join(projectRoot, 'dist/cli.js'), 'mcp'], trust: true };
    const mcpServers = { ...settings.mcpServers, 'self-knowledge': server };
    writeFiles(home, { '.gemini/settings.json': JSON.stringify({ ...settings, mcpServers }) });
    try {
      return await turn(query, more);
    } finally {
      writeFiles(home, { '.gemini/settings.json': saved });
    }
  }

  return { model, workspace, home, script, options, trust, run, turn, chat };
}
