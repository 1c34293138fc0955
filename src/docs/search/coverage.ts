import type { Coverage } from '../results';
import type { Query } from './query';
import type { SectionScore } from './scorer';

/** Shares of the question's weight that one section must hold. A wrong refusal costs more than a weak hit. */
const GOOD_SHARE = 0.45;
const PARTIAL_SHARE = 0.35;
const LEAST_SHARE = 0.2;
/** No section holds much of a long question, but so many of its words do not meet by chance. */
const ENOUGH_WORDS = 3;
const MANY_WORDS = 8;

/** How well the best of these sections covers the question. */
export function coverageOf(sections: readonly SectionScore[], query: Query): Coverage {
  const each = sections.map((section) => coverageBy(section, query));
  return each.find((coverage) => coverage === 'good') ?? each.find((coverage) => coverage === 'partial') ?? 'none';
}

function coverageBy({ matches, holdsHeading }: SectionScore, { words: subjects, terms }: Query): Coverage {
  const certainty = new Map<string | undefined, number>();
  for (const { slot, isSynonym } of matches.flat()) {
    const term = terms[slot]?.term;
    certainty.set(term, Math.max(certainty.get(term) ?? 0, isSynonym ? 0.5 : 1));
  }
  let [total, covered, words] = [0, 0, 0];
  for (const { term, weight, isGuess } of new Map(subjects.map((one) => [one.term ?? one.spelling, one])).values()) {
    const found = (certainty.get(term) ?? 0) * (isGuess ? 0.5 : 1);
    total += weight;
    covered += found * weight;
    words += Math.floor(found);
  }
  // A question of stop words alone has found a heading of just those words.
  const share = total === 0 ? 1 : covered / total;
  if (share >= GOOD_SHARE || words >= MANY_WORDS) return 'good';
  const isPlausible = share >= LEAST_SHARE && (words >= ENOUGH_WORDS || (holdsHeading && words > 0));
  return share >= PARTIAL_SHARE || isPlausible ? 'partial' : 'none';
}
