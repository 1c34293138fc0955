// Another release of this product found other files, judged them by other rules and had other tools. None of that is
// a change to the installation, so against its baseline a file counts only if it was touched since.
import { stat } from 'node:fs/promises';
import type { Installation } from '../../installation/installation';
import { maskedText } from '../../loading/masked-text';
import type { Pair } from './diff';
import type { Snapshot } from './snapshot';
import { PRODUCT_ID, type Taken } from './take-snapshots';

type Now = Snapshot & Partial<Taken>;

const FILE_SOURCES = ['workspace', 'user', 'plugin'];

/** `pairs` without the differences that the update of this product explains. `current` is all that there is now. */
export async function withoutUpdate(
  pairs: readonly Pair<Now>[],
  current: readonly Taken[],
  { extensions, toolView }: Installation,
  { format, markedAt }: { readonly format: number; readonly markedAt: string },
): Promise<Pair[]> {
  const touched = await Promise.all(current.map(({ files }) => isAnyTouched(files, Date.parse(markedAt))));
  const untouched: readonly Now[] = current.filter(({ files }, at) => files.length > 0 && !touched[at]);

  const isNoLongerKept = ({ kind, name }: Snapshot): boolean =>
    kind === 'extension'
      ? name.startsWith('vscode.') || extensions.some(({ id, builtin }) => builtin && id === name)
      : kind === 'tool' && toolView === 'unseen';

  return pairs.flatMap(({ before, after }): Pair[] => {
    if ((after ?? before)?.source.name === PRODUCT_ID || (before && isNoLongerKept(before))) return [];
    if (!after) {
      if (!before || isMerelyUnlisted(before, untouched)) return [];
      return [{ before: before.kind === 'tool' ? before : { ...before, description: maskedText(before.description) } }];
    }
    if (!before) return untouched.includes(after) || (format === 1 && isNewInFormat(after)) ? [] : [{ after }];
    if (untouched.includes(after)) {
      const { state, loadsIn } = before;
      const isSwitched = after.isSwitchedOff === true && state === 'on';
      return isSwitched ? [{ before: { ...after, state, loadsIn }, after }] : [];
    }
    // Format 1 masked no description, and called a server off for want of a variable.
    const description = after.files?.length ? maskedText(before.description) : before.description;
    const isStateRuled = after.isBundled === true || (format === 1 && after.kind === 'server' && after.state === 'on');
    return [
      {
        before: { ...before, description, state: isStateRuled ? after.state : before.state },
        after: { ...after, description: (format === 1 && after.summary) || after.description },
      },
    ];
  });
}

/** A file that did not load anyway, or that is still there under another name. */
function isMerelyUnlisted(
  { kind, name, description, state, source }: Snapshot,
  untouched: readonly Snapshot[],
): boolean {
  const isSame = (now: Snapshot): boolean =>
    now.kind === kind &&
    now.state === 'on' &&
    (now.name === name || (kind !== 'server' && description !== '' && now.description === description));
  const isFile = FILE_SOURCES.includes(source.type);
  // A server that was off for want of a variable may still have run.
  return (isFile && kind !== 'server' && state === 'off') || (isFile && untouched.some(isSame));
}

/** The time of a file's last change of any kind, which unlike its modification time a copy or an archive cannot set. */
async function isAnyTouched(files: readonly string[], since: number): Promise<boolean> {
  const stats = await Promise.all(files.map((file) => stat(file).catch(() => undefined)));
  return stats.some((each) => each !== undefined && each.ctimeMs > since);
}

function isNewInFormat({ source, isImported = false }: Now): boolean {
  return source.type === 'approvals' || isImported;
}
