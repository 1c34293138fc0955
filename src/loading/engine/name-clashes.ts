// What files that are each sound do to one another.
import { displayPath } from '../../files/paths';
import type { Installation, Places } from '../../installation/installation';
import { displacedBy, type Claims, type Contender } from './claims';
import type { FileKind, AgentId } from '../customizations';
import { degrades, type Finding } from '../findings/finding';
import type { FileSource, Harness, LoadResult } from '../rules';
import { fieldOf, type Field } from '../markdown/front-matter';

/** A file with each harness's verdict on it alone. */
export interface Judged extends Contender {
  readonly kind: FileKind;
  readonly claims: Claims<FileSource>;
  readonly fields: readonly Field[];
  readonly verdicts: Partial<Record<AgentId, LoadResult>>;
  readonly findings: Record<AgentId, Finding[]>;
}

const LIST_FULL = degrades(
  'skill-list-full',
  'The list of skills in the prompt is full before it, so the model gets at most its name.',
  'Remove skills that are not used, or shorten their descriptions.',
  { deliberate: true },
);

/** Adds the findings that files have because of other files. */
export function settleRivals(judged: readonly Judged[], harness: Harness, installation: Installation): void {
  const { id } = harness;
  settleNames(judged, id, installation.places);
  const skills = judged.flatMap((file) => {
    const verdict = file.verdicts[id];
    return verdict && file.kind === 'skill' && !isBlocked(file.findings[id]) ? [{ ...file, verdict }] : [];
  });
  for (const { findings, verdicts, verdict } of harness.crowdedOut?.(skills, installation) ?? []) {
    findings[id].push(LIST_FULL);
    verdicts[id] = { ...verdict, promptText: verdict.name };
  }
}

function isBlocked(findings: readonly Finding[]): boolean {
  return findings.some(({ effect }) => effect === 'blocks');
}

/** Of two files with one identity the first wins. Two agents with one name both load, and cannot be told apart. */
function settleNames(judged: readonly Judged[], id: AgentId, places: Places): void {
  const rank = ({ claims }: Judged): number => claims[id]?.rank ?? 0;
  const owners = new Map<string, Judged>();
  const agents = new Map<string, Judged>();
  for (const each of judged.toSorted((a, b) => rank(a) - rank(b))) {
    const { kind, claims, verdicts, findings, fields } = each;
    const { identity, namespaced, name } = verdicts[id] ?? {};
    if (claims[id]?.source.findings?.length) continue;
    const line = fieldOf(fields, 'name')?.from;
    if (identity !== undefined) {
      const owner = owners.get(`${kind} ${identity}`);
      if (owner) findings[id].push(displacedBy(owner, each, places, line));
      else if (!namespaced) owners.set(`${kind} ${identity}`, each);
    }
    if (kind !== 'agent' || !name || each.scope === 'plugin' || isBlocked(findings[id])) continue;
    const twin = agents.get(name);
    const cause = twin && `${displayPath(twin.file, places)} has the same name, so the model cannot tell them apart.`;
    if (cause) findings[id].push(degrades('duplicate-name', cause, 'Rename one of the two.', { line }));
    else agents.set(name, each);
  }
}
