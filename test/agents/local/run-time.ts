import type { Editor } from '../../support/editor';
import { until } from '../../support/until';
import type { ApprovalsDriver, LogsDriver, Observed } from '../conformance/driver';

const SETTING = 'chat.tools.terminal.autoApprove';

const RULES = {
  touch: true,
  'touch secret': false,
  '/^mkdir [a-z]+$/': true,
  'printf *': true,
  'rm -f b': true,
  kill: null,
  'kill -l': true,
  '/--force/': { approve: false, matchCommandLine: true },
};

export function approvalsDriver(editor: Editor): ApprovalsDriver {
  let turns = 0;

  async function observe(command: string): Promise<Observed> {
    await editor.command('workbench.action.chat.cancel');
    await editor.newChat();
    const steps = [{ name: 'run_in_terminal', input: { command, explanation: 'Try', goal: 'Try', mode: 'sync' } }];
    const { response } = await editor.chat(`Command ${++turns}.`, { steps });
    return response.type === 'confirmation' ? 'ask' : 'allow';
  }

  /** No rule counts until the person has switched rules on, in the menu of a confirmation. */
  async function enableRules() {
    const { page } = editor;
    if ((await observe('pwd')) === 'allow') return;
    await editor.command('notifications.clearAll');
    await page.locator('.interactive-session .monaco-dropdown-button:visible').first().click();
    await until(async () => {
      await page
        .getByText('Enable Auto Approve')
        .click({ timeout: 1000 })
        .catch(() => undefined);
      return page.locator('.monaco-dialog-box').isVisible();
    });
    await page.locator('.monaco-dialog-box').getByRole('button', { name: 'Enable' }).click();
  }

  return {
    cases: [
      {
        title: 'defaults, rules and file writes',
        samples: {},
        support: { 'package.json': JSON.stringify({ scripts: { lint: 'true' } }) },
        settings: { [SETTING]: RULES },
        commands: [
          'git status && touch a > b && mkdir c && kill -l && npm run lint',
          'touch secret',
          'mkdir -p c',
          'printf a',
          'rm -f b',
          'touch --force',
          'A=1 touch a',
          'touch $(printf a)',
          'echo a > ../b',
        ],
      },
    ],
    async observe(commands) {
      await enableRules();
      const observed: Observed[] = [];
      for (const command of commands) observed.push(await observe(command));
      await editor.command('workbench.action.chat.cancel');
      return observed;
    },
  };
}

export function logsDriver(editor: Editor): LogsDriver {
  let turns = 0;
  const only = (file: string, json: object) => ({ samples: {}, support: { [file]: JSON.stringify(json) } });
  const diagnose = (name: string) => editor.tool('diagnose', { name });
  return {
    server: (script) => only('.vscode/mcp.json', { servers: { ledger: { command: 'node', args: [script] } } }),
    hook: (command) =>
      only('.github/hooks/guard.json', { hooks: { UserPromptSubmit: [{ type: 'command', command }] } }),
    async run(names) {
      // The test editor watches no files, and writes its logs in its own time.
      if (turns === 0) await editor.reload();
      const outcome = async (name: string) => /failed in|without an error/.exec(await diagnose(name))?.[0];
      const before = await Promise.all(names.map(outcome));
      let results: string[] = [];
      await until(async () => {
        await editor.run((vscode) => {
          // The command never ends for some servers that cannot start.
          void vscode.commands.executeCommand('workbench.mcp.startServer', '*', { autoTrustChanges: true });
        });
        await editor.newChat();
        const steps = [names.map((name) => ({ name: 'diagnose', input: { name } }))];
        ({ results } = await editor.chat(`Logs ${++turns}.`, { steps }));
        return results.every((text, index) => /failed in|without an error/.exec(text)?.[0] !== before[index]);
      }, 90_000);
      return results;
    },
  };
}
