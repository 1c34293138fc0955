import { Tokenizer } from '../../text/tokenizer';
import type { SourceIndex } from '../index/source-index';
import type { Coverage, SearchResult } from '../results';
import { isProjectSource } from '../sources/source';
import { coverageOf, isSubjectOf } from './coverage';
import { excerptOf } from './excerpt';
import { isAboutProject, parseQuery } from './query';
import { rank, type Ranked } from './rank';

const FIRST_EXCERPT_LENGTH = 1000;
const EXCERPT_LENGTH = 450;
const MAX_UNKNOWN_WORDS = 8;
/** A hit with less than this share of the best score is listed only if it covers the question. */
const WEAK_SHARE = 0.6;
/** The answer is good only if one of the first few hits is, and is refused only if none of these comes near. */
const SECTIONS_READ = 3;
const SECTIONS_JUDGED = 10;
/** What docs weigh that a question is not for: others' in one about "our" project, the agent's in one on ordinary work. */
const OUTSIDER_WEIGHT = 0.5;
const NAMES_THIS_PRODUCT = /self.?knowledge|@self\b|@agent\b|\bthis extension\b/i;

const tokenizer = new Tokenizer();

interface SearchOptions {
  readonly limit: number;
  /** False where the caller chose the sources, so that none of them is out of place. */
  readonly isEverywhere: boolean;
  readonly isOrdinaryWork: boolean;
}

export function search(
  text: string,
  indexes: readonly SourceIndex[],
  { limit, isEverywhere, isOrdinaryWork }: SearchOptions,
): Pick<SearchResult, 'coverage' | 'hits' | 'unknownWords'> {
  const query = parseQuery(text, indexes);
  const [wantsProject, wantsManual] = [
    isEverywhere && isAboutProject(text),
    !isEverywhere || NAMES_THIS_PRODUCT.test(text),
  ];
  const isOutsider = ({ page: { source } }: Ranked): boolean =>
    wantsProject ? !isProjectSource(source) : isEverywhere && isOrdinaryWork && source.kind === 'agent';
  const weightOf = (hit: Ranked): number => {
    const { kind, weight } = hit.page.source;
    if (kind !== 'manual') return isOutsider(hit) ? weight * OUTSIDER_WEIGHT : weight;
    // The manual's examples have words on every subject, but it answers only questions about this product.
    if (wantsManual) return 1;
    return !wantsProject && !isOrdinaryWork && isSubjectOf(hit, query) ? weight : 0;
  };
  const coverageBy = (hit: Ranked): Coverage => {
    const coverage = coverageOf(hit, query);
    if (!isOutsider(hit)) return coverage;
    return coverage === 'good' ? 'partial' : 'none';
  };

  const all = rank(query, indexes, Math.max(limit, SECTIONS_JUDGED), weightOf);
  // A question that other docs answer best is not about this product.
  const isManual = (hit?: Ranked): boolean => hit?.page.source.kind === 'manual';
  const isAnsweredElsewhere = !wantsManual && all[0] && !isManual(all[0]) && coverageBy(all[0]) === 'good';
  const ranked = isAnsweredElsewhere ? all.filter((hit) => !isManual(hit)) : all;
  const judged = ranked.slice(0, SECTIONS_JUDGED).map(coverageBy);
  const weak = judged.every((each) => each === 'none') ? 'none' : 'partial';
  const coverage = judged.slice(0, SECTIONS_READ).includes('good') ? 'good' : weak;
  const hits = ranked
    .filter((hit) => hit.score >= (ranked[0]?.score ?? 0) * WEAK_SHARE || coverageBy(hit) === 'good')
    .slice(0, coverage === 'none' ? 0 : limit)
    .flatMap(({ page, index, score }, position) => {
      const section = page.outline.sections[index];
      if (!section) return [];
      const length = position === 0 || page.source.isFaq ? FIRST_EXCERPT_LENGTH : EXCERPT_LENGTH;
      const excerpt = excerptOf(page, section, query, tokenizer, length);
      return { ...page.locationOf(section), score: Math.round(score * 100) / 100, excerpt };
    });
  return { coverage, hits, unknownWords: query.unknownWords.slice(0, MAX_UNKNOWN_WORDS) };
}
