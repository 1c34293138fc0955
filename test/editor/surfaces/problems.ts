import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Editor } from '../../support/editor';
import { writeFiles } from '../../support/installation';
import { until } from '../../support/until';
import { renderedPage } from '../../support/workbench';

export function problemsSuite(editor: Editor) {
  describe('the Problems panel', () => {
    const onDisk = (name: string) => path.join(editor.folders.workspace, name);
    async function open(name: string, text?: string) {
      if (text) writeFiles(editor.folders.workspace, { [name]: text });
      await editor.run(
        async (vscode, file) => void (await vscode.window.showTextDocument(vscode.Uri.file(file))),
        onDisk(name),
      );
    }
    const diagnostics = () =>
      editor.run((vscode) =>
        vscode.languages
          .getDiagnostics(vscode.window.activeTextEditor.document.uri)
          .map(({ source, range, severity }) => ({
            isOurs: source === 'Agent Self-Knowledge',
            line: range.start.line + 1,
            severity,
          })),
      );
    const ours = async () => (await diagnostics()).filter(({ isOurs }) => isOurs);
    async function quickFix() {
      const { line } = await until(async () => (await ours())[0]);
      await editor.run(async (vscode, line) => {
        const { uri } = vscode.window.activeTextEditor.document;
        const range = new vscode.Range(line - 1, 0, line - 1, 0);
        const ask = () => vscode.commands.executeCommand<any[]>('vscode.executeCodeActionProvider', uri, range);
        // The editor may cancel its first request for code actions in a window.
        const actions = await ask().then(undefined, ask);
        const { command } = actions.find((action) => action.isPreferred);
        await vscode.commands.executeCommand(command.command, ...command.arguments);
      }, line);
    }

    it('follows unsaved typing', async () => {
      await editor.set('files.autoSave', 'off');
      await open('.github/skills/release/SKILL.md');
      await editor.run((vscode) =>
        vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(2, 17), ':')),
      );
      assert.deepEqual(await until(async () => (await ours())[0]), { isOurs: true, line: 3, severity: 0 });
      await editor.command('workbench.action.files.revert');
      await until(async () => (await ours()).length === 0);
      await editor.set('files.autoSave', undefined);
    });

    it('explains the open file', async () => {
      await open('.github/skills/review/SKILL.md');
      await editor.command('selfKnowledge.explainFile');
      await renderedPage(editor, '.github/skills/review/SKILL.md');
    });

    it('mends a file from the light bulb', async () => {
      await open('.github/skills/review/SKILL.md');
      await until(async () => (await ours()).length === 1);
      await editor.command('cursorMove', { to: 'down', value: 2 });
      await editor.command('editor.action.quickFix');
      const fix = editor.page.locator('.action-widget .monaco-list-row.action').first();
      await fix.waitFor();
      await editor.screenshot('quick fix');
      await editor.page.keyboard.press('Enter');
      await until(async () => (await ours()).length === 0);
      await until(() =>
        /description: ["']Review code: style/.test(readFileSync(onDisk('.github/skills/review/SKILL.md'), 'utf8')),
      );
    });

    it('moves a near miss to the path that loads', async () => {
      await open('.github/skills/flat.md', '---\nname: flat\ndescription: Lies flat.\n---\nBody.\n');
      await quickFix();
      assert.deepEqual(
        ['flat.md', 'flat/SKILL.md'].map((name) => existsSync(onDisk(`.github/skills/${name}`))),
        [false, true],
      );
    });

    it('removes a byte order mark for good', async () => {
      const [name, text] = ['.github/skills/bom/SKILL.md', '---\nname: bom\ndescription: Marked.\n---\nBody.\n'];
      await open(name, `\ufeff${text}`);
      await quickFix();
      assert.equal(readFileSync(onDisk(name), 'utf8'), text);
      await editor.run(async (vscode) => {
        await vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(5, 0), 'More.'));
        await vscode.window.activeTextEditor.document.save();
      });
      await until(() => readFileSync(onDisk(name), 'utf8') === `${text}More.`);
    });

    it('leaves a finding to the editor once the editor reports it', async () => {
      const sources = async () => {
        const read = (vscode, file) =>
          vscode.languages.getDiagnostics(vscode.Uri.file(file)).map(({ source }) => source);
        return editor.run(read, onDisk('.mcp.json'));
      };
      writeFiles(editor.folders.workspace, {
        '.mcp.json': '{ "mcpServers": {\n"a": { "url": "http://127.0.0.1:1" },, } }',
      });
      await until(async () => (await sources()).includes('Agent Self-Knowledge'));
      await open('.mcp.json');
      await until(async () => (await sources()).length > 0 && !(await sources()).includes('Agent Self-Knowledge'));
    });
  });
}
