import type { Tokenizer } from '../../text/tokenizer';
import type { Hit } from '../results';
import { excerptOf } from './excerpt';
import { parseQuery, type Query } from './query';
import { rank, type Ranked } from './rank';
import type { SourceIndex } from './source-index';

export interface Found {
  readonly hits: Hit[];
  /** Words of the question that no page has. */
  readonly unknownWords: string[];
}

const FIRST_EXCERPT_LENGTH = 1000;
const EXCERPT_LENGTH = 450;
const MAX_UNKNOWN_WORDS = 8;

export function search(text: string, limit: number, indexes: readonly SourceIndex[], tokenizer: Tokenizer): Found {
  const query = parseQuery(text, tokenizer, indexes);
  const ranked = rank(query, indexes, Math.max(limit, 10));
  const unknown = query.subjects.filter(({ term }) => term === undefined).map(({ spelling }) => spelling);
  const hits = (ranked.some((hit) => isOnTopic(hit, query)) ? ranked.slice(0, limit) : []).flatMap(
    ({ page, index, score }, position) => {
      const section = page.outline.sections[index];
      if (!section) return [];
      return {
        ...page.place(section),
        score: Math.round(score * 100) / 100,
        excerpt: excerptOf(page, section, query, tokenizer, position === 0 ? FIRST_EXCERPT_LENGTH : EXCERPT_LENGTH),
      };
    },
  );
  return { hits, unknownWords: [...new Set(unknown)].slice(0, MAX_UNKNOWN_WORDS) };
}

export function isOnTopic({ matched }: Ranked, { subjects, terms }: Query): boolean {
  const found = new Set(terms.filter((_, slot) => matched[slot]).map(({ term }) => term));
  const covered = subjects.filter(({ term }) => term !== undefined && found.has(term));
  const sum = (list: typeof subjects): number => list.reduce((total, { rarity }) => total + rarity, 0);
  return covered.length >= 3 || sum(covered) >= 0.3 * sum(subjects);
}
