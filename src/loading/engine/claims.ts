import type { ByAgent } from '../customizations';
import type { LoadingAgent, SourceBase } from '../rules';

/** The places where one agent looks, in its own order. */
export interface AgentSources<Source extends SourceBase> {
  readonly agent: LoadingAgent;
  readonly sources: readonly Source[];
}

/** Which agents find a file, and how early in the order of each. */
export type Claims<Source extends SourceBase> = ByAgent<{ readonly source: Source; readonly rank: number }>;

export async function claimsByFile<Source extends SourceBase>(
  searches: readonly AgentSources<Source>[],
): Promise<Map<string, Claims<Source>>> {
  const claims = new Map<string, Claims<Source>>();
  for (const { agent, sources } of searches) {
    let rank = 0;
    for (const source of sources) {
      for (const file of await source.files) {
        const earlier = claims.get(file);
        claims.set(file, { ...earlier, [agent.id]: earlier?.[agent.id] ?? { source, rank: rank++ } });
      }
    }
  }
  return claims;
}

export function firstSource<Source extends SourceBase>(claims: Claims<Source> = {}): Source | undefined {
  return Object.values(claims)[0]?.source;
}
