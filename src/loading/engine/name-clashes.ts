// What files that are each sound do to one another.
import { displayPath } from '../../files/paths';
import type { Installation, Places } from '../../installation/installation';
import { displacedBy, type Claims, type Contender } from './claims';
import type { FileKind, HarnessId } from '../customizations';
import { degrades, type Flaw } from '../findings/finding';
import type { FileSource, Harness, Verdict } from '../rules';
import { fieldOf, type Field } from '../markdown/front-matter';

/** A file with each harness's verdict on it alone. */
export interface Judged extends Contender {
  readonly kind: FileKind;
  readonly claims: Claims<FileSource>;
  readonly fields: readonly Field[];
  readonly verdicts: Partial<Record<HarnessId, Verdict>>;
  readonly flaws: Record<HarnessId, Flaw[]>;
}

const LIST_FULL = degrades(
  'skill-list-full',
  'The list of skills in the prompt is full before it, so the model gets at most its name.',
  'Remove skills that are not used, or shorten their descriptions.',
  { deliberate: true },
);

/** Adds the flaws that files have because of other files. */
export function settleRivals(judged: readonly Judged[], harness: Harness, installation: Installation): void {
  const { id } = harness;
  settleNames(judged, id, installation.places);
  const skills = judged.flatMap((file) => {
    const verdict = file.verdicts[id];
    return verdict && file.kind === 'skill' && !isBlocked(file.flaws[id]) ? [{ ...file, verdict }] : [];
  });
  for (const { flaws, verdicts, verdict } of harness.crowdedOut?.(skills, installation) ?? []) {
    flaws[id].push(LIST_FULL);
    verdicts[id] = { ...verdict, promptText: verdict.name };
  }
}

function isBlocked(flaws: readonly Flaw[]): boolean {
  return flaws.some(({ effect }) => effect === 'blocks');
}

/** Of two files with one identity the first wins. Two agents with one name both load, and cannot be told apart. */
function settleNames(judged: readonly Judged[], id: HarnessId, places: Places): void {
  const rank = ({ claims }: Judged): number => claims[id]?.rank ?? 0;
  const owners = new Map<string, Judged>();
  const agents = new Map<string, Judged>();
  for (const each of judged.toSorted((a, b) => rank(a) - rank(b))) {
    const { kind, claims, verdicts, flaws, fields } = each;
    const { identity, namespaced, name } = verdicts[id] ?? {};
    if (claims[id]?.source.flaws?.length) continue;
    const line = fieldOf(fields, 'name')?.from;
    if (identity !== undefined) {
      const owner = owners.get(`${kind} ${identity}`);
      if (owner) flaws[id].push(displacedBy(owner, each, places, line));
      else if (!namespaced) owners.set(`${kind} ${identity}`, each);
    }
    if (kind !== 'agent' || !name || each.scope === 'plugin' || isBlocked(flaws[id])) continue;
    const twin = agents.get(name);
    const cause = twin && `${displayPath(twin.file, places)} has the same name, so the model cannot tell them apart.`;
    if (cause) flaws[id].push(degrades('duplicate-name', cause, 'Rename one of the two.', { line }));
    else agents.set(name, each);
  }
}
