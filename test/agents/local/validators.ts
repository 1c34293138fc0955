import assert from 'node:assert/strict';
import type { Editor } from '../../support/editor';
import { customizationsOf, writeFiles } from '../../support/installation';
import { until } from '../../support/until';
import type { Scene } from '../conformance/scene';
import { HOOKS, SERVERS_UNDER_WRONG_KEYS } from '../samples/json';
import { FRONT_MATTER } from '../samples/markdown';

export function testValidators(editor: Editor, scene: Scene) {
  it('marks as reported by the editor only what its validators do report', async () => {
    await scene.set({ samples: { ...FRONT_MATTER, ...HOOKS, ...SERVERS_UNDER_WRONG_KEYS } });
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
}
