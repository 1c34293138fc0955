import type { DocsPage } from '../files/page';
import type { SourceIndex } from '../index/source-index';
import type { SourceKind } from '../sources/source';
import type { Query } from './query';
import { Scorer, type SectionScore } from './scorer';

export interface Ranked extends SectionScore {
  readonly page: DocsPage;
}

const CANDIDATE_PAGES = 50;
const CANDIDATE_TERMS = 16;
/** What the score of each further hit is multiplied by: from one page, and from extensions or libraries. */
const FURTHER_HIT_OF_PAGE = 0.9;
const FURTHER_HIT_OF_KIND: Partial<Record<SourceKind, number>> = { extension: 0.7, library: 0.9 };

/** The best sections of these sources, best first. A section whose weight is zero is left out. */
export function rank(
  query: Query,
  indexes: readonly SourceIndex[],
  limit: number,
  weightOf: (section: Ranked) => number,
): Ranked[] {
  const totals = { pages: 0, sections: 0, bodyTerms: 0 };
  for (const index of indexes) {
    for (const key of ['pages', 'sections', 'bodyTerms'] as const) totals[key] += index.totals[key];
  }
  const scored = indexes.flatMap((index) => {
    const terms = query.terms.map(({ term }) => term).filter((term) => index.sectionsWith(term) > 0);
    if (terms.length === 0) return [];
    const scorer = new Scorer(query, index.dictionary, totals);
    return index.candidates(terms.slice(0, CANDIDATE_TERMS), CANDIDATE_PAGES).flatMap((candidate) =>
      sorted(scorer.score(candidate))
        .slice(0, limit)
        .map((section, place) => {
          const hit = { ...section, page: candidate.page };
          return { ...hit, score: section.score * weightOf(hit) * FURTHER_HIT_OF_PAGE ** place };
        })
        .filter(({ score }) => score > 0),
    );
  });
  // Sources may overlap, as when the guide is one of the workspace's docs.
  const owners = new Map<string, DocsPage>();
  const distinct = sorted(scored).filter(({ page }) => {
    if (!owners.has(page.file)) owners.set(page.file, page);
    return owners.get(page.file) === page;
  });
  return sorted(withRepeatsDamped(distinct)).slice(0, limit);
}

/** However many extensions or libraries say the same thing, they leave room for the other sources. */
function withRepeatsDamped(ranked: readonly Ranked[]): Ranked[] {
  const shares = new Map<SourceKind, number>();
  return ranked.map((hit) => {
    const { kind } = hit.page.source;
    const share = shares.get(kind) ?? 1;
    shares.set(kind, share * (FURTHER_HIT_OF_KIND[kind] ?? 1));
    return share === 1 ? hit : { ...hit, score: hit.score * share };
  });
}

function sorted<Scored extends SectionScore>(scored: Scored[]): Scored[] {
  return scored.sort((a, b) => b.score - a.score);
}
