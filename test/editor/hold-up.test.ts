import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { useEditor } from '../support/editor';
import { packFixture } from '../support/editor/vsix';
import { productId } from '../support/installation';
import { until } from '../support/until';
import { sidebarRow } from '../support/workbench';

const SECRET = 'MARKER7f3a9c1e5b';

function filesUnder(folder: string) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name));
  return files.filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

describe('under real use', () => {
  const editor = useEditor({
    env: { LEDGER_TOKEN: SECRET },
    settings: { 'http.proxyAuthorization': SECRET, 'terminal.integrated.env.linux': { LEDGER_TOKEN: SECRET } },
    files: {
      'README.md': '# Ledger\n\nThe ledger settles invoices.\n',
      '.env': `LEDGER_KEY=${SECRET}\n`,
      '.vscode/mcp.json': {
        servers: {
          ledger: {
            command: 'node',
            args: ['ledger.js', '--token', SECRET, SECRET, `postgres://app:${SECRET}@localhost/db`],
            env: { API_KEY: SECRET, OTHER: SECRET, FROM_VARIABLE: '${env:LEDGER_TOKEN}' },
            envFile: '${workspaceFolder}/.env',
          },
          remote: {
            type: 'http',
            url: `http://app:${SECRET}@127.0.0.1:1/${SECRET}?key=${SECRET}`,
            headers: { Authorization: SECRET },
          },
        },
      },
    },
  });

  /** Keeps the intervals that the product has running in `state.intervals`. */
  const watchTimers = () =>
    editor.run((_vscode, product, state) => {
      state.intervals = new Set();
      const { setInterval: set, clearInterval: clear } = globalThis;
      globalThis.setInterval = ((...args) => {
        const timer = (set as any)(...args);
        if (new Error().stack.includes(product)) state.intervals.add(timer);
        return timer;
      }) as any;
      globalThis.clearInterval = (timer) => (state.intervals.delete(timer), clear(timer));
    }, productId);

  it('starts to check once the person opens a customization file', async () => {
    await editor.run(async (vscode) => {
      const [{ uri }] = vscode.workspace.workspaceFolders;
      await vscode.window.showTextDocument(vscode.Uri.joinPath(uri, '.vscode/mcp.json'));
    });
    await until(() =>
      editor.run((vscode) => JSON.stringify(vscode.languages.getDiagnostics()).includes('secret-in-file')),
    );
    await editor.command('workbench.action.closeAllEditors');
  });

  it('polls only while the sidebar is visible', async () => {
    const intervals = () => editor.run((_vscode, _, state) => state.intervals.size);
    await watchTimers();
    await editor.tool('search_docs', { query: 'ledger' });
    assert.equal(await intervals(), 0);
    await editor.command('selfKnowledge.agentView.focus');
    await until(async () => (await intervals()) === 1);
    await editor.command('workbench.action.closeSidebar');
    await until(async () => (await intervals()) === 0);
  });

  it('gives no stale answer to 200 concurrent and cancelled calls while files change and an extension comes and goes', async () => {
    await editor.command('selfKnowledge.agentView.focus');
    const { wrong, cancelled, unhandled } = await editor.run(
      async (vscode, { workspace, vsix, productId }) => {
        const [fs, { join }] = [require('node:fs'), require('node:path')];
        const outcome = { wrong: [], cancelled: 0, unhandled: [] };
        const onUnhandled = (error) => error?.stack?.includes(productId) && outcome.unhandled.push(error.stack);
        process.on('unhandledRejection', onUnhandled);
        const write = (name, text) => {
          fs.mkdirSync(join(workspace, name, '..'), { recursive: true });
          fs.writeFileSync(join(workspace, name), text);
        };
        async function call(index) {
          const word = `word${index}x`;
          const isDocs = index % 2 === 0;
          if (isDocs) write(`docs/${index}.md`, `# Page\n\nFresh ${word}.\n`);
          else write(`.github/skills/${word}/SKILL.md`, `---\nname: ${word}\ndescription: Fresh ${word}.\n---\n`);
          const source = new vscode.CancellationTokenSource();
          if (index % 5 === 0) setTimeout(() => source.cancel(), index % 7);
          const [name, input] = isDocs ? ['search_docs', { query: word }] : ['describe_capability', { name: word }];
          try {
            const { content } = await vscode.lm.invokeTool(
              name,
              { input, toolInvocationToken: undefined },
              source.token,
            );
            const text = (content[0] as any).value;
            if (!text.includes(`Fresh ${word}`)) outcome.wrong.push(text);
          } catch (error) {
            if (source.token.isCancellationRequested) outcome.cancelled += 1;
            else outcome.wrong.push(String(error));
          }
        }
        const comeAndGo = async () => {
          await vscode.commands.executeCommand('workbench.extensions.installExtension', vscode.Uri.file(vsix));
          await vscode.commands.executeCommand('workbench.extensions.uninstallExtension', 'fixtures.orders');
        };
        const staggered = (_, index) => new Promise((start) => setTimeout(start, index * 5)).then(() => call(index));
        await Promise.all([comeAndGo(), ...Array.from({ length: 200 }, staggered)]);
        process.off('unhandledRejection', onUnhandled);
        return outcome;
      },
      { workspace: editor.folders.workspace, vsix: packFixture('orders'), productId },
    );
    assert.deepEqual({ wrong, unhandled }, { wrong: [], unhandled: [] });
    assert.ok(cancelled > 0);
    await until(async () => !(await editor.tool('about_me')).includes('Order Desk'));
  });

  it('shows an extension in the sidebar and the answers as soon as it is installed', async () => {
    await editor.run(
      (vscode, vsix) => vscode.commands.executeCommand('workbench.extensions.installExtension', vscode.Uri.file(vsix)),
      packFixture('weather'),
    );
    await sidebarRow(editor, 'Weather Station').waitFor();
    await until(async () => /Weather Station \(extension\): get_forecast/.test(await editor.tool('about_me')));
  });

  it('keeps its rows when it is refreshed again and again while it loads', async () => {
    await editor.run(async (vscode) => {
      for (let pause = 0; pause < 400; pause += 25) {
        await vscode.commands.executeCommand('selfKnowledge.refresh');
        await new Promise((resume) => setTimeout(resume, pause));
      }
    });
    await editor.set('selfKnowledge.identity', { name: 'Latest' });
    await sidebarRow(editor, 'Latest').waitFor();
    await sidebarRow(editor, 'Weather Station').waitFor();
  });

  it('lets a planted secret into no answer, log, export, cache or baseline', async () => {
    await editor.command('selfKnowledge.markSeen');
    await editor.command('selfKnowledge.exportManifest');
    const texts = [await editor.run((vscode) => vscode.window.activeTextEditor.document.getText())];
    await editor.command('workbench.action.revertAndCloseActiveEditor');
    for (const part of ['now', 'topics', 'problems', 'cost', 'changes'])
      texts.push(await editor.tool('about_me', { part }));
    for (const name of ['ledger', 'remote', 'http.proxyAuthorization', 'terminal.integrated.env.linux']) {
      const answers = [
        await editor.tool('describe_capability', { name }),
        await editor.tool('find_capability', { need: name }),
      ];
      assert.ok(answers[0].includes(name), answers[0]);
      texts.push(...answers);
    }
    texts.push(await editor.tool('search_docs', { query: 'ledger key' }), await editor.tool('extensions_catalog'));
    texts.push(await editor.run((vscode) => JSON.stringify(vscode.languages.getDiagnostics())));

    const written = filesUnder(editor.folders.userData).filter((file) => file.includes(productId));
    assert.ok(
      written.some((file) => file.endsWith('.log')) && written.some((file) => /baseline/.test(file)),
      written.join(),
    );
    texts.push(...written.map((file) => readFileSync(file, 'latin1')));
    assert.deepEqual(
      texts.filter((text) => text.toUpperCase().includes(SECRET.toUpperCase())),
      [],
    );
  });
});
