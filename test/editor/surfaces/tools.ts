import assert from 'node:assert/strict';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { Editor } from '../../support/editor';
import { productId } from '../../support/installation';
import { until } from '../../support/until';

export function toolsSuite(editor: Editor) {
  describe('tools', () => {
    it('has loaded neither the runtime nor the docs before the first use', async () => {
      const loaded = await editor.run(async (vscode, id) => {
        await vscode.extensions.getExtension(id).activate();
        // Another extension's reading of a customization file is no use of this one.
        const [{ uri }] = vscode.workspace.workspaceFolders;
        await vscode.workspace.openTextDocument(vscode.Uri.joinPath(uri, '.github/skills/release/SKILL.md'));
        const files = Object.keys(require.cache).filter((file) => file.includes(id));
        return files.map((file) => require('node:path').basename(file));
      }, productId);
      assert.deepEqual(loaded, ['extension.js']);
    });

    it('says what the agent is on one short page', async () => {
      // Copilot Chat writes its agents shortly after it starts.
      const page = await until(
        async () => /^.*Agent, Ask, Plan.*Subagents.*$/s.exec(await editor.tool('about_me'))?.[0],
      );
      assert.ok(countTokens(page) <= 900, `${countTokens(page)} tokens`);
      assert.match(page, /You are Keeper 2\.0: the lighthouse’s assistant\. \(Editor 1\.\d+/);
      assert.match(page, /can switch to: Agent, Ask, Plan \(with (Ctrl|Cmd)\+\. or/);
      assert.match(page, /Subagents: Explore/);
      assert.match(page, /Weather Station \(extension\): get_forecast/);
      assert.match(page, /server `postgres`: .*no-such-postgres-server/);
    });

    it('fits the caller’s token budget, and says what it left out', async () => {
      const page = await editor.run(async (vscode) => {
        const tokenizationOptions = { tokenBudget: 400, countTokens: async (text) => text.length };
        const options = { input: {}, toolInvocationToken: undefined, tokenizationOptions };
        return ((await vscode.lm.invokeTool('about_me', options)).content[0] as any).value;
      });
      assert.ok(page.length <= 400, page);
      assert.match(page, /You are Keeper.*more lines left out\. Call again/s);
    });

    it('answers bad input with a message that the model can act on', async () => {
      assert.equal(await editor.tool('search_docs', { query: ' ' }), 'Invalid input: query is empty.');
      assert.match(await editor.tool('about_me', { part: 'later' }), /part: expected one of "now"/);
      assert.match(await editor.tool('describe_capability', { name: 'get_forcast' }), /get_forecast/);
    });

    it('gives the paths of the installed manual, which exist', async () => {
      const [, docs, readme] = /Manual: `(.+)`\n- README: `(.+)`/.exec(
        await editor.tool('about_me', { part: 'topics' }),
      );
      const exist = await editor.run((_, files) => files.map(require('node:fs').existsSync), [docs, readme]);
      assert.deepEqual(exist, [true, true]);
    });
  });
}
