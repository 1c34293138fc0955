import type { Page } from '../files/page';
import type { SourceKind } from '../sources';
import type { Query } from './query';
import { Scorer, type SectionScore } from './scorer';
import type { SourceIndex } from './source-index';

export interface Ranked extends SectionScore {
  readonly page: Page;
}

export const R = { pages: 40, samePage: 0.9, terms: 16 };
/** Nearly every README has an "Installation", and the one that is meant is usually the workspace's. */
const SOURCE_WEIGHTS: Readonly<Record<SourceKind, number>> = {
  workspace: 1,
  guide: 1,
  folder: 1,
  manual: 0.9,
  extension: 0.7,
};
const FURTHER_EXTENSION_HIT = 0.85;

/** The best sections of these sources, best first. */
export function rank(query: Query, indexes: readonly SourceIndex[], limit: number): Ranked[] {
  const totals = { pages: 0, sections: 0, bodyTerms: 0 };
  for (const index of indexes) {
    for (const key of ['pages', 'sections', 'bodyTerms'] as const) totals[key] += index.totals[key];
  }
  const scored = indexes.flatMap((index) => {
    const terms = query.terms.map(({ term }) => term).filter((term) => index.vocabulary.sectionsWith(term) > 0);
    if (terms.length === 0) return [];
    const scorer = new Scorer(query, index.vocabulary, totals);
    return index
      .candidates(terms.slice(0, R.terms), Math.max(R.pages, limit))
      .flatMap(({ page, terms: pageTerms }) =>
        scorer
          .score(pageTerms)
          .map((section) => ({ ...section, page, score: section.score * SOURCE_WEIGHTS[page.source.kind] })),
      );
  });
  const seen = new Set<string>();
  // Sources may overlap, as when the guide is one of the workspace's docs.
  const distinct = sorted(scored).filter(({ page, index }) => seen.size < seen.add(`${index} ${page.file}`).size);
  const varied = damped(distinct, R.samePage, ({ page }) => page);
  return damped(varied, FURTHER_EXTENSION_HIT, ({ page }) => page.source.kind === 'extension' || undefined).slice(
    0,
    limit,
  );
}

/** Lowers each further hit of a group by `factor` again, so that no group fills the answer. */
function damped(ranked: readonly Ranked[], factor: number, groupOf: (hit: Ranked) => unknown): Ranked[] {
  const shares = new Map<unknown, number>();
  return sorted(
    ranked.map((hit) => {
      const group = groupOf(hit);
      const share = shares.get(group) ?? 1;
      if (group !== undefined) shares.set(group, share * factor);
      return { ...hit, score: hit.score * share };
    }),
  );
}

function sorted(ranked: Ranked[]): Ranked[] {
  return ranked.sort((a, b) => b.score - a.score);
}
