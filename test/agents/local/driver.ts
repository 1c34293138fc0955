import type { Customizations } from '../../../src/loading/customizations';
import { useEditor, type Editor } from '../../support/editor';
import { until } from '../../support/until';
import type { Driver } from '../conformance/driver';
import { markerOf, removeAll } from '../conformance/scene';
import { ENV, EXTENSION, HOME_FOLDERS, loadingCases, standingText, surroundings } from '../samples/github-copilot';
import { approvalsDriver, logsDriver } from './run-time';
import { guideDriver } from './guide';
import { testValidators } from './validators';

const EXPANDED = [
  /variables \$\{env:SAMPLE\} \$\{SAMPLE\} \$\{workspaceFolder\}/,
  /expands expanded \$\{SAMPLE\} [^$]/,
];

export function useDriver(): Driver {
  const editor = useEditor({ copilot: true, env: ENV, extensions: [EXTENSION] });
  const { workspace, home, profile } = editor.folders;
  let applied: Record<string, unknown> = {};
  let turns = 0;

  async function send(command = '') {
    await editor.newChat();
    const words = `Turn ${++turns}.`;
    await editor.chat(`${command}${words}`, { model: 'loopback-large' });
    return editor.model.requests.findLast(({ tools, prompt }) => tools.length > 0 && prompt.includes(words))!;
  }

  async function observe({ files, servers }: Customizations) {
    await editor.reload();
    await until(() =>
      editor.run(async (vscode) => (await vscode.lm.selectChatModels({ vendor: 'customendpoint' })).length),
    );
    await startServers(editor, servers.filter(({ loads }) => loads.local).length);
    // After a reload the editor registers extensions' files one by one, and gives no sign when it is done.
    const late = files.filter(({ scope, loads }) => scope === 'extension' && loads.local).map(markerOf);
    let seen = '';
    await until(async () => {
      seen = standingText(await send());
      return late.every((marker) => seen.includes(marker));
    }, 20_000).catch(() => undefined);
    for (const prompt of files.filter(({ kind }) => kind === 'prompt')) {
      const request = await send(`/${prompt.name} `);
      if (request?.prompt.includes(`Body of ${markerOf(prompt)}`)) seen += markerOf(prompt);
    }
    return seen;
  }

  return {
    folders: { workspace, home, profile },
    installation: surroundings(),
    async reset(settings) {
      removeAll(home, HOME_FOLDERS);
      removeAll(profile, ['prompts', 'mcp.json']);
      for (const id of Object.keys({ ...applied, ...settings })) await editor.set(id, settings[id]);
      applied = settings;
    },
    async chat(query, options) {
      await editor.newChat();
      return editor.chat(query, options);
    },
    toolName: (tool) => tool,
    guide: guideDriver(editor),
    approvals: approvalsDriver(editor),
    logs: logsDriver(editor),
    loading: { ...loadingCases(workspace, EXPANDED), observe, moreTests: (scene) => testValidators(editor, scene) },
  };
}

/** Starts all, and waits for as many as should come up. One that does not then shows as a disagreement. */
async function startServers(editor: Editor, expected: number) {
  const started = () =>
    editor.run((vscode) => {
      // The command never ends for some servers that cannot start.
      void vscode.commands.executeCommand('workbench.mcp.startServer', '*', { autoTrustChanges: true });
      return vscode.lm.tools.filter(({ tags }) => tags.includes('mcp')).length;
    });
  await until(async () => (await started()) >= expected, 20_000).catch(() => undefined);
}
