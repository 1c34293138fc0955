import * as vscode from 'vscode';
import type { Problem, QuickFix } from '../../problem';
import { messageOf } from '../../problem';
import { oneLine } from '../../text/markdown';
import { notify } from '../notify';

/** The leading underscore marks a command as internal. */
const APPLY = '_selfKnowledge.applyQuickFix';

export function registerQuickFixes(
  findingsIn: (document: vscode.TextDocument) => Promise<readonly Problem[]>,
): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, { start, end }) {
      const { uri, version } = document;
      const here = (await findingsIn(document)).filter(({ line }) => start.line < line && line <= end.line + 1);
      return here.flatMap(({ quickFix }) => {
        if (!quickFix) return [];
        const title = oneLine(quickFix.title);
        const command = { title, command: APPLY, arguments: [uri, version, quickFix] };
        return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
          isPreferred: true,
          command,
        });
      });
    },
  };
  return vscode.Disposable.from(
    vscode.languages.registerCodeActionsProvider([{ scheme: 'file' }, { scheme: 'vscode-userdata' }], provider, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    vscode.commands.registerCommand(APPLY, (uri: vscode.Uri, version: number, fix: QuickFix) =>
      apply(uri, version, fix).catch((error: unknown) => {
        notify('error', `${fix.title}: ${messageOf(error)}`);
      }),
    ),
  );
}

/** Saves as it goes, since the agents read the file on disk. */
async function apply(uri: vscode.Uri, version: number, { edit, reencode, moveTo, moveFrom }: QuickFix): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.version !== version) throw new Error('The file has changed since this fix was offered.');
  if (edit) {
    await change('The file could not be edited.', (changes) => {
      changes.replace(uri, new vscode.Range(edit.from - 1, 0, edit.to - 1, 0), edit.text);
    });
  }
  if (document.isDirty && !(await document.save())) throw new Error('The file could not be saved.');
  if (reencode) {
    await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(document.getText()));
    await vscode.workspace.openTextDocument(uri, { encoding: 'utf8' });
  }
  if (moveTo !== undefined) {
    await change(`Nothing was moved. Does ${moveTo} exist already?`, (changes) => {
      changes.renameFile(moveFrom === undefined ? uri : vscode.Uri.file(moveFrom), vscode.Uri.file(moveTo));
    });
  }
}

async function change(failure: string, describe: (changes: vscode.WorkspaceEdit) => void): Promise<void> {
  const changes = new vscode.WorkspaceEdit();
  describe(changes);
  if (!(await vscode.workspace.applyEdit(changes))) throw new Error(failure);
}
