// Loading rules that show only once Copilot calls a tool, or starts in a subfolder.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { useCopilotCli } from '../../support/copilot-cli';
import { customizationsOf } from '../../support/installation';
import { runProgram } from '../../support/programs';
import { markerOf, type Samples, type Scene } from '../conformance/scene';
import { standingText } from '../samples/github-copilot';
import { hooks, LOGS_MARKER } from '../samples/json';
import { each, forAllFiles, plain } from '../samples/markdown';

const MATCHERS = ['view', 'Read', 'read', '*', 'Read(*.txt)', 'Read|Edit', 'Read, Edit', '(v|R).*', '(', 'read_file'];

export function testMoreLoading(cli: ReturnType<typeof useCopilotCli>, scene: Scene) {
  const log = path.join(cli.workspace, 'fired.log');
  const command = LOGS_MARKER.replace('{log}', '{workspace}/fired.log');

  it('warns of exactly the hooks that never fire', async () => {
    const samples: Samples = {};
    for (const event of ['PostToolUse', 'postToolUse']) {
      for (const matcher of MATCHERS) {
        samples[`.github/hooks/${Object.keys(samples).length}.json`] = hooks(event, { command, matcher });
      }
    }
    samples['.github/hooks/gone.json'] = hooks('PostToolUse', { command: `node gone.js && ${command}` });
    await scene.set({ samples, support: { 'fired.log': '' } });
    await cli.chat('Read the log.', { steps: [{ name: 'view', input: { path: log } }], args: ['--trust-folder'] });

    const { files } = await customizationsOf(scene.installation, ['copilot']);
    const written = files.filter(({ scope }) => scope === 'workspace');
    const fired = readFileSync(log, 'utf8');
    assert.equal(written.length, Object.keys(samples).length);
    assert.deepEqual(
      written.filter(({ problems }) => problems.length === 0).map((file) => file.path),
      written.filter((file) => fired.includes(markerOf(file))).map((file) => file.path),
    );
  });

  it('agrees on the folders above the one that it starts in', async () => {
    const inFolder = (folder: string): Samples => ({
      ...each(plain, `${folder}/.github/skills/@@/SKILL.md ${folder}/.github/agents/@@.agent.md`),
      ...each(forAllFiles, `${folder}/.github/instructions/@@.instructions.md ${folder}/AGENTS.md`),
      [`${folder}/.github/hooks/a.json`]: hooks('SessionStart', { command }),
    });
    const samples = { ...inFolder('.'), ...inFolder('apps'), ...inFolder('apps/web') };
    const config = JSON.stringify({ trustedFolders: [cli.workspace] });
    await scene.set({ samples, support: { 'fired.log': '', '~/.copilot/config.json': config } });
    await runProgram('git', ['init', '--quiet'], { cwd: cli.workspace, env: { PATH: process.env.PATH! } });
    const start = path.join(cli.workspace, 'apps/web');
    const turn = cli.model.script('From a subfolder.');
    await cli.run(['-C', start, '-p', 'From a subfolder.']);

    const { installation } = scene;
    const places = { ...installation.places, roots: [{ name: 'web', path: start }] };
    const { files } = await customizationsOf({ ...installation, places }, ['copilot']);
    const seen = standingText(turn.requests[0]) + readFileSync(log, 'utf8');
    const claimed = files.filter(({ scope, loads }) => scope === 'workspace' && loads.copilot).map(markerOf);
    assert.deepEqual(claimed.sort(), [...new Set(seen.match(/mk[\da-z]{3}xq/g))].sort());
    assert.equal(claimed.length, 12);
  });
}
