import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Editor } from '../../support/editor';
import { projectRoot, writeFiles } from '../../support/installation';
import { until } from '../../support/until';
import { activeSpot, renderedPage, runFromPalette } from '../../support/workbench';

export function commandsSuite(editor: Editor) {
  describe('commands', () => {
    let modelRequests: number;
    before(() => (modelRequests = editor.model.requests.length));
    after(() => assert.equal(editor.model.requests.length, modelRequests, 'No command calls a model.'));

    async function pick(command: string, typed: string, option: RegExp) {
      await runFromPalette(editor, command);
      await editor.page.locator('.quick-input-title', { hasText: command }).waitFor();
      await editor.page.keyboard.type(typed);
      await editor.page.locator('.quick-input-progress:not(.active)').waitFor({ state: 'attached' });
      const row = editor.page.locator('.quick-input-list').getByRole('option', { name: option }).first();
      await row.waitFor();
      await editor.screenshot(command);
      await row.click();
    }

    it('renders the description, anew each time and with others’ Markdown as text', async () => {
      await runFromPalette(editor, 'Describe agent');
      const page = await renderedPage(editor, 'You are Keeper 2.0');
      await editor.screenshot('describe');
      assert.equal(await page.locator('h1').innerText(), 'You, right now');
      assert.match(await page.innerText(), /Odd \[run\]\(command:/);
      assert.equal(await page.locator('a[href^="command:"], img, b').count(), 0);

      await editor.command('workbench.action.closeAllEditors');
      await editor.set('odd.enabled', false);
      await runFromPalette(editor, 'Describe agent');
      await renderedPage(editor, 'odd.enabled');
      await editor.set('odd.enabled', undefined);
    });

    it('searches the docs as the person types', async () => {
      await pick('Search docs', 'rotate lantern', /Rotating the lantern key/);
      await until(async () => (await activeSpot(editor)) === 'docs/operations.md:5');
    });

    it('finds a capability as the person types', async () => {
      await pick('Find a capability', 'weather tomorrow', /get_forecast/);
      await renderedPage(editor, 'weather forecast for a city');
    });

    it('shows the prompt section and the prompt’s cost', async () => {
      await runFromPalette(editor, 'Show prompt section');
      await renderedPage(editor, 'You are a coding agent in VS Code.');
      await runFromPalette(editor, 'Show prompt cost');
      await renderedPage(editor, '1 tool from Weather Station');
      await editor.screenshot('cost');
    });

    it('exports a manifest that the command line reads', async () => {
      await editor.command('selfKnowledge.exportManifest');
      const exported = await editor.run((vscode) => vscode.window.activeTextEditor.document.getText());
      await editor.command('workbench.action.revertAndCloseActiveEditor');
      writeFiles(editor.folders.root, { 'manifest.json': exported });
      const args = [
        path.join(projectRoot, 'dist/cli.js'),
        'can',
        'weather forecast',
        '--tools',
        'manifest.json',
        '--json',
      ];
      const { candidates } = JSON.parse(
        execFileSync(process.execPath, args, { cwd: editor.folders.root, encoding: 'utf8' }),
      );
      assert.equal(candidates[0].name, 'get_forecast');
    });

    it('copies an MCP configuration that starts the server, from outside the extension’s folder', async () => {
      await editor.command('selfKnowledge.copyMcpConfig');
      const copied = await editor.run((vscode) => vscode.env.clipboard.readText());
      const { command, args, env } = JSON.parse(copied).mcpServers['self-knowledge'];
      assert.ok(!args[0].startsWith(editor.folders.extensions));
      const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })}\n`;
      const reply = execFileSync(command, args, { input, env: { ...process.env, ...env }, encoding: 'utf8' });
      assert.equal(JSON.parse(reply).result.tools[0].name, 'about_me');
      await editor.command('notifications.clearAll');
    });

    it('creates a guide that about_me reads, and never overwrites it', async () => {
      assert.match(await editor.tool('about_me', { part: 'guide' }), /You have no guide/);
      await editor.command('selfKnowledge.createGuide');
      assert.match(await editor.tool('about_me', { part: 'guide' }), /What the agent is for/);
      writeFiles(editor.folders.workspace, { '.github/agent-guide.md': 'Mind the tides.' });
      await editor.command('selfKnowledge.createGuide');
      assert.equal(
        readFileSync(path.join(editor.folders.workspace, '.github/agent-guide.md'), 'utf8'),
        'Mind the tides.',
      );
      assert.match(await editor.tool('about_me', { part: 'guide' }), /Mind the tides/);
    });

    it('says why a command cannot run', async () => {
      await editor.command('selfKnowledge.explainFile');
      await editor.page.locator('.notification-list-item', { hasText: 'Open a saved file first.' }).waitFor();
      await editor.command('notifications.clearAll');
    });
  });
}
