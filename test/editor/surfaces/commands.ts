import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { useDocsSite } from '../../support/docs-site';
import type { Editor } from '../../support/editor';
import { projectRoot, scratch, writeFiles } from '../../support/installation';
import { until } from '../../support/until';
import { activeSpot, renderedPage, runFromPalette } from '../../support/workbench';

export function commandsSuite(editor: Editor) {
  describe('commands', () => {
    const site = useDocsSite();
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
      const page = await renderedPage(editor, 'It is the lighthouse’s assistant');
      await editor.screenshot('describe');
      assert.equal(await page.locator('h1').innerText(), 'Keeper 2.0');
      assert.match(await page.innerText(), /Odd \[run\]\(command:/);
      assert.equal(await page.locator('a[href^="command:workbench"], img, b').count(), 0);

      await editor.command('workbench.action.closeAllEditors');
      await editor.set('odd.enabled', false);
      await runFromPalette(editor, 'Describe agent');
      await renderedPage(editor, 'odd.enabled');
      await editor.set('odd.enabled', undefined);
    });

    it('keeps a page when a Markdown file is opened, and follows its links and buttons', async () => {
      await editor.command('selfKnowledge.describe');
      await renderedPage(editor, 'It is the lighthouse’s assistant');
      await editor.run(async (vscode) => {
        const readme = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, 'README.md');
        await vscode.window.showTextDocument(readme, { viewColumn: vscode.ViewColumn.Beside });
      });
      const page = await renderedPage(editor, 'It is the lighthouse’s assistant');
      await page.getByRole('link', { name: 'Show prompt cost' }).click();
      await renderedPage(editor, 'Each request carries');
      await editor.page.getByRole('tab', { name: /^Agent(,|$)/ }).click();
      await (
        await renderedPage(editor, 'It is the lighthouse’s assistant')
      )
        .getByRole('link', { name: 'postgres' })
        .click();
      await renderedPage(editor, 'Install no-such-postgres-server');
      await editor.screenshot('capability off');
    });

    it('keeps our ranking in the docs picker', async () => {
      // By label, "Moorings" would come first: the editor puts a label that matches before one that does not.
      writeFiles(editor.folders.workspace, {
        'docs/ropes.md':
          '# Ropes\n\n<!-- keywords: moor -->\n\nMoor the boat. Moor it twice.\n\n## Moorings\n\nNone.\n',
      });
      await runFromPalette(editor, 'Search docs');
      await editor.page.locator('.quick-input-title', { hasText: 'Search docs' }).waitFor();
      await editor.page.keyboard.insertText('moor');
      const labels = editor.page.locator('.quick-input-list .monaco-list-row .quick-input-list-label .label-name');
      await until(async () => (await labels.allInnerTexts()).includes('Moorings'));
      const ranked = [...(await editor.tool('search_docs', { query: 'moor' })).matchAll(/(Ropes|Moorings)”/g)];
      assert.deepEqual(
        ranked.map(([, heading]) => heading),
        ['Ropes', 'Moorings'],
      );
      await editor.page.keyboard.press('Enter');
      await until(async () => (await activeSpot(editor)) === 'docs/ropes.md:1');
    });

    it('downloads the official docs once the person picks them, and finds them', async () => {
      site.routes = {
        '/llms.txt': '- [Buoys](/docs/agents/buoys.md)',
        '/docs/agents/buoys.md': '# Buoys\n\nPaint them.',
      };
      const done = editor.command('selfKnowledge.downloadDocs', `${site.origin}/llms.txt`);
      const choice = editor.page.locator('.quick-input-list').getByRole('option', { name: /^Local, http:\/\/127/ });
      await choice.waitFor();
      assert.deepEqual(site.requests, []);
      await choice.click();
      await done;
      assert.match(await editor.tool('search_docs', { query: 'paint buoys' }), /the official docs, fetched on/);
    });

    it('answers from the agent’s guide with a setting’s value and a command’s key', async () => {
      const answer = await editor.tool('search_docs', { query: 'undo your changes, or start a new chat' });
      assert.match(answer, /`chat\.checkpoints\.enabled` is `true` here/);
      assert.match(answer, /`workbench\.action\.chat\.newChat` has the key `\w+\+/);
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

    it('types the commands for an installed agent into a terminal, and runs none', async () => {
      const bin = scratch({ codex: '#!/bin/sh\n: > "$0.ran"\n', 'codex.cmd': '' });
      chmodSync(path.join(bin, 'codex'), 0o755);
      const setPath = (value: string) => editor.run((_vscode, value) => void (process.env.PATH = value), value);
      const usualPath = await editor.run(() => process.env.PATH ?? '');
      await setPath(bin + path.delimiter + usualPath);
      await editor.command('selfKnowledge.addToAgents');
      await setPath(usualPath);
      await editor.page.locator('.notification-list-item', { hasText: /Press Enter.*Codex/ }).waitFor();
      await until(async () => {
        await editor.command('workbench.action.terminal.selectAll');
        await editor.command('workbench.action.terminal.copySelection');
        const shown = await editor.run((vscode) => vscode.env.clipboard.readText());
        return /codexpluginmarketplaceadd.+plugin"?;codexpluginaddself-knowledge@/.test(shown.replace(/\s/g, ''));
      });
      assert.ok(!existsSync(path.join(bin, 'codex.ran')));
      await editor.run((vscode) => vscode.window.terminals.forEach((terminal) => terminal.dispose()));
      await editor.command('notifications.clearAll');
    });

    it('leaves a guide setting that it refuses as it is, and says why', async () => {
      const setGuide = (value?: string) =>
        editor.run((vscode, value) => vscode.workspace.getConfiguration().update('selfKnowledge.guide', value), value);
      await setGuide('../elsewhere.md');
      await editor.command('selfKnowledge.createGuide');
      await editor.page.locator('.notification-list-item', { hasText: 'Nothing was created.' }).waitFor();
      assert.match(readFileSync(path.join(editor.folders.workspace, '.vscode/settings.json'), 'utf8'), /elsewhere/);
      await editor.command('notifications.clearAll');
      await setGuide();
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
