import path from 'node:path';
import * as vscode from 'vscode';
import { commandId } from '../../contributions/ids';
import type { Patch } from '../../fixes/draft';
import { fileChanges } from '../../fixes/file-changes';
import { messageOf } from '../../problem';
import { applyPatch } from '../apply-patch';
import { notify } from '../notify';

const SCHEME = 'self-knowledge-fix';

/** Shows a patch in the editor's multi-file diff for as long as `decide` takes. */
export async function whileShowing<T>(title: string, patch: Patch, decide: () => Thenable<T>): Promise<T> {
  const texts = new Map<string, string>();
  const stamp = Date.now();
  const side = (file: string, text: string): vscode.Uri => {
    // The editor keeps a closed document's text, so each review has addresses of its own.
    const uri = vscode.Uri.file(file).with({ scheme: SCHEME, query: `${stamp}-${texts.size}` });
    texts.set(uri.query, text);
    return uri;
  };
  const pairs = fileChanges(patch).map(({ from, to, before, after, isFolder }) => {
    const shown = (file: string): string => (isFolder ? path.join(file, '*') : file);
    return [vscode.Uri.file(to), from && side(shown(from), before), side(shown(to), after)];
  });
  const provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => texts.get(query),
  });
  try {
    await vscode.commands.executeCommand('vscode.changes', title, pairs);
    return await decide();
  } finally {
    const { tabGroups } = vscode.window;
    await tabGroups.close(
      tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ label }) => label.startsWith(`${title} (`)),
    );
    provider.dispose();
  }
}

/** Applies a patch, and says so in a notification whose button undoes it. */
export async function applyWithUndo(patch: Patch, done: string): Promise<void> {
  const undo = await applyPatch(patch);
  void vscode.window.showInformationMessage(done, 'Undo').then(async (choice) => {
    if (!choice) return;
    await undo().catch((error: unknown) => {
      notify('error', messageOf(error));
    });
    await vscode.commands.executeCommand(commandId('refresh'));
  });
}
