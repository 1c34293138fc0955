import { stem } from '../../text/stem';
import { fold, spellings, type Tokenizer } from '../../text/tokenizer';
import { exactTerm } from './page-terms';
import type { SourceIndex } from './source-index';

export interface QueryTerm {
  readonly term: string;
  /** How much a match says: the term's rarity, less where it is a guess or overlaps other terms. */
  readonly weight: number;
}

export interface Query {
  /** Only terms that the docs have, heaviest first. */
  readonly terms: readonly QueryTerm[];
  /** Positions in `terms` of neighbours in the question. */
  readonly pairs: readonly (readonly [number, number])[];
  /** What the question is about: its words with their rarity, whether or not the docs have them. */
  readonly subjects: readonly Subject[];
}

export interface Subject {
  readonly spelling: string;
  readonly rarity: number;
  /** The term that stands for it in the docs, if any does. */
  readonly term?: string;
  readonly isGuess: boolean;
}

export const WEIGHTS = { extra: 0.5, guess: 0.7, joined: 0.5, exact: 0.3 };
const MAX_TERMS = 64;
const MAX_GUESSES = 8;
const MIN_GUESS_LENGTH = 5;

export function parseQuery(text: string, tokenizer: Tokenizer, indexes: readonly SourceIndex[]): Query {
  const sections = indexes.reduce((sum, { totals }) => sum + totals.sections, 0);
  const countOf = (term: string): number =>
    indexes.reduce((sum, { vocabulary }) => sum + vocabulary.sectionsWith(term), 0);
  const rarityOf = (count: number): number => Math.log(1 + (sections - count + 0.5) / (count + 0.5));
  const weights = new Map<string, number>();
  const add = (term: string | undefined, share: number): boolean => {
    const count = term === undefined ? 0 : countOf(term);
    if (term === undefined || count === 0) return false;
    weights.set(term, Math.max(weights.get(term) ?? 0, share * rarityOf(count)));
    return true;
  };

  const subjects: Subject[] = [];
  let guesses = 0;
  const written = spellings(text);
  for (const [index, spelling] of written.entries()) {
    const { parts, extras } = tokenizer.word(spelling);
    const [whole] = extras.filter((extra) => add(extra, WEIGHTS.extra)).slice(-1);
    // "Log in" and "data set" are also written as one word.
    const joined = [index - 1, index].map((first) => joinedTerm(written[first], written[first + 1]));
    const [compound] = joined.filter((term) => add(term, WEIGHTS.joined));
    for (const part of parts) {
      let term = add(part, 1) ? part : (whole ?? compound);
      const isGuess = term === undefined && (guesses += 1) <= MAX_GUESSES;
      if (isGuess) term = guess(parts.length === 1 ? fold(spelling) : part, part, indexes, countOf);
      if (isGuess) add(term, WEIGHTS.guess);
      subjects.push({ spelling, term, isGuess, rarity: rarityOf(Math.max(1, countOf(term ?? part))) });
    }
  }
  add(exactTerm(text), WEIGHTS.exact);

  const terms = [...weights]
    .map(([term, weight]) => ({ term, weight }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_TERMS);
  const slots = subjects.map((subject) => terms.findIndex(({ term }) => term === subject.term));
  const pairs = slots.flatMap((slot, index): [number, number][] => {
    const next = slots[index + 1] ?? -1;
    return slot >= 0 && next >= 0 && slot !== next ? [[slot, next]] : [];
  });
  return { terms, pairs, subjects };
}

function joinedTerm(first = '', second = ''): string | undefined {
  const isWord = (word: string): boolean => /^[a-z]{2,20}$/i.test(word);
  return isWord(first) && isWord(second) && first.length > 2 ? stem(`${first}${second}`.toLowerCase()) : undefined;
}

/** The likeliest term of the docs for a word that they lack: one slip away, or a longer or shorter form. */
function guess(
  word: string,
  term: string,
  indexes: readonly SourceIndex[],
  countOf: (term: string) => number,
): string | undefined {
  if (!/^[a-z]{4,24}$/.test(word)) return undefined;
  const commonest = (terms: readonly string[]): string | undefined =>
    [...new Set(terms)]
      .map((candidate) => ({ candidate, count: countOf(candidate) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count || (a.candidate < b.candidate ? -1 : 1))[0]?.candidate;
  const shorter = [1, 2, 3].map((cut) => term.slice(0, -cut)).filter(({ length }) => length > MIN_GUESS_LENGTH);
  return (
    commonest(slipsOf(word).map(stem)) ??
    commonest(indexes.flatMap((index) => index.completions(term.length < 4 ? word : term))) ??
    commonest(shorter)
  );
}

/** Every word that is one swap, loss, gain or change of a letter away. Too many short words are a change apart. */
function slipsOf(word: string): string[] {
  const slips: string[] = [];
  for (let at = 0; at <= word.length; at += 1) {
    const [before, rest] = [word.slice(0, at), word.slice(at)];
    slips.push(before + rest.slice(1, 2) + rest.slice(0, 1) + rest.slice(2));
    if (at === 0) continue;
    if (word.length >= MIN_GUESS_LENGTH) slips.push(before + rest.slice(1));
    for (const letter of 'abcdefghijklmnopqrstuvwxyz') {
      if (rest !== '') slips.push(before + letter + rest);
      if (word.length > MIN_GUESS_LENGTH) slips.push(before + letter + rest.slice(1));
    }
  }
  return slips;
}
