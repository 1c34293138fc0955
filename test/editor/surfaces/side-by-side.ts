import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Editor } from '../../support/editor';
import { writeFiles } from '../../support/installation';
import { until } from '../../support/until';
import { setExpanded, sidebarRow } from '../../support/workbench';

export function sideBySideSuite(editor: Editor) {
  describe('agents side by side', () => {
    const onDisk = (name: string) => path.join(editor.folders.workspace, name);
    const read = (name: string) => existsSync(onDisk(name)) && readFileSync(onDisk(name), 'utf8');
    before(async () => {
      writeFiles(editor.folders.home, { '.claude/settings.json': {}, '.gemini/settings.json': {} });
      writeFiles(editor.folders.home, {
        '.gemini/trustedFolders.json': { [editor.folders.workspace]: 'TRUST_FOLDER' },
      });
      writeFiles(editor.folders.workspace, { 'AGENTS.md': 'Use pnpm.\n', 'CLAUDE.md': 'Be brief.\n' });
      await editor.command('selfKnowledge.sideBySideView.focus');
    });
    after(async () => {
      for (const name of ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md']) rmSync(onDisk(name), { force: true });
      for (const name of ['.claude', '.gemini']) rmSync(path.join(editor.folders.home, name), { recursive: true });
      await editor.set('selfKnowledge.agents', undefined);
      await editor.command('notifications.clearAll');
      await editor.command('workbench.action.closeSidebar');
    });

    it('proposes the agents that are installed, and checks for them once the person agrees', async () => {
      await editor.command('notifications.showList');
      const proposal = editor.page.locator('.notifications-center', {
        hasText: /You also have Claude Code.*Gemini CLI/,
      });
      await proposal.getByRole('button', { name: 'Check there too' }).click();
      await sidebarRow(editor, /^AGENTS\.md, not in Claude Code and Gemini CLI/).waitFor();
      await editor.command('notifications.hideList');
    });

    it('makes the smallest change from a row', async () => {
      await setExpanded(editor, 'AGENTS.md, not in Claude Code and Gemini CLI');
      const change = sidebarRow(editor, /^Add the line @AGENTS\.md to CLAUDE\.md/);
      await change.hover();
      await editor.screenshot('side by side');
      await change.getByRole('button', { name: 'Make this change' }).click();
      await until(() => read('CLAUDE.md') === 'Be brief.\n\n@AGENTS.md\n');
    });

    it('makes it from the light bulb, in a new file', async () => {
      const titles = await editor.run(async (vscode, file) => {
        const { uri } = await vscode.workspace.openTextDocument(file);
        const actions: any[] = await vscode.commands.executeCommand(
          'vscode.executeCodeActionProvider',
          uri,
          new vscode.Range(0, 0, 0, 0),
        );
        const ours = actions.filter(({ title }) => title.startsWith('For '));
        await vscode.commands.executeCommand(ours[0].command.command, ...ours[0].command.arguments);
        return ours.map(({ title }) => title);
      }, onDisk('AGENTS.md'));
      assert.deepEqual(
        [titles, read('GEMINI.md')],
        [['For Gemini CLI: Add the line @AGENTS.md to GEMINI.md'], '@AGENTS.md\n'],
      );
    });
  });
}
