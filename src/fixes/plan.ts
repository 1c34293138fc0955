import { isLost } from '../compatibility';
import type { Checked, CheckedServer, Customizations } from '../loading/customizations';
import type { Problem, QuickFix } from '../problem';
import { isAtOrBelow, type Draft } from './draft';
import { subjectKey } from './harm';
import type { Trial } from './trial';

/** A file or server that a plan is about, at its path before any move. */
export interface FixSubject extends Pick<Checked, 'name' | 'path' | 'file' | 'scope'> {
  readonly key: string;
  readonly kind: string;
}

export interface PlannedFix extends FixSubject {
  /** The message of the first problem that it mends. */
  readonly cause: string;
  /** The titles of its quick fixes, in order. */
  readonly steps: readonly string[];
}

/** A problem that a plan leaves. Its `path` and `line` are those after the plan, and its `file` is where it is now. */
export interface Leftover
  extends Omit<FixSubject, 'key'>, Pick<Problem, 'code' | 'severity' | 'line' | 'message' | 'fix'> {
  /** It has a quick fix, which was not chosen or is withheld. */
  readonly isFixable: boolean;
  /** What its quick fix would make worse. */
  readonly withheld?: string;
}

export interface Plan {
  readonly fixes: readonly PlannedFix[];
  readonly patch: Draft;
  readonly leftovers: readonly Leftover[];
}

type Item = Customizations['files'][number] | CheckedServer;

interface Progress {
  readonly draft: Draft;
  /** The draft with its links kept whole. */
  readonly patch: Draft;
  /** The fixes applied so far, by their subject's key. */
  readonly applied: ReadonlyMap<string, readonly QuickFix[]>;
}

/** A file takes one fix in a round, so this is also the most fixes that one file gets. */
const MAX_ROUNDS = 100;

/** Every quick fix of the `wanted` files and servers that makes nothing worse, as one patch, and what is then left. */
export async function planFixes(trial: Trial, wanted: (subject: FixSubject) => boolean = () => true): Promise<Plan> {
  const subjects = itemsOf(await trial.check(trial.start))
    .filter((item) => !isAlias(item))
    .flatMap((item) =>
      fixableIn(item)
        .slice(0, 1)
        .map(({ message }) => ({ ...subjectOf(item), cause: message })),
    )
    .filter(wanted);
  const refusals = new Map<string, string>();

  /** Most fixes are harmless, so they are tried together, and halved only to find one that is not. */
  async function extended(progress: Progress, group: readonly FixSubject[]): Promise<Progress> {
    if (group.length === 0) return progress;
    const next = await mended(progress, new Set(group.map(({ key }) => key)), trial);
    const { patch, harm } = await trial.of(next.draft);
    if (harm === undefined) return { ...next, patch };
    if (group.length > 1) {
      const half = group.length >> 1;
      return extended(await extended(progress, group.slice(0, half)), group.slice(half));
    }
    for (const { key } of group) refusals.set(key, harm);
    return progress;
  }

  const { patch, applied } = await extended({ draft: trial.start, patch: trial.start, applied: new Map() }, subjects);
  const fixes = subjects.flatMap((subject) => {
    const steps = applied.get(subject.key)?.map(({ title }) => title);
    return steps ? [{ ...subject, steps: [...new Set(steps)] }] : [];
  });
  const leftovers = await leftoversOf(patch, trial, refusals);
  return { fixes, patch, leftovers };
}

/** Applies the subjects' fixes until none is offered, since one fix often uncovers the next fault. */
async function mended(progress: Progress, keys: ReadonlySet<string>, trial: Trial): Promise<Progress> {
  let { draft } = progress;
  const applied = new Map(progress.applied);
  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    const checked = draft;
    const touched: string[] = [];
    for (const item of itemsOf(await trial.check(checked))) {
      const key = keyIn(checked, item);
      const earlier = applied.get(key) ?? [];
      // Two agents may each want the other's fix undone.
      const fix = fixableIn(item)
        .map(({ quickFix }) => quickFix)
        .find((offer) => !earlier.some((each) => JSON.stringify(each) === JSON.stringify(offer)));
      if (!fix || !keys.has(key)) continue;
      // A fix is made for the files as they were checked.
      const places = [fix.moveFrom ?? item.file, fix.moveTo ?? item.file].map((each) => each.toLowerCase());
      if (places.some((one) => touched.some((other) => isAtOrBelow(one, other) || isAtOrBelow(other, one)))) continue;
      touched.push(...places);
      applied.set(key, [...earlier, fix]);
      draft = await draft.withFix(item.file, fix);
    }
    if (draft === checked) break;
  }
  return { ...progress, draft, applied };
}

/** Errors, warnings for an agent that stays, and whatever keeps a file from moving on to that agent. */
async function leftoversOf(patch: Draft, trial: Trial, refusals: ReadonlyMap<string, string>): Promise<Leftover[]> {
  const { lineup } = trial.context;
  const leaving = lineup.inPlay.filter(({ replacedBy }) => replacedBy && lineup.inPlay.length > 1).map(({ id }) => id);
  return itemsOf(await trial.check(patch)).flatMap((item) => {
    const { kind, name, path, scope } = subjectOf(item);
    const file = patch.originOf(item.file) ?? item.file;
    return item.problems
      .filter(({ quickFix }) => !(quickFix && isAlias(item)))
      .filter(({ harnesses = [] }) => harnesses.length === 0 || harnesses.some((id) => !leaving.includes(id)))
      .filter(({ severity, blocks }) => severity !== 'info' || (blocks && leaving.length > 0 && isLost(item)))
      .filter(({ severity }) => severity !== 'info' || scope !== 'extension')
      .map(({ code, severity, line, message, fix, quickFix }) => {
        const withheld = quickFix && (quickFix.caution ?? refusals.get(keyIn(patch, item)));
        return {
          kind,
          name,
          path,
          file,
          scope,
          code,
          severity,
          line,
          message,
          fix,
          isFixable: Boolean(quickFix),
          withheld,
        };
      });
  });
}

function itemsOf({ files, servers }: Customizations): Item[] {
  return [...files, ...servers];
}

/** A note marks what is probably on purpose, so its fix is left to the light bulb. */
function fixableIn({ problems }: Item): Problem[] {
  return problems.filter(({ severity, quickFix }) => quickFix && !quickFix.caution && severity !== 'info');
}

/** A file that a symbolic link lists a second time is fixed under its first path. */
function isAlias(item: Item): boolean {
  return 'sameAs' in item && item.sameAs !== undefined;
}

function subjectOf(item: Item): FixSubject {
  const { name, path, file, scope } = item;
  return { key: subjectKey(item), kind: 'kind' in item ? item.kind : 'server', name, path, file, scope };
}

function keyIn(draft: Draft, item: Item): string {
  return subjectKey(item, draft.originOf(item.file));
}
