import type { Coverage } from '../results';
import type { TermMatch } from './matcher';
import { bestPassage } from './passage';
import type { Query } from './query';
import type { SectionScore } from './scorer';

// These thresholds were chosen on the sets that test/bench/README.md describes.

/** A short question must be matched almost whole, while no section has every word of a long one. */
const GOOD_FIT = { least: 0.3, dividedByWords: 0.6, most: 0.66 };
const PARTIAL_FIT = 0.25;
/** When words that no page has are this much of a question, its subject is probably among them. */
const MAX_UNKNOWN_SHARE = 0.25;
/** One word that is this much of a question names its subject, as "telemetry" does in "turn off telemetry". */
const MAX_LACKING_SHARE = 0.3;
const PASSAGE_TERMS = 30;
const SYNONYM_WORTH = 0.5;

/**
 * How well a section covers a question. Words that are scattered over a long section meet by chance, so its fit is
 * the mean of three shares of the question: in the whole section, in its best passage, and in its headings.
 */
export function coverageOf({ matches: { context, heading, body } }: SectionScore, query: Query): Coverage {
  const { shares, unknownShare, wordCount } = query;
  // A question of stop words alone has found a heading of just those words.
  if (wordCount === 0) return 'good';
  const above = [...context, ...heading];
  const inPassage = bestPassage(above, body, shares, PASSAGE_TERMS);
  const fit = (shareIn([...above, ...body], query) + inPassage + shareIn(above, query)) / 3;
  const needed = Math.min(GOOD_FIT.most, GOOD_FIT.least + GOOD_FIT.dividedByWords / wordCount);
  const held = new Set([...above, ...body].map(({ slot }) => slot));
  const lacksSubject = shares.some((share, slot) => share > MAX_LACKING_SHARE && !held.has(slot));
  if (fit >= needed && unknownShare < MAX_UNKNOWN_SHARE && !lacksSubject) return 'good';
  return fit >= PARTIAL_FIT ? 'partial' : 'none';
}

/** Whether the question is the section's own subject, rather than something that it mentions. */
export function isSubjectOf(section: SectionScore, query: Query): boolean {
  const { context, heading } = section.matches;
  const isNamed = query.hasIdentifier || shareIn([...context, ...heading], query) >= 0.5;
  return isNamed && coverageOf(section, query) === 'good';
}

/** The share of the question that these matches hold. */
function shareIn(matches: readonly TermMatch[], { shares }: Query): number {
  const held = shares.map(() => 0);
  for (const { slot, isSynonym } of matches) held[slot] = Math.max(held[slot] ?? 0, isSynonym ? SYNONYM_WORTH : 1);
  return shares.reduce((sum, share, slot) => sum + share * (held[slot] ?? 0), 0);
}
