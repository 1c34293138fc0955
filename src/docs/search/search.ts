import type { Tokenizer } from '../../text/tokenizer';
import type { SearchResult } from '../results';
import { coverageOf } from './coverage';
import { excerptOf } from './excerpt';
import { parseQuery } from './query';
import { rank, type Ranked } from './rank';
import type { SourceIndex } from '../index/source-index';

const FIRST_EXCERPT_LENGTH = 1000;
const EXCERPT_LENGTH = 450;
const MAX_UNKNOWN_WORDS = 8;
const WEAK_SHARE = 0.6;
const SECTIONS_JUDGED = 10;

export function search(
  text: string,
  limit: number,
  indexes: readonly SourceIndex[],
  tokenizer: Tokenizer,
): Pick<SearchResult, 'coverage' | 'hits' | 'unknownWords'> {
  const query = parseQuery(text, indexes);
  const ranked = rank(query, indexes, Math.max(limit, SECTIONS_JUDGED));
  const coverage = coverageOf(ranked.slice(0, SECTIONS_JUDGED), query);
  // A hit that shares just a word with the question is noise beside one that answers it.
  const isWorthListing = (hit: Ranked): boolean =>
    hit.score >= (ranked[0]?.score ?? 0) * WEAK_SHARE || coverageOf([hit], query) === 'good';
  const hits = ranked
    .filter(isWorthListing)
    .slice(0, coverage === 'none' ? 0 : limit)
    .flatMap(({ page, index, score }, position) => {
      const section = page.outline.sections[index];
      if (!section) return [];
      const excerpt = excerptOf(
        page,
        section,
        query,
        tokenizer,
        position === 0 ? FIRST_EXCERPT_LENGTH : EXCERPT_LENGTH,
      );
      return { ...page.locationOf(section), score: Math.round(score * 100) / 100, excerpt };
    });
  const unknown = query.words.filter(({ term, isGuess }) => term === undefined || (isGuess && term.length > 1));
  return {
    coverage,
    hits,
    unknownWords: [...new Set(unknown.map(({ spelling }) => spelling))].slice(0, MAX_UNKNOWN_WORDS),
  };
}
