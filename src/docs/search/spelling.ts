import { stem } from '../../text/stem';
import type { SourceIndex } from '../index/source-index';

const MIN_STEM_LENGTH = 6;

export function sectionsWith(term: string, indexes: readonly SourceIndex[]): number {
  return indexes.reduce((sum, index) => sum + index.sectionsWith(term), 0);
}

/** Of these terms, the one that most sections hold; undefined if the docs have none. */
export function commonestOf(terms: readonly string[], indexes: readonly SourceIndex[]): string | undefined {
  return [...new Set(terms)]
    .map((term) => ({ term, count: sectionsWith(term, indexes) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || (a.term < b.term ? -1 : 1))[0]?.term;
}

/** The likeliest term of the docs for a word that they lack: one slip away, or a longer or shorter form of it. */
export function guessTerm(word: string, indexes: readonly SourceIndex[]): string | undefined {
  if (!/^\p{L}{4,24}$/u.test(word)) return undefined;
  const commonest = (terms: readonly string[]): string | undefined => commonestOf(terms, indexes);
  const completed = (start: string): string | undefined =>
    commonest(indexes.flatMap(({ dictionary }) => dictionary.startingWith(start)));
  // Other alphabets have no stemmer here, but their words mostly differ in the last letters.
  if (/[^a-z]/.test(word))
    return [word, word.slice(0, -1), word.slice(0, -2)]
      .filter(({ length }) => length >= 4)
      .map(completed)
      .find(Boolean);
  const own = stem(word);
  return (
    commonest(slipsOf(word).map(stem)) ??
    completed(word) ??
    commonest([1, 2, 3].map((cut) => own.slice(0, -cut)).filter(({ length }) => length >= MIN_STEM_LENGTH))
  );
}

/** The words that are one swap, loss, gain or change of a letter away. Short ones are too easily other real words. */
function slipsOf(word: string): string[] {
  const slips: string[] = [];
  for (let at = 0; at < word.length; at += 1) {
    const [before, rest] = [word.slice(0, at), word.slice(at)];
    slips.push(before + rest.slice(1, 2) + rest.slice(0, 1) + rest.slice(2));
    if (at === 0) continue;
    if (word.length >= 5) slips.push(before + rest.slice(1));
    for (const letter of 'abcdefghijklmnopqrstuvwxyz') {
      slips.push(before + letter + rest);
      if (word.length >= 6) slips.push(before + letter + rest.slice(1));
    }
  }
  return slips;
}
