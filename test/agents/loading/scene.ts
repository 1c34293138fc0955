import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Installation } from '../../../src/installation/installation';
import type { AgentId, Checked } from '../../../src/loading/customizations';
import type { Editor } from '../../support/editor';
import { customizationsOf, installationOf, writeFiles } from '../../support/installation';
import type { ModelRequest } from '../../support/model';
import { environmentOf, programs, runProgram } from '../../support/programs';
import { until } from '../../support/until';

/** Texts by path: relative to the workspace, or led by `~/` or `profile:`. */
export type Samples = Record<string, string | { text: string; encoding: BufferEncoding }>;

export const ENV = { SAMPLE: 'expanded' };

const MARKER = /mk\d{3}xq/;

/** One set of files, which the editor, the Copilot CLI and the check all read. */
export class Scene {
  private readonly log: string;
  private settings: Record<string, unknown> = {};
  private written: string[] = [];
  private turns = 0;
  /** How many samples were written in all. */
  count = 0;

  constructor(
    private readonly editor: Editor,
    private readonly extensions: Installation['extensions'],
  ) {
    this.log = path.join(editor.folders.root, 'hooks.log');
  }

  get installation(): Installation {
    const { workspace, home, profile } = this.editor.folders;
    const base = installationOf();
    const places = { ...base.places, roots: [{ name: 'project', path: workspace }], home, profile };
    const editorSetting = (id: string) => this.settings[id];
    return {
      ...base,
      places,
      editorSetting,
      env: { ...base.env, ...ENV },
      toolView: 'unseen',
      extensions: this.extensions,
    };
  }

  /** Replaces the files and settings of the last scene. `support` holds files that are not themselves judged. */
  async set(
    samples: Samples,
    { support = {}, settings = {} }: { support?: Samples; settings?: Record<string, unknown> } = {},
  ) {
    const { workspace, home, profile } = this.editor.folders;
    const old = [
      ...readdirSync(workspace).map((name) => path.join(workspace, name)),
      ...['.copilot', '.claude', '.agents'].map((name) => path.join(home, name)),
      ...['prompts', 'mcp.json'].map((name) => path.join(profile, name)),
    ];
    for (const each of old) rmSync(each, { recursive: true, force: true });
    for (const id of Object.keys({ ...this.settings, ...settings })) await this.editor.set(id, settings[id]);
    this.settings = settings;
    for (const [name, sample] of Object.entries(support)) this.write(name, sample, '');
    this.written = Object.entries(samples).map(([name, sample]) =>
      this.write(name, sample, `mk${String(this.count++).padStart(3, '0')}xq`),
    );
  }

  /** The samples that the check does not mention at all. */
  async unlisted() {
    const { files, servers } = await customizationsOf(this.installation);
    return this.written.filter((file) => ![...files, ...servers].some((item) => item.file === file));
  }

  /** Runs both agents, and says of each file and server what the check claims and what reached each model. */
  async observe() {
    const { files, servers } = await customizationsOf(this.installation);
    const prompts = files.filter((file) => file.kind === 'prompt');
    const seen = { copilot: await this.runCopilot(), local: await this.runLocal(prompts, servers) };
    const items = [
      ...files
        .filter(({ kind }) => kind !== 'server' && kind !== 'plugin')
        .map((item) => ({ item, marker: markerOf(item) })),
      ...servers.map((item) => ({ item, marker: markerOf(item) + item.name })),
    ];
    const rows = items.map(({ item, marker }) => {
      // A file that is only listed reaches the model as its path.
      const reached = (id: AgentId) => seen[id].includes(marker) || seen[id].includes(`<file>${item.file}</file>`);
      return { ...item, reached: { local: reached('local'), copilot: reached('copilot') } };
    });
    return { rows, seen };
  }

  private write(name: string, sample: Samples[string], marker: string) {
    const { workspace, home, profile } = this.editor.folders;
    const [, prefix, relative] = /^(~\/|profile:|)(.*)/.exec(name.replaceAll('@@', marker))!;
    const folder = { '~/': home, 'profile:': profile }[prefix] ?? workspace;
    const { text, encoding } = typeof sample === 'string' ? { text: sample, encoding: 'utf8' as const } : sample;
    const slashed = (file: string) => file.replaceAll('\\', '/');
    const filled = text
      .replaceAll('@@', marker)
      .replaceAll('{log}', slashed(this.log))
      .replaceAll('{home}', slashed(home));
    writeFiles(folder, { [relative]: Buffer.from(filled, encoding) });
    return path.join(folder, relative);
  }

  private async runCopilot() {
    const { model, folders } = this.editor;
    const query = `Turn ${++this.turns}.`;
    const turn = model.script(query);
    await runProgram(process.execPath, [programs().copilot, '-p', query, '--trust-folder'], {
      cwd: folders.workspace,
      env: environmentOf(folders.home, {
        ...ENV,
        COPILOT_OFFLINE: 'true',
        COPILOT_PROVIDER_BASE_URL: model.url,
        COPILOT_MODEL: 'loopback',
        // Past its usual budget, Copilot lists skills by name alone.
        SKILL_CHAR_BUDGET: '1000000',
      }),
    });
    return standingText(turn.requests[0]) + this.takeHookLog();
  }

  private async runLocal(prompts: readonly Checked[], servers: readonly Checked[]) {
    const { editor } = this;
    await editor.reload();
    await until(() =>
      editor.run(async (vscode) => (await vscode.lm.selectChatModels({ vendor: 'customendpoint' })).length),
    );
    await this.startServers(servers.filter(({ loads }) => loads.local).length);
    const send = async (command = '') => {
      await editor.newChat();
      const words = `Turn ${++this.turns}.`;
      await editor.chat(`${command}${words}`, { model: 'loopback-large' });
      return editor.model.requests.findLast(({ tools, prompt }) => tools.length > 0 && prompt.includes(words))!;
    };
    let seen = standingText(await send());
    for (const prompt of prompts) {
      const request = await send(`/${prompt.name} `);
      if (request?.prompt.includes(`Body of ${markerOf(prompt)}`)) seen += markerOf(prompt);
    }
    return seen + this.takeHookLog();
  }

  /** Starts all, and waits for as many as should come up. One that does not then shows as a disagreement. */
  private async startServers(expected: number) {
    const started = () =>
      this.editor.run((vscode) => {
        // The command never ends for some servers that cannot start.
        void vscode.commands.executeCommand('workbench.mcp.startServer', '*', { autoTrustChanges: true });
        return vscode.lm.tools.filter(({ tags }) => tags.includes('mcp')).length;
      });
    await until(async () => (await started()) >= expected, 20_000).catch(() => undefined);
  }

  private takeHookLog() {
    const text = existsSync(this.log) ? readFileSync(this.log, 'utf8') : '';
    rmSync(this.log, { force: true });
    return text;
  }
}

/** The system prompt and the tools. The rest holds a listing of the workspace, whose names are marked too. */
function standingText({ body }: ModelRequest) {
  return JSON.stringify([body.messages.filter(({ role }: any) => role === 'system'), body.tools]);
}

function markerOf({ file, path: shown }: Checked) {
  const marker = MARKER.exec(readFileSync(file, 'latin1').replaceAll('\0', '') + shown)?.[0];
  if (!marker) throw new Error(`${shown} is listed, but is no sample.`);
  return marker;
}
