import assert from 'node:assert/strict';
import type { Editor } from '../../support/editor';
import { until } from '../../support/until';
import { activeSpot, suggestionsInChat, typeInChat } from '../../support/workbench';

export function participantSuite(editor: Editor) {
  describe('@self', () => {
    before(async () => {
      // Only in the window in which Copilot was first enabled do its participants come after ours.
      await editor.reload();
      // A first message picks the scripted model for the chat.
      await editor.chat('Good morning');
    });
    beforeEach(() => editor.newChat());
    const textOf = async (message: string, expected: RegExp) => {
      const response = await typeInChat(editor, message);
      await until(async () => expected.test(await response.innerText()));
      return response;
    };
    const requestsWithTools = () => editor.model.requests.filter(({ tools }) => tools.length > 0).length;

    it('loses a typed @agent to Copilot, as the manual says, whose turn has our tools', async () => {
      const turn = editor.model.script('/cost', [{ name: 'about_me', input: { part: 'cost' } }, 'A lot.']);
      await textOf('@agent /cost', /A lot\./);
      assert.match(turn.results[0], /Each request carries/);
    });

    it('answers as @agent when that is picked from the list', async () => {
      const before = requestsWithTools();
      await suggestionsInChat(editor, '@agent');
      await editor.page.locator('.suggest-widget').getByText('The same as @self').click();
      await textOf('/cost', /Each request carries/);
      assert.equal(requestsWithTools(), before);
    });

    it('answers its slash commands with no model call', async () => {
      const before = requestsWithTools();
      await textOf('@self /about', /Keeper 2\.0.*Harness: Local.*Model: Loopback/s);
      await editor.screenshot('agent about');
      await textOf('@self /can get a weather forecast', /get_forecast/);
      await textOf('@self /why is my review skill ignored?', /Copilot.*colon/is);
      await editor.screenshot('agent why');
      await textOf('@self /docs', /Add what to look for/);
      await textOf('@self /help', /These commands answer with no model/);
      assert.equal(requestsWithTools(), before);
    });

    it('cites a section with a link that opens it, and offers follow-ups', async () => {
      const response = await textOf('@self /docs rotate the lantern key', /lantern rotate/);
      await editor.screenshot('agent docs');
      await response.locator('a', { hasText: 'docs/operations.md' }).click();
      await until(async () => (await activeSpot(editor)) === 'docs/operations.md:5');
      await editor.page.locator('.interactive-session-followups').getByText('Describe the agent').click();
      await editor.page.locator('.interactive-response', { hasText: 'It is the lighthouse’s assistant' }).waitFor();
    });

    it('offers the next step as a button', async () => {
      const response = await textOf('@self /show editor.wordWrap', /Open the setting/);
      await response.getByRole('button', { name: 'Open the setting' }).click();
      await editor.page.locator('.settings-editor .setting-item-label', { hasText: 'Word Wrap' }).first().waitFor();
    });

    it('runs a free question through the model with the tools, the identity and the history', async () => {
      await textOf('@self /can predict drizzle', /./);
      const steps = [
        { name: 'search_docs', input: { query: 'lantern key' } },
        { name: 'about_me', input: { part: 'topics' } },
        'Monthly.',
      ];
      const turn = editor.model.script('How often is it rotated', steps);
      await textOf('@self How often is it rotated', /Monthly\..*Read from/s);
      const [{ prompt, tools }] = turn.requests;
      assert.match(prompt, /You are Keeper 2\.0.*\/can predict drizzle/s);
      assert.equal(tools.length, 7);
      assert.match(turn.results[0], /lantern rotate/);
      assert.match(turn.results[1], /File paths are not shown, because no tool offered to the model reads files/);
    });

    it('gives the model a file that is attached to the question', async () => {
      const turn = editor.model.script('What does this say', ['Harbours.']);
      await editor.run((vscode) =>
        vscode.commands.executeCommand('workbench.action.chat.open', {
          query: '@self What does this say',
          attachFiles: [vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, 'README.md')],
          blockOnResponse: true,
        }),
      );
      const { prompt } = turn.requests[0];
      assert.match(prompt, /attached `README.md`.*A harbour monitor/s);
      assert.equal(prompt.match(/The person attached/g).length, 1);
    });

    it('gives docs paths once the person attaches a tool that reads files', async () => {
      const turn = editor.model.script('Where is the manual', [
        { name: 'about_me', input: { part: 'topics' } },
        'There.',
      ]);
      await editor.command('workbench.action.chat.open', {
        query: '@self Where is the manual',
        toolIds: ['copilot_readFile'],
        blockOnResponse: true,
      });
      assert.match(turn.results[0], /File paths are shown, because copilot_readFile/);
    });

    it('shows the tools’ own results when the model fails', async () => {
      editor.model.script('rotating the lantern key', [{ status: 400 }]);
      await textOf('@self rotating the lantern key', /The model did not answer.*lantern rotate/s);
    });

    it('stops a model that never stops calling tools', async () => {
      const turn = editor.model.script(
        'Go on forever',
        Array(20).fill({ name: 'describe_capability', input: { name: 'get_forecast' } }),
      );
      await textOf('@self Go on forever', /still calling tools after 8 rounds.*get_forecast/s);
      assert.equal(turn.requests.length, 8);
    });

    it('shows others’ Markdown as text', async () => {
      for (const message of ['@self /show fly_zeppelin', '@self /docs zeppelin']) {
        const response = await textOf(message, /\[run\]\(command:workbench\.action\.quit\).*<b>bold<\/b>/s);
        const markup = response
          .locator('.rendered-markdown')
          .locator('a[data-href^="command:workbench"], img, b, .codicon-zap');
        assert.equal(await markup.count(), 0);
        assert.doesNotMatch(await response.innerText(), /Read from:.*run/s);
      }
    });
  });
}
