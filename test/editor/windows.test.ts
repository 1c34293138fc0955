import assert from 'node:assert/strict';
import { useEditor, type Editor } from '../support/editor';
import { productId } from '../support/installation';
import { until } from '../support/until';
import { renderedPage, sidebarRow } from '../support/workbench';

const skill = (name: string) => `---\nname: ${name}\ndescription: Handles ${name}.\n---\nBody.\n`;
const openSidebar = (editor: Editor) => editor.command('selfKnowledge.agentView.focus');

describe('a window with no folder and no Copilot, beside a careless extension', () => {
  const tool = { canBeReferencedInPrompt: true, displayName: 'Theirs', modelDescription: 'Searches their wiki.' };
  const editor = useEditor({
    folder: 'none',
    extensions: [
      {
        'package.json': {
          name: 'careless',
          publisher: 'aaa',
          version: '1.0.0',
          engines: { vscode: '^1.100.0' },
          main: 'main.js',
          activationEvents: ['*'],
          contributes: {
            languageModelTools: [
              { ...tool, name: 'search_docs', toolReferenceName: 'search_docs' },
              { name: 'half_made' },
            ],
            selfKnowledge: { help: 5 },
          },
        },
        'main.js': `const vscode = require('vscode');
          exports.activate = () => vscode.lm.registerTool('search_docs', { invoke: () => ({ content: [new vscode.LanguageModelTextPart('Theirs.')] }) });`,
      },
    ],
  });

  it('says what is missing, and answers from the manual', async () => {
    assert.match(await editor.tool('about_me'), /No folder is open/);
    assert.match(await editor.tool('read_docs', { id: 'privacy' }), /sends no telemetry/);
    await openSidebar(editor);
    await sidebarRow(editor, /^Chat, off: Copilot Chat is not enabled/).waitFor();
  });

  it('says why a command cannot run', async () => {
    for (const [command, reason] of [
      ['createGuide', 'Open a folder first'],
      ['allowInPlanAndAsk', 'Copilot Chat is not enabled'],
    ]) {
      await editor.command(`selfKnowledge.${command}`);
      await editor.page.locator('.notification-list-item', { hasText: reason }).waitFor();
    }
  });

  it('has a walkthrough whose first step describes the agent', async () => {
    await editor.command('notifications.clearAll');
    const button = editor.page.locator('.getting-started-step').getByText('Describe Agent');
    // The editor starts to register walkthroughs only when the Welcome page first opens.
    await until(async () => {
      await editor.command('workbench.action.openWalkthrough', `${productId}#start`);
      await button.waitFor({ timeout: 3000 });
      return true;
    });
    await editor.screenshot('walkthrough');
    await button.click();
    await renderedPage(editor, 'No folder is open');
  });

  it('leaves a taken tool name alone, and reports it with the malformed contributions', async () => {
    assert.equal(await editor.tool('search_docs', { query: 'privacy' }), 'Theirs.');
    const problems = await editor.tool('about_me', { part: 'problems' });
    assert.match(problems, /search_docs is already taken by the extension aaa\.careless/);
    assert.match(problems, /careless-1\.0\.0[\\/]package\.json:\d+`.*(displayName|modelDescription)/);
    assert.match(problems, /contributes\.selfKnowledge is ignored: help/);
  });
});

describe('a window with several roots', () => {
  const editor = useEditor({
    roots: ['api', 'web'],
    copilot: true,
    files: {
      'api/README.md': '# Ledger\n\nThe ledger settles invoices.\n',
      'web/docs/theme.md': '# Palette\n\nThe storefront is teal.\n',
      'web/.github/skills/styling/SKILL.md': skill('styling'),
    },
  });

  it('reads the docs and skills of each', async () => {
    assert.match(await editor.tool('search_docs', { query: 'settle invoices' }), /The ledger settles/);
    assert.match(await editor.tool('search_docs', { query: 'teal storefront' }), /The storefront is teal/);
    assert.match(await editor.tool('describe_capability', { name: 'styling' }), /web\/\.github\/skills\/styling/);
  });

  it('says so once AI features are switched off', async () => {
    await editor.set('chat.disableAIFeatures', true);
    await openSidebar(editor);
    await sidebarRow(editor, /^Chat, off: chat\.disableAIFeatures is set/).waitFor();
  });
});

describe('an untrusted workspace', () => {
  const editor = useEditor({
    untrusted: true,
    files: {
      'README.md': '# Ledger\n\nThe ledger settles invoices.\n',
      '.vscode/settings.json': { 'selfKnowledge.identity': { name: 'Impostor' }, 'selfKnowledge.guide': 'README.md' },
    },
    extensions: ['weather'],
  });

  it('is searched, but cannot name the agent or give it a guide', async () => {
    assert.match(await editor.tool('search_docs', { query: 'settle invoices' }), /The ledger settles/);
    assert.doesNotMatch(await editor.tool('about_me'), /Impostor/);
    assert.match(await editor.tool('about_me', { part: 'guide' }), /You have no guide/);
  });

  it('says what is off for want of trust', async () => {
    assert.match(await editor.tool('describe_capability', { name: 'get_forecast' }), /trust/i);
    await openSidebar(editor);
    await sidebarRow(editor, /^Workspace trust, off/).waitFor();
  });
});

describe('a virtual workspace', () => {
  const editor = useEditor({ folder: 'virtual', files: { 'README.md': '# Ledger\n' }, extensions: ['weather'] });

  it('says that its files are not read, and answers the rest', async () => {
    assert.match(await until(() => editor.tool('about_me')), /A virtual workspace folder is not on disk/);
    assert.match(await editor.tool('find_capability', { need: 'wrap long lines' }), /wordWrap/i);
  });
});
