import * as vscode from 'vscode';
import type { Patch } from '../../fixes/draft';
import { Trial } from '../../fixes/trial';
import { messageOf, type Problem } from '../../problem';
import { oneLine } from '../../text/markdown';
import { applyPatch, diskAsEdited } from '../apply-patch';
import { notify } from '../notify';
import type { Services } from '../services';

/** The leading underscore marks a command as internal. */
const APPLY = '_selfKnowledge.applyQuickFix';

/** Offers each fix together with the changes that keep links whole. One that would do harm is greyed out, with why. */
export function registerQuickFixes(
  findingsIn: (document: vscode.TextDocument) => Promise<readonly Problem[]>,
  { startCall }: Services,
): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, { start, end }) {
      const disk = diskAsEdited();
      const here = (await findingsIn(document)).filter(({ line }) => start.line < line && line <= end.line + 1);
      const fixes = new Map(here.flatMap(({ quickFix }) => (quickFix ? [[oneLine(quickFix.title), quickFix]] : [])));
      if (fixes.size === 0) return [];
      const { installation, roster } = await startCall();
      const trial = new Trial({ installation, lineup: roster, disk });
      const actions = [...fixes].map(async ([title, fix]) => {
        const { patch, harm } = await trial.ofFix(document.uri.fsPath, fix);
        const { rewrites, moves } = patch;
        const command = { title, command: APPLY, arguments: [title, { rewrites, moves }] };
        const offer = harm ? { disabled: { reason: oneLine(harm) } } : { isPreferred: true, command };
        return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), offer);
      });
      return Promise.all(actions);
    },
  };
  return vscode.Disposable.from(
    vscode.languages.registerCodeActionsProvider([{ scheme: 'file' }, { scheme: 'vscode-userdata' }], provider, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    vscode.commands.registerCommand(APPLY, async (title: string, patch: Patch) => {
      await applyPatch(patch).catch((error: unknown) => {
        notify('error', `${title}: ${messageOf(error)}`);
      });
    }),
  );
}
