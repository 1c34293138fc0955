import assert from 'node:assert/strict';
import type { Editor } from '../../support/editor';
import { writeFiles } from '../../support/installation';
import { until } from '../../support/until';

export function apiSuite(editor: Editor) {
  describe('another extension', () => {
    it('gets the manifest, and the session of its own tool’s call', async () => {
      await editor.newChat();
      const { results } = await editor.chat('Ship the order', { steps: [{ name: 'ship_order' }] });
      const { version, hash, own, session } = JSON.parse(results[0]);
      assert.equal(version, 1);
      assert.match(hash, /^[0-9a-f]+$/);
      assert.deepEqual(
        [own.source.id, own.capabilities],
        ['fixtures.orders', [{ id: 'message.send', known: 'declared' }]],
      );
      assert.deepEqual(session.harness, { value: 'local', asOf: 'now' });
    });

    it('has its declared docs, topics, help and needs read', async () => {
      assert.match(await editor.tool('read_docs', { id: 'returns' }), /within thirty days/);
      assert.match(await editor.tool('about_me'), /Order Desk.*“Orders ship on weekdays only\.”/);
      assert.match(await editor.tool('describe_capability', { name: 'ship_order' }), /PATH/);
    });

    it('gets completion for the declaration in its package.json', async () => {
      writeFiles(editor.folders.workspace, { 'package.json': '{ "contributes": { "selfKnowledge": {\n\n} } }' });
      const completions = () =>
        editor.run(async (vscode) => {
          const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, 'package.json');
          await vscode.window.showTextDocument(uri);
          const list: any = await vscode.commands.executeCommand(
            'vscode.executeCompletionItemProvider',
            uri,
            new vscode.Position(1, 0),
          );
          return list.items.map(({ label }) => label.label ?? label);
        });
      await until(async () => (await completions()).includes('topics'));
    });
  });
}
