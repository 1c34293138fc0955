import assert from 'node:assert/strict';
import path from 'node:path';
import { DEFAULT_AGENTS } from '../../src/compatibility';
import { useEditor } from '../support/editor';
import { customizationsOf, extensionOf, writeFiles } from '../support/installation';
import { applyAllQuickFixes } from '../support/quick-fix';
import { until } from '../support/until';
import {
  HOOKS,
  onStart,
  PLUGIN_RECORDS,
  PLUGINS,
  servers,
  SERVERS,
  SERVERS_UNDER_WRONG_KEYS,
} from './loading/json-samples';
import { each, forAllFiles, FRONT_MATTER, ODD_SINGLETONS, PLACES, plain, PROMPTS } from './loading/markdown-samples';
import { ENV, Scene } from './loading/scene';

const extensionManifest = {
  name: 'samples',
  publisher: 'fixture',
  version: '1.0.0',
  engines: { vscode: '*' },
  contributes: {
    chatSkills: [{ path: 'on/SKILL.md' }, { path: 'off/SKILL.md', when: 'config.samples.more' }],
    chatAgents: [{ path: 'helper.agent.md' }],
    chatInstructions: [{ path: 'rules.instructions.md' }],
  },
};
const extensionFiles = {
  'on/SKILL.md': plain.replaceAll('@@', 'mk990xq'),
  'off/SKILL.md': plain.replaceAll('@@', 'mk991xq'),
  'helper.agent.md': plain.replaceAll('@@', 'mk992xq'),
  'rules.instructions.md': forAllFiles.replaceAll('@@', 'mk993xq'),
};

describe('what the check says, beside what real Local and the real Copilot CLI load', function () {
  this.timeout(300_000);
  const editor = useEditor({
    copilot: true,
    env: ENV,
    extensions: [{ 'package.json': extensionManifest, ...extensionFiles }],
  });
  const scene = new Scene(editor, [extensionOf('fixture.samples', extensionManifest, extensionFiles)]);

  async function assertAgreement() {
    const observed = await scene.observe();
    const disagreements = observed.rows.flatMap(({ path, name, loads, reached, documentedOnly }) =>
      DEFAULT_AGENTS.filter((id) => !documentedOnly.includes(id) && loads[id] !== reached[id]).map(
        (id) => `${path} (${name}): the check says ${loads[id]} for ${id}`,
      ),
    );
    assert.deepEqual(disagreements, []);
    return observed;
  }

  async function assertFixedFilesLoad() {
    const fixed = await applyAllQuickFixes(scene.installation);
    const { rows } = await assertAgreement();
    const stillOut = [...fixed].flatMap(([file, codes]) => {
      const ofFile = rows.filter((row) => row.file === file);
      const loads = ofFile.some(({ reached, documentedOnly }) =>
        DEFAULT_AGENTS.every((id) => reached[id] || documentedOnly.includes(id)),
      );
      return loads ? [] : [`${file} after ${codes.join(', ')}`];
    });
    assert.deepEqual(stillOut, []);
    return fixed;
  }

  it('agrees on front matter, places, hooks, servers and plugins, and lists every sample', async () => {
    await scene.set({ ...FRONT_MATTER, ...PLACES, ...HOOKS, ...SERVERS, ...PLUGINS }, { support: PLUGIN_RECORDS });
    assert.ok(scene.count >= 300);
    const { seen } = await assertAgreement();
    assert.deepEqual(await scene.unlisted(), []);
    assert.match(seen.copilot, /variables \$\{env:SAMPLE\} expanded \$\{workspaceFolder\}/);
    assert.match(seen.local, /variables \$\{env:SAMPLE\} \$\{SAMPLE\} \$\{workspaceFolder\}/);
    assert.match(seen.local, /expands expanded \$\{SAMPLE\} [^$]/);
  });

  it('offers only quick fixes after which the file loads in both', async () => {
    assert.ok((await assertFixedFilesLoad()).size >= 100);
  });

  it('agrees on prompts, and on odd forms of the files that a workspace has one of', async () => {
    await scene.set({ ...PROMPTS, ...ODD_SINGLETONS, ...SERVERS_UNDER_WRONG_KEYS });
    assert.deepEqual(await scene.unlisted(), []);
    await assertAgreement();
  });

  it('mends those too', async () => {
    assert.ok((await assertFixedFilesLoad()).size >= 3);
  });

  it('marks as reported by the editor only what its validators do report', async () => {
    await scene.set({ ...FRONT_MATTER, ...HOOKS, ...SERVERS_UNDER_WRONG_KEYS });
    const tools = [{ name: 'read_file', referenceName: 'read/readFile', description: '', tags: [] }];
    const withOldTools = '---\ndescription: Old\ntools:\n  - readFile\n  - runCommands\n  - runTasks\n  - todos\n---\n';
    writeFiles(editor.folders.workspace, { '.github/agents/old.agent.md': withOldTools });
    const { files } = await customizationsOf({ ...scene.installation, tools, toolView: 'registry' });
    const marked = files.flatMap(({ file, problems }) =>
      problems.filter(({ editorReports }) => editorReports).map(({ code, line }) => ({ file, code, line })),
    );
    assert.ok(new Set(marked.map(({ code }) => code)).size >= 7);
    const unreported = [];
    for (const finding of marked) {
      const isReported = () =>
        editor.run(async (vscode, { file, line }) => {
          const { document } = await vscode.window.showTextDocument(vscode.Uri.file(file));
          return vscode.languages
            .getDiagnostics(document.uri)
            .filter(
              ({ severity, source }) => severity !== vscode.DiagnosticSeverity.Hint && !/self/i.test(source ?? ''),
            )
            .some(({ range }) => Math.abs(range.start.line + 1 - line) <= 1);
        }, finding);
      if (!(await until(isReported, 10_000).catch(() => false))) unreported.push(finding);
    }
    await editor.command('workbench.action.closeAllEditors');
    assert.deepEqual(unreported, []);
  });

  it('follows the settings of each', async () => {
    const samples = {
      ...each(plain, 'team/skills/@@/SKILL.md .claude/skills/@@/SKILL.md extra/@@/SKILL.md team/agents/@@.agent.md'),
      ...each(forAllFiles, 'team/rules/a/@@.instructions.md AGENTS.md CLAUDE.md packages/web/AGENTS.md'),
      '.github/skills/off/SKILL.md': plain.replace('n-@@', 'off'),
      'absolute/@@.agent.md': plain,
      '.claude/settings.json': onStart,
      'team/plugin/skills/@@/SKILL.md': plain,
      '.github/mcp.json': servers(undefined, { fallback: {} }),
      '~/.copilot/mcp-config.json': servers('mcpServers', { personal: {}, off: {} }),
    };
    const own = {
      skillDirectories: [`${editor.folders.workspace}/extra`],
      disabledSkills: ['off'],
      disabledMcpServers: ['off'],
    };
    await scene.set(samples, {
      support: { '~/.copilot/settings.json': JSON.stringify(own) },
      settings: {
        'chat.agentSkillsLocations': { 'team/skills': true, '.claude/skills': false },
        'chat.agentFilesLocations': { 'team/agents': true, [path.join(editor.folders.workspace, 'absolute')]: true },
        'chat.instructionsFilesLocations': { 'team/rules': true },
        'chat.pluginLocations': { 'team/plugin': true },
        'chat.useClaudeMdFile': false,
        'chat.useClaudeHooks': true,
        'chat.useNestedAgentsMdFiles': true,
        'chat.mcp.discovery.enabled': { copilot: true },
      },
    });
    assert.deepEqual(await scene.unlisted(), []);
    await assertAgreement();
  });
});
