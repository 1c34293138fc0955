import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Editor } from '../../support/editor';
import { writeFiles } from '../../support/installation';
import { until } from '../../support/until';
import { renderedPage, sidebarRow } from '../../support/workbench';

const FILES = {
  '.github/prompts/notes.prompt.md':
    '---\r\nagent: agent\r\n---\r\nFollow [it](../../README.md), then [stay](stay.prompt.md).\r\n',
  '.github/prompts/marked.prompt.md': '\ufeff---\ndescription: Marked.\n---\nGo.\n',
  '.github/prompts/stay.prompt.md': 'Stay.\n',
  '.github/prompts/picky.prompt.md': '---\nmodel: big\n---\nThink.\n',
  'docs/prompts.md': 'Try [notes](../.github/prompts/notes.prompt.md).\n',
};

export function migrationSuite(editor: Editor) {
  describe('Move to Copilot', () => {
    const onDisk = (name: string) => path.join(editor.folders.workspace, name);
    const read = (name: string) => existsSync(onDisk(name)) && readFileSync(onDisk(name), 'utf8');
    const group = () => sidebarRow(editor, /^Works in Local, lost in Copilot/);
    before(async () => {
      writeFiles(editor.folders.workspace, FILES);
      await editor.command('selfKnowledge.problemsView.focus');
    });
    after(async () => {
      for (const name of Object.keys(FILES)) rmSync(onDisk(name), { force: true });
      await editor.command('workbench.action.closeSidebar');
    });

    it('opens a row with a link to the file, and its fix', async () => {
      await sidebarRow(editor, /^marked, prompt in/).click();
      const page = await renderedPage(editor, 'Make it the skill /marked');
      await page.getByRole('link', { name: 'Review and apply' }).waitFor();
      await page.getByRole('link', { name: '.github/prompts/marked.prompt.md' }).waitFor();
    });

    it('applies the ticked fixes, lists what needs a hand, and undoes them', async () => {
      const { page } = editor;
      await group().hover();
      await group().getByRole('button', { name: 'Move to Copilot' }).click();
      await page.locator('.multiDiffEditor', { hasText: /name:\smarked/ }).waitFor();
      await page.locator('.quick-input-list .monaco-list-row', { hasText: 'stay.prompt.md' }).click();
      await editor.screenshot('migration');
      await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();

      await renderedPage(editor, 'A skill would lose its “model”');
      await editor.screenshot('migration left');
      const skills = ['notes', 'marked', 'stay'].map((name) => read(`.github/skills/${name}/SKILL.md`));
      assert.deepEqual(skills, [
        '---\r\nname: notes\r\ndescription: "Follow it, then stay."\r\n---\r\nFollow [it](../../../README.md), then [stay](../../prompts/stay.prompt.md).\r\n',
        '---\nname: marked\ndescription: Marked.\n---\nGo.\n',
        false,
      ]);
      assert.equal(read('docs/prompts.md'), 'Try [notes](../.github/skills/notes/SKILL.md).\n');
      assert.equal(await page.locator('.tab', { hasText: /Move to Copilot \(/ }).count(), 0);

      await editor.command('notifications.showList');
      await page.locator('.notifications-center').getByRole('button', { name: 'Undo' }).click();
      await until(() => Object.entries(FILES).every(([name, text]) => read(name) === text));
      await until(() => !existsSync(onDisk('.github/skills/notes')));
      await editor.command('notifications.hideList');
    });
  });
}
