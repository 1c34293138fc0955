import { titlesOf } from '../../agents/roster';
import { sideBySide } from '../../fixes/sharing/side-by-side';
import { InputError } from '../../problem';
import { trialOf } from '../../fixes/trial';
import type { TreeNode } from '../../view/node';
import { diskAsEdited } from '../apply-patch';
import type { Services } from '../services';
import { applyWithUndo } from './review-patch';

/** Makes the change that a row names, worked out anew for the files as they are now. */
export async function share(
  { startCall }: Services,
  { label, source }: Pick<TreeNode, 'label' | 'source'>,
): Promise<void> {
  const rows = await sideBySide(trialOf(await startCall(), diskAsEdited()), source?.file);
  const remedy = rows.flatMap(({ remedies }) => remedies).find(({ advice }) => advice === label);
  if (!remedy?.patch) throw new InputError('The files have changed since this was offered.');
  await applyWithUndo(await remedy.patch(), `It is now shared with ${titlesOf(remedy.agents)}.`);
}
