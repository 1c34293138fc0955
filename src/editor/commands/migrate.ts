import * as vscode from 'vscode';
import { MIGRATION_TITLE } from '../../compatibility';
import { planFixes, type FixSubject } from '../../fixes/plan';
import { migrationTrial, showMigration } from '../../reports/migration';
import { counted, oneLine } from '../../text/markdown';
import { perform } from '../actions';
import { diskAsEdited } from '../apply-patch';
import type { Services } from '../services';
import { applyWithUndo, whileShowing } from './review-patch';

/** Lets the person review and pick the fixes, of one file or of all, then shows what needs a hand. */
export async function migrate({ startCall }: Services, file?: string): Promise<void> {
  const trial = migrationTrial(await startCall(), diskAsEdited());
  const plan = (wanted: (subject: FixSubject) => boolean): ReturnType<typeof planFixes> =>
    Promise.resolve(
      vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Trying the fixes' }, () =>
        planFixes(trial, wanted),
      ),
    );
  const offered = await plan((subject) => subject.file === (file ?? subject.file));
  if (offered.fixes.length > 0) {
    const items = offered.fixes.map(({ key, name, path, steps }) => ({
      key,
      label: asLabel(name),
      description: asLabel(path),
      detail: asLabel(steps.join('. ')),
      picked: true,
    }));
    const picked = await whileShowing(MIGRATION_TITLE, offered.patch, () =>
      vscode.window.showQuickPick(items, {
        title: MIGRATION_TITLE,
        placeHolder: 'Untick what should stay. The changes are shown below',
        canPickMany: true,
        ignoreFocusOut: true,
      }),
    );
    if (!picked) return;
    // Links between the files depend on which of them move, so a part of the fixes is planned anew.
    const { fixes, patch } =
      picked.length === items.length ? offered : await plan(({ key }) => picked.some((item) => item.key === key));
    if (fixes.length > 0) await applyWithUndo(patch, `${MIGRATION_TITLE}: fixed ${counted(fixes.length, 'item')}.`);
  }
  await perform(showMigration());
}

/** A picker draws `$(name)` as an icon. */
function asLabel(text: string): string {
  return oneLine(text, 300).replaceAll('$(', '\\$(');
}
