// Where the editor keeps its logs is undocumented. A log that is not where it was seen is taken for empty.
import path from 'node:path';
import * as vscode from 'vscode';
import type { EditorLogs } from '../../installation/installation';
import { readTail, tailOf } from '../../logs/tail';
import { once } from '../../once';

export function editorLogs({ logUri }: vscode.ExtensionContext): EditorLogs {
  const extensionsFolder = path.dirname(logUri.fsPath);
  // A browser keeps a folder for each window that it has opened, named by the time.
  const browserFolder = once(async () => {
    const root = vscode.Uri.from({ scheme: 'vscode-log', path: '/' });
    const names = (await vscode.workspace.fs.readDirectory(root)).map(([name]) => name);
    return vscode.Uri.joinPath(
      root,
      names
        .filter((name) => /^\d{8}T\d{6}$/.test(name))
        .sort()
        .at(-1) ?? '',
    );
  });

  async function read(id: string): Promise<{ location: string; lines: readonly string[] }> {
    const name = `${id.replace(/[\\/:*?"<>|]/g, '')}.log`;
    if (vscode.env.uiKind === vscode.UIKind.Web) {
      const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(await browserFolder(), name));
      return { location: 'the Output panel', lines: tailOf(Buffer.from(bytes)) };
    }
    if (vscode.env.remoteName === undefined) {
      const location = path.join(extensionsFolder, '..', name);
      return { location, lines: await readTail(location) };
    }
    // The file is on the person's own machine, and becomes a document only once they have shown that output.
    const document = await vscode.workspace.openTextDocument(vscode.Uri.from({ scheme: 'output', path: id }));
    return { location: 'the Output panel', lines: tailOf(Buffer.from(document.getText())) };
  }

  return { extensionsFolder, ofWindow: (id) => read(id).catch(() => undefined) };
}
