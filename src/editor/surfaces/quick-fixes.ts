import * as vscode from 'vscode';
import { titlesOf } from '../../agents/roster';
import { mayBeCustomization } from '../../agents/watched-paths';
import { commandId } from '../../contributions/ids';
import { sideBySide, spansProducts } from '../../fixes/sharing/side-by-side';
import { trialOf } from '../../fixes/trial';
import { messageOf, type Problem, type QuickFix } from '../../problem';
import { oneLine } from '../../text/markdown';
import { applyPatch, diskAsEdited } from '../apply-patch';
import { notify } from '../notify';
import type { Services } from '../services';

/** The leading underscore marks a command as internal. */
const APPLY = '_selfKnowledge.applyQuickFix';

/** The light bulb: each finding's fix, and on a file's first line the change that brings it to more agents. */
export function registerQuickFixes(
  findingsIn: (document: vscode.TextDocument) => Promise<readonly Problem[]>,
  services: Services,
): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, { start, end }) {
      const { uri, version } = document;
      const here = (await findingsIn(document)).filter(({ line }) => start.line < line && line <= end.line + 1);
      const fixes = new Map(here.flatMap(({ quickFix }) => (quickFix ? [[oneLine(quickFix.title), quickFix]] : [])));
      return [...fixes].map(([title, fix]) => {
        const command = { title, command: APPLY, arguments: [uri, version, fix] };
        return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
          isPreferred: true,
          command,
        });
      });
    },
  };
  const sharing: vscode.CodeActionProvider = {
    async provideCodeActions({ uri }, { start }) {
      if (start.line > 0 || !mayBeCustomization(uri.path)) return [];
      const call = await services.startCall();
      const rows = spansProducts(call.roster) ? await sideBySide(trialOf(call, diskAsEdited()), uri.fsPath) : [];
      return rows.flatMap(({ file, line, remedies }) =>
        remedies
          .filter((remedy) => remedy.patch !== undefined)
          .map(({ agents, advice }) => {
            const title = oneLine(`For ${titlesOf(agents)}: ${advice}`);
            const command = {
              title,
              command: commandId('share'),
              arguments: [{ label: advice, source: { file, line } }],
            };
            return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), { command });
          }),
      );
    },
  };
  return vscode.Disposable.from(
    ...[provider, sharing].map((each) =>
      vscode.languages.registerCodeActionsProvider([{ scheme: 'file' }, { scheme: 'vscode-userdata' }], each, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
    ),
    vscode.commands.registerCommand(APPLY, (uri: vscode.Uri, version: number, fix: QuickFix) =>
      apply(uri, version, fix, services).catch((error: unknown) => {
        notify('error', `${fix.title}: ${messageOf(error)}`);
      }),
    ),
  );
}

/** The fix is tried only now, since the editor asks for fixes at every move of the cursor. */
async function apply(uri: vscode.Uri, version: number, fix: QuickFix, { startCall }: Services): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.version !== version) throw new Error('The file has changed since this fix was offered.');
  const disk = diskAsEdited();
  const { patch, harm } = await trialOf(await startCall(), disk).ofFix(uri.fsPath, fix);
  if (harm) throw new Error(`Not done, since it would make things worse. ${harm}`);
  await applyPatch(patch);
}
