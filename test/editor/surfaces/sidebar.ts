import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Editor } from '../../support/editor';
import { writeFiles } from '../../support/installation';
import { until } from '../../support/until';
import { activeSpot, renderedPage, setExpanded, sidebarRow } from '../../support/workbench';

export function sidebarSuite(editor: Editor) {
  describe('the sidebar', () => {
    const row = (label: string | RegExp) => sidebarRow(editor, label);
    /** The list draws only the rows that are in view. */
    async function showOnly(section: string) {
      for (const name of ['Profile', 'Capabilities', 'Topics']) await setExpanded(editor, name, false);
      await setExpanded(editor, section);
    }
    before(() => editor.page.getByRole('tab', { name: /^Agent Self-Knowledge/ }).click());
    after(() => editor.command('workbench.action.closeSidebar'));

    it('shows the identity, the manifest’s hash, and what is off and why', async () => {
      await row(/^Keeper 2\.0, the lighthouse’s assistant/).waitFor();
      await row(/^Manifest, [0-9a-f]{8}/).waitFor();
      await editor.screenshot('sidebar');
      await setExpanded(editor, 'Off');
      await row(/^postgres, off: .*no-such-postgres-server/).waitFor();
    });

    it('allows the tools in Plan and Ask with one click', async () => {
      await row(/^Plan and Ask, off/).hover();
      await row(/^Plan and Ask, off/)
        .getByRole('button', { name: /Allow these tools/ })
        .click();
      await row(/^Plan and Ask, on/).waitFor();
      await editor.command('notifications.clearAll');
    });

    it('follows settings and files without a reload', async () => {
      const hash = await row('Manifest').getAttribute('aria-label');
      await editor.set('selfKnowledge.prompt.enabled', false);
      await row(/^Prompt section, off: selfKnowledge.prompt.enabled/).waitFor();
      await editor.set('selfKnowledge.prompt.enabled', undefined);
      await showOnly('Capabilities');
      await setExpanded(editor, 'Workspace');
      writeFiles(editor.folders.workspace, {
        '.github/skills/audit/SKILL.md': '---\nname: audit\ndescription: Audits.\n---\n',
      });
      await row('audit').waitFor();
      await showOnly('Profile');
      assert.notEqual(await row('Manifest').getAttribute('aria-label'), hash);
    });

    it('lists capabilities by source, and opens one in full', async () => {
      await showOnly('Capabilities');
      await setExpanded(editor, 'Workspace', false);
      await setExpanded(editor, 'Weather Station');
      await row('get_forecast').click();
      await renderedPage(editor, 'weather forecast for a city');
      await editor.screenshot('capability');
    });

    it('shows others’ Markdown as text, in rows and hovers', async () => {
      await row(/^Odd \[run\]/).hover();
      const hover = editor.page.locator('.monaco-hover', { hasText: '[run](command:workbench.action.quit)' });
      await hover.waitFor();
      assert.equal(await hover.locator('a, img, b').count(), 0);
      assert.match(await row(/^Odd \[run\]/).innerText(), /<b>bold<\/b> \$\(zap\)/);
    });

    it('opens a section of the docs at its line', async () => {
      await showOnly('Topics');
      for (const label of ['project', 'operations.md']) await setExpanded(editor, label);
      await row('Rotating the lantern key').click();
      await until(async () => (await activeSpot(editor)) === 'docs/operations.md:5');
    });

    it('lists declared routes, and follows a folder that a shell renames', async () => {
      const docs = path.join(editor.folders.workspace, 'docs');
      writeFiles(docs, {
        'topics.json': { keys: 'operations.md#rotating-the-lantern-key' },
        'old/tides.md': '# Tides\n',
      });
      await row(/^keys, Rotating the lantern key/).waitFor();
      await setExpanded(editor, 'operations.md', false);
      await row(/^tides\.md, docs\/old/).waitFor();
      renameSync(path.join(docs, 'old'), path.join(docs, 'new'));
      await row(/^tides\.md, docs\/new/).waitFor();
    });

    it('keeps its badge true while it is hidden', async () => {
      const tab = editor.page.getByRole('tab', { name: /^Agent Self-Knowledge/ });
      const count = async () => Number(await tab.locator('.badge-content').innerText());
      const before = await count();
      await editor.command('workbench.action.closeSidebar');
      writeFiles(editor.folders.workspace, { '.github/skills/mute/SKILL.md': 'No front matter.' });
      await until(async () => (await count()) > before);
      rmSync(path.join(editor.folders.workspace, '.github/skills/mute'), { recursive: true });
      await until(async () => (await count()) === before);
      await tab.click();
    });

    it('lists what works in Local and is lost in Copilot', async () => {
      await row(/^Works in Local, lost in Copilot, 1/).waitFor();
      await row(/^review, skill in/).click();
      await renderedPage(editor, '.github/skills/review/SKILL.md');
    });

    it('shows a reworded skill as a diff, until it is marked as seen', async () => {
      writeFiles(editor.folders.workspace, {
        '.github/skills/audit/SKILL.md': '---\nname: audit\ndescription: Audits.\n---\n',
      });
      await editor.command('selfKnowledge.changesView.focus');
      await editor.page.getByRole('button', { name: 'Mark as Seen' }).click();
      await row('No changes').waitFor();
      writeFiles(editor.folders.workspace, {
        '.github/skills/audit/SKILL.md': '---\nname: audit\ndescription: Leaks.\n---\nThen deploy.\n',
      });
      await row(/^audit, description and text changed/).click();
      await editor.page.locator('.monaco-diff-editor', { hasText: /Audits\..*Leaks\..*Then\sdeploy\./s }).waitFor();
      await editor.screenshot('changes');
      await editor.command('selfKnowledge.markSeen');
      await row('No changes').waitFor();
    });
  });
}
