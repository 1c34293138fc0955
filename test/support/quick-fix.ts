import { rosterFor } from '../../src/agents/roster';
import { movedPath } from '../../src/fixes/draft';
import { planFixes } from '../../src/fixes/plan';
import { Trial } from '../../src/fixes/trial';
import { writePatch } from '../../src/fixes/write-patch';
import type { Installation } from '../../src/installation/installation';
import { Disk } from '../../src/loading/disk';

export { editedText } from '../../src/fixes/draft';

export function trialOf(installation: Installation, harnesses?: string[]) {
  return new Trial({ installation, lineup: rosterFor(installation, { harnesses }), disk: new Disk() });
}

/** Does what `check --fix` does. Gives each fixed file's last path, with the titles of its fixes. */
export async function applyAllQuickFixes(installation: Installation, agents?: string[]) {
  const { fixes, patch } = await planFixes(trialOf(installation, agents));
  await writePatch(patch);
  return new Map(fixes.map(({ file, steps }) => [movedPath(file, patch.moves), steps]));
}
