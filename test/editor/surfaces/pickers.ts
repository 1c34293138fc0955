import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Editor } from '../../support/editor';
import { writeFiles } from '../../support/installation';
import { until } from '../../support/until';
import { allSuggestions, renderedPage } from '../../support/workbench';

const FILES = {
  '.github/skills/ship/SKILL.md': '---\nname: Ship Release\ndescription: Ships.\n---\n',
  '.github/skills/quiet/SKILL.md': '---\nname: quiet\ndescription: Hushes.\nuser-invocable: false\n---\n',
  '.github/prompts/tidy.prompt.md': '---\nname: Tidy up\n---\nTidy.\n',
  '.github/agents/pilot.agent.md': '---\nname: Pilot\ndescription: Steers.\ntools: [search]\n---\nSteer.\n',
};

export function pickersSuite(editor: Editor) {
  describe('“Describe agent” beside the editor’s own pickers', () => {
    let sentTools: string[];
    before(async () => {
      writeFiles(editor.folders.workspace, FILES);
      sentTools = (await editor.chat('Good evening')).requests[0].tools;
      await editor.newChat();
    });
    after(async () => {
      for (const file of Object.keys(FILES)) {
        const own = file.endsWith('SKILL.md') ? path.dirname(file) : file;
        rmSync(path.join(editor.folders.workspace, own), { recursive: true });
      }
      await editor.set('chat.useAgentSkills', undefined);
    });

    async function described() {
      await editor.command('workbench.action.closeAllEditors');
      await editor.command('selfKnowledge.describe');
      return (await renderedPage(editor, 'Slash commands')).innerText();
    }
    const listAfter = (text: string, start: RegExp) =>
      text
        .split(start)[1]
        .split(/\n| \(|\. /)[0]
        .split(', ');
    const missingFrom = (all: string[], wanted: string[]) => wanted.filter((name) => !all.includes(name));

    it('lists only slash commands that chat offers, and each of the workspace’s', async () => {
      const offered = await until(async () => {
        const labels = await allSuggestions(editor, '/');
        return missingFrom(labels, ['/ship', '/Tidy-up']).length === 0 && labels;
      });
      const text = await described();
      assert.doesNotMatch(text, /@agent/);
      const listed = listAfter(text, /lists all\): /).flatMap((item) => item.match(/\/\S+/g) ?? []);
      await editor.screenshot('pickers');
      assert.deepEqual(missingFrom(offered, listed), []);
      assert.deepEqual(missingFrom(listed, ['/ship', '/Tidy-up', '/release', '/review', '/fix', '/cost']), []);
    });

    it('lists only built-in tools that chat offers', async () => {
      // The model gets a few tools that the list leaves out.
      const offered = [...(await allSuggestions(editor, '#')), ...sentTools.map((name) => `#${name}`)];
      const listed = listAfter(await described(), /Built in: /).map((name) => `#${name}`);
      assert.ok(listed.includes('#readFile'));
      assert.deepEqual(missingFrom(offered, listed), []);
    });

    it('lists the modes of the mode picker', async () => {
      const listed = listAfter(await described(), /You can switch to: /);
      await editor.command('workbench.action.chat.open');
      await editor.command('workbench.action.chat.openModePicker');
      const rows = editor.page.locator('.action-widget .monaco-list-row.action .title');
      await rows.getByText('Pilot').waitFor();
      const offered = (await rows.allInnerTexts()).filter((label) => !label.startsWith('Configure'));
      await editor.page.keyboard.press('Escape');
      assert.deepEqual(listed.toSorted(), offered.toSorted());
    });

    it('names no provider as an MCP server', async () => {
      const servers = await editor.run(async (vscode) => {
        const { exports } = vscode.extensions.all.find(({ id }) => id.endsWith('.agent-self-knowledge'));
        return (await exports.manifest()).entries.filter(({ kind }) => kind === 'server').map(({ name }) => name);
      });
      await editor.run((vscode) => void vscode.commands.executeCommand('workbench.mcp.listServer'));
      const rows = editor.page.locator('.quick-input-list .monaco-list-row .label-name');
      await rows.getByText('postgres').waitFor();
      const offered = (await rows.allInnerTexts()).map((label) => label.trim());
      await editor.page.keyboard.press('Escape');
      assert.deepEqual(
        servers,
        offered.filter((label) => !label.startsWith('Add Server')),
      );
    });

    it('offers a custom agent a fix after which it has our tools', async () => {
      const file = '.github/agents/pilot.agent.md';
      const hasOurTools = async () => {
        await editor.newChat();
        return (await editor.chat('Where to', { mode: 'Pilot' })).requests[0].tools.includes('about_me');
      };
      assert.equal(await hasOurTools(), false);
      await until(() =>
        editor.run(async (vscode, file) => {
          const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, file);
          await vscode.window.showTextDocument(uri);
          const actions = await vscode.commands.executeCommand<any[]>(
            'vscode.executeCodeActionProvider',
            uri,
            new vscode.Range(3, 0, 3, 1),
          );
          const { command } = actions.find(({ title }) => title === 'Add the self-knowledge tools') ?? {};
          if (command) await vscode.commands.executeCommand(command.command, ...command.arguments);
          return command !== undefined;
        }, file),
      );
      await until(hasOurTools);
      await editor.chat('Back to Agent mode');
    });

    it('moves the skills to Off when the editor switches them off', async () => {
      await editor.set('chat.useAgentSkills', false);
      const [on, off] = (await described()).split(/^Off$/m);
      assert.doesNotMatch(on, /\/release/);
      assert.match(off, /skill release: .*chat\.useAgentSkills/);
    });
  });
}
