import type { DocsPage } from '../files/page';
import type { SourceKind } from '../sources/sources';
import type { Query } from './query';
import { Scorer, type SectionScore } from './scorer';
import type { SourceIndex } from '../index/source-index';

export interface Ranked extends SectionScore {
  readonly page: DocsPage;
}

const CANDIDATE_PAGES = 50;
const CANDIDATE_TERMS = 16;
/** Nearly every README has an "Installation", and the one that is meant is usually the workspace's. */
const SOURCE_WEIGHTS: Readonly<Record<SourceKind, number>> = {
  workspace: 1,
  guide: 1,
  folder: 1,
  manual: 0.6,
  extension: 0.6,
};
const FURTHER_HIT_OF_PAGE = 0.9;
const FURTHER_HIT_OF_EXTENSIONS = 0.7;

/** The best sections of these sources, best first. */
export function rank(query: Query, indexes: readonly SourceIndex[], limit: number): Ranked[] {
  const totals = { pages: 0, sections: 0, bodyTerms: 0 };
  for (const index of indexes) {
    for (const key of ['pages', 'sections', 'bodyTerms'] as const) totals[key] += index.totals[key];
  }
  const scored = indexes.flatMap((index) => {
    const terms = query.terms.map(({ term }) => term).filter((term) => index.sectionsWith(term) > 0);
    if (terms.length === 0) return [];
    const scorer = new Scorer(query, index.dictionary, totals);
    return index.candidates(terms.slice(0, CANDIDATE_TERMS), CANDIDATE_PAGES).flatMap((candidate) => {
      const { page } = candidate;
      const sections = sorted(scorer.score(candidate)).slice(0, limit);
      return sections.map(({ index, matches, holdsHeading, score }, place) => ({
        page,
        index,
        matches,
        holdsHeading,
        score: score * SOURCE_WEIGHTS[page.source.kind] * FURTHER_HIT_OF_PAGE ** place,
      }));
    });
  });
  // Sources may overlap, as when the guide is one of the workspace's docs.
  const owners = new Map<string, DocsPage>();
  const distinct = sorted(scored).filter(({ page }) => {
    if (!owners.has(page.file)) owners.set(page.file, page);
    return owners.get(page.file) === page;
  });
  return sorted(withExtensionsDamped(distinct)).slice(0, limit);
}

/** However many extensions say the same thing, they leave room for the other sources. */
function withExtensionsDamped(ranked: readonly Ranked[]): Ranked[] {
  let share = 1;
  return ranked.map((hit) => {
    if (hit.page.source.kind !== 'extension') return hit;
    const score = hit.score * share;
    share *= FURTHER_HIT_OF_EXTENSIONS;
    return { ...hit, score };
  });
}

function sorted<Scored extends SectionScore>(scored: Scored[]): Scored[] {
  return scored.sort((a, b) => b.score - a.score);
}
