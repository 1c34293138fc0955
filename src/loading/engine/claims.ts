import { displayPath } from '../../files/paths';
import type { Places } from '../../installation/installation';
import { HARNESS_IDS, type ByAgent, type AgentId } from '../customizations';
import { blocks, type Finding } from '../findings/finding';
import type { Origin, SourceBase } from '../rules';

/** Which harnesses find a file, and where in the order of each. */
export type Claims<S extends SourceBase> = ByAgent<{ readonly source: S; readonly rank: number }>;

export async function claimsByFile<S extends SourceBase>(
  sources: Readonly<Record<AgentId, readonly S[]>>,
): Promise<Map<string, Claims<S>>> {
  const claims = new Map<string, Claims<S>>();
  for (const [id, ofHarness] of Object.entries(sources) as [AgentId, S[]][]) {
    let rank = 0;
    for (const source of ofHarness) {
      for (const file of await source.files) claims.set(file, { [id]: { source, rank: rank++ }, ...claims.get(file) });
    }
  }
  return claims;
}

export function firstSource<S extends SourceBase>(claims: Claims<S>): S | undefined {
  return HARNESS_IDS.map((id) => claims[id]?.source).find(Boolean);
}

export interface Contender extends Origin {
  readonly file: string;
  /** What it is made of. A copy is no mistake. */
  readonly content: string;
}

export function displacedBy(winner: Contender, loser: Contender, places: Places, line?: number): Finding {
  const isCopy = winner.content === loser.content;
  const cause = `${displayPath(winner.file, places)} has ${isCopy ? 'a copy of it' : 'one of the same name'}, which wins.`;
  const deliberate = isCopy || winner.scope !== loser.scope;
  return blocks('duplicate-name', cause, 'Rename or remove one of the two.', { line, deliberate });
}
