import assert from 'node:assert/strict';
import { cpSync, renameSync } from 'node:fs';
import path from 'node:path';
import { WHEN_TO_CALL } from '../../../../src/profile/prompt';
import { runCli } from '../../../support/cli';
import { projectRoot, scratch } from '../../../support/installation';
import type { Aspect } from '../driver';
import { Scene } from '../scene';

/** Installed with the agent's own plugin commands, the product tells the model when to call it, and answers. */
export const aspect: Aspect = (driver, agent) => {
  if (!agent.plugin) return;

  describe('prompt', () => {
    after(() => driver.reset({}));

    it('installs the plugin, is pointed out to the model, and answers after an update of the extension', async () => {
      const { plugin } = driver;
      assert.ok(plugin, 'An agent with a plugin needs the part `plugin` in its driver.');
      const support = { 'docs/release.md': '# Releases\n\nShip on the third Tuesday.\n' };
      await new Scene(driver, [agent.id]).set({ samples: {}, support });

      const extensions = scratch();
      const [installed, updated] = ['1.0.0', '1.1.0'].map((version) => path.join(extensions, `acme.self-${version}`));
      for (const part of ['dist', 'docs', 'media', 'README.md']) {
        cpSync(path.join(projectRoot, part), path.join(installed, part), { recursive: true });
      }
      const written = runCli(['plugin', '--harness', agent.id, '--json'], { cli: path.join(installed, 'dist/cli.js') });
      const commands: string[] = JSON.parse(written.stdout).agents[0].commands;
      for (const line of commands)
        await plugin.run(
          line
            .match(/"[^"]*"|\S+/g)!
            .slice(1)
            .map((word) => word.replaceAll('"', '')),
        );
      renameSync(installed, updated);

      const call = (tool: string, input = {}) => ({ name: (plugin.toolName ?? driver.toolName)(tool), input });
      const steps = [call('about_me'), call('search_docs', { query: 'when do we ship releases' })];
      const { requests, results } = await plugin.chat('Who are you?', steps);
      const sent = JSON.stringify(requests[0].body).replaceAll('&apos;', "'");
      assert.ok(sent.includes(WHEN_TO_CALL), 'The first request does not say when to call the tools.');
      assert.match(sent, /self-knowledge-help/);
      if (agent.mcp?.alwaysLoadMeta) assert.ok(requests[0].tools.includes(steps[0].name));
      assert.ok(results[0].includes(`Harness: ${agent.title}`), results[0]);
      assert.doesNotMatch(results[0], /tools are not known/);
      assert.match(results[1], /third Tuesday/);
    });
  });
};
