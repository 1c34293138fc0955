import { cpSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { Driver, type InEditor } from './editor/driver';
import { createFolders, writeProfile, type EditorOptions, type MODELS } from './editor/profile';
import { installExtensions, openWindow, type Window } from './editor/routes';
import { packFixture } from './editor/vsix';
import { projectRoot } from './installation';
import { ScriptedModel, type Step } from './model';
import { environmentOf, programs } from './programs';
import { until } from './until';

export interface ChatOptions {
  /** `agent` (the default), `Ask`, `Plan`, or a custom agent's name. */
  mode?: string;
  model?: (typeof MODELS)[number]['id'];
  /** What the model answers, request by request. */
  steps?: Step[];
}

/** A real editor with the packaged product, for the enclosing suite. A failed test leaves a screenshot and the logs. */
export function useEditor(options: EditorOptions = {}) {
  const editor = new Editor(options);
  before('start the editor', async function () {
    this.timeout(240_000);
    await editor.start().catch(async (error) => {
      await editor.keepEvidence('start').catch(() => undefined);
      throw error;
    });
  });
  afterEach(async function () {
    if (this.currentTest?.isFailed()) await editor.keepEvidence(this.currentTest.title);
  });
  after('stop the editor', () => editor.stop());
  return editor;
}

export class Editor {
  readonly folders = createFolders();
  readonly model = new ScriptedModel();
  private readonly driver = new Driver();
  private window?: Window;

  constructor(private readonly options: EditorOptions) {}

  /** The editor's window, to drive as a person would. */
  get page(): Page {
    if (!this.window) throw new Error('The editor has not started.');
    return this.window.page;
  }

  async start() {
    const { folders, options } = this;
    await this.model.start();
    const env = environmentOf(folders.home, {
      EXTENSIONS_GALLERY: '{}',
      TEST_DRIVER_PORT: String(await this.driver.start()),
      TEST_DRIVER_ROOT: folders.root,
      ...options.env,
    });
    const launch = { ...folders, env, trusted: !options.untrusted };
    await installExtensions(launch, [programs().vsix, ...['driver', ...(options.extensions ?? [])].map(packFixture)]);
    // Settings come second: the one that disables an extension also forbids installing it.
    this.window = await openWindow({ ...launch, open: writeProfile(folders, options, this.model.url) });
    await until(() => this.driver.hosts.length, 120_000);
    if (options.copilot) await this.enableCopilot();
  }

  async stop() {
    await this.window?.close();
    this.driver.stop();
    this.model.stop();
  }

  /** Runs `work` in the extension host with the real `vscode` module. Its argument and result travel as JSON. */
  run<R, A = undefined>(work: InEditor<A, R>, argument?: A) {
    return this.driver.run(work, argument);
  }

  command<R = any>(id: string, ...args: unknown[]) {
    return this.run((vscode, call) => vscode.commands.executeCommand<R>(call.id, ...call.args), { id, args });
  }

  /** Changes a user setting. `undefined` resets it. */
  async set(id: string, value: unknown) {
    await this.run((vscode, { id, value }) => vscode.workspace.getConfiguration().update(id, value, true), {
      id,
      value,
    });
  }

  /** Calls a tool from outside any chat, and gives its text. */
  tool(name: string, input: object = {}) {
    return this.run(
      async (vscode, { name, input }) => {
        const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined });
        return content.map((part: any) => part.value).join('');
      },
      { name, input },
    );
  }

  /** Sends a message in the focused chat, waits for the end of the response, and gives what the model saw. */
  async chat(query: string, { mode = 'agent', model = 'loopback', steps }: ChatOptions = {}) {
    const turn = this.model.script(query.replace(/^@\w+ /, ''), steps);
    const modelSelector = { vendor: 'customendpoint', id: model };
    const response = await this.command('workbench.action.chat.open', {
      query,
      mode,
      modelSelector,
      blockOnResponse: true,
    });
    return { ...turn, response };
  }

  async newChat() {
    // With no chat in focus, New Chat does nothing.
    await this.command('workbench.action.chat.open');
    await this.command('workbench.action.chat.newChat');
  }

  /** Reloads the window, and waits for its new extension host. */
  async reload() {
    const started = this.driver.hosts.length;
    await this.run((vscode) => void vscode.commands.executeCommand('workbench.action.reloadWindow'));
    await until(() => this.driver.hosts.length > started, 120_000);
    if (this.options.copilot) await this.untilModelsAreListed();
  }

  /** Saves a picture of the window under `test-results`, and gives its path. */
  async screenshot(name: string) {
    const file = `${resultPath(name)}.png`;
    await this.page.screenshot({ path: file });
    return file;
  }

  async keepEvidence(failure: string) {
    await this.screenshot(`failed ${failure}`);
    cpSync(path.join(this.folders.userData, 'logs'), resultPath(`failed ${failure}`), { recursive: true });
  }

  private async enableCopilot() {
    // Opening the list of models is what enables Copilot Chat for a person who is not signed in.
    await this.command('workbench.action.chat.manage');
    await this.untilModelsAreListed();
    await this.command('workbench.action.closeAllEditors');
  }

  private untilModelsAreListed() {
    return until(() =>
      this.run(async (vscode) => (await vscode.lm.selectChatModels({ vendor: 'customendpoint' })).length),
    );
  }
}

function resultPath(name: string) {
  return path.join(projectRoot, 'test-results', name.replace(/\W+/g, '-').slice(0, 100));
}
