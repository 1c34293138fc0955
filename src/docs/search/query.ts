import { idf } from '../../text/bm25';
import { stem } from '../../text/stem';
import { STOP_WORDS } from '../../text/stop-words';
import { analyze, fold, spellings } from '../../text/tokenizer';
import { exactTerm } from '../index/page-terms';
import type { SourceIndex } from '../index/source-index';
import { commonestOf, guessTerm, sectionsWith } from './spelling';
import { synonymsOf } from './synonyms';

export interface QueryTerm {
  readonly term: string;
  /** How much a match says: the term's IDF, less where it is a guess or overlaps other terms. */
  readonly weight: number;
}

/** A word of the question, or a part of an identifier in it. */
interface QueryWord {
  readonly spelling: string;
  /** A word that the docs lack weighs as much as their rarest. */
  readonly weight: number;
  /** The term that stands for it in the docs, if any does. */
  readonly term?: string;
  /** Whether `term` is only like the word. */
  readonly isGuess: boolean;
}

export interface Query {
  /** Only terms that the docs have, heaviest first. */
  readonly terms: readonly QueryTerm[];
  /** Positions in `terms` of neighbours in the question. */
  readonly pairs: readonly (readonly [number, number])[];
  /** The words that no page has, as they were written. */
  readonly unknownWords: readonly string[];
  /** By position in `terms`: how much of the question a match of that term holds. With `unknownShare`, at most one. */
  readonly shares: readonly number[];
  readonly unknownShare: number;
  readonly wordCount: number;
  readonly hasIdentifier: boolean;
}

const SHARES = { guess: 0.7, overlap: 0.5, filler: 0.4, exactHeading: 0.3 };
/** The IDF is raised to a power below one, so that one rare word does not outweigh the rest of a question. */
const IDF_POWER = 0.7;
const MAX_TERMS = 64;
const MAX_GUESSES = 8;
/** How much of a word is held by a section that has only its guessed spelling. */
const GUESS_WORTH = 0.5;
/** A name from code, such as `holdFor`, `max_idle` or `editor.fontSize`, which its parts do not stand for. */
const IDENTIFIER = /^[a-z]{2,}[A-Z]|_|[a-z]{2}\.[a-z]{4}/;

/** Words that shape a question more often than they name its subject. */
const FILLER: ReadonlySet<string> = new Set(
  `able all also best different explain get good happen instead kind know like main make many mean need one other own possible
  specific tell thing three two use want way work`
    .split(/\s+/)
    .map(stem),
);

/** "This project" is not searched for, since a project's docs call it by its name. */
const THIS_PROJECT = /(?<=\w )(?:this|our) (?:project|repo|repository|codebase)\b/gi;

/** Whether a question is on the person's own project, which no other docs can answer. */
export function isAboutProject(text: string): boolean {
  return /\bour\b|\b(?:do|did) we\b|\b(?:of|is|does) this (?:project|repo|repository|codebase)\b/i.test(text);
}

/** The terms that a question would have in any docs, without its filler. */
export function termsOfQuestion(text: string): string[] {
  const terms = spellings(text)
    .map(analyze)
    .flatMap(({ parts, extras }) => [...parts, ...extras]);
  return [...new Set(terms)].filter((term) => !FILLER.has(term)).slice(0, MAX_TERMS);
}

export function parseQuery(text: string, indexes: readonly SourceIndex[]): Query {
  const sections = indexes.reduce((sum, { totals }) => sum + totals.sections, 0);
  const countOf = (term: string): number => sectionsWith(term, indexes);
  const weightOf = (term: string): number => {
    const weight = idf(Math.max(1, countOf(term)), sections) ** IDF_POWER;
    return FILLER.has(term) ? weight * SHARES.filler : weight;
  };
  const weights = new Map<string, number>();
  const add = (term: string | undefined, share: number): boolean => {
    if (term === undefined || countOf(term) === 0) return false;
    weights.set(term, Math.max(weights.get(term) ?? 0, share * weightOf(term)));
    return true;
  };

  const words: QueryWord[] = [];
  const identifiers: QueryWord[] = [];
  const written = spellings(text.replace(THIS_PROJECT, ''));
  const compounds = written.map((first, index) => compoundOf(first, written[index + 1] ?? '', countOf));
  let guesses = 0;
  for (const [index, spelling] of written.entries()) {
    const { parts, extras } = analyze(spelling);
    const overlapping = [compounds[index - 1], compounds[index], ...extras].filter((term) => add(term, SHARES.overlap));
    const whole = IDENTIFIER.test(spelling) ? extras.at(-1) : undefined;
    if (whole)
      identifiers.push({
        spelling,
        term: countOf(whole) > 0 ? whole : undefined,
        isGuess: false,
        weight: weightOf(whole),
      });
    for (const part of parts) {
      // Of unspaced text, the characters that a missing pair is made of may still be there.
      let term = add(part, 1)
        ? part
        : overlapping.findLast((other) => other && (other.length > 1 || part.includes(other)));
      const isGuess = term === undefined ? (guesses += 1) <= MAX_GUESSES : term.length === 1 && term !== part;
      if (term === undefined && isGuess) {
        term = guessTerm(parts.length === 1 ? fold(spelling) : part, indexes) ?? commonestOf(synonymsOf(part), indexes);
        add(term, SHARES.guess);
      }
      words.push({ spelling, term, isGuess, weight: weightOf(isGuess ? part : (term ?? part)) });
    }
  }
  add(exactTerm(text), SHARES.exactHeading);

  const terms = [...weights]
    .map(([term, weight]) => ({ term, weight }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_TERMS);
  return {
    terms,
    pairs: pairsOf(words, terms),
    hasIdentifier: identifiers.length > 0,
    ...sharesOf([...words, ...identifiers], terms),
  };
}

function sharesOf(
  all: readonly QueryWord[],
  terms: readonly QueryTerm[],
): Pick<Query, 'unknownWords' | 'shares' | 'unknownShare' | 'wordCount'> {
  const words = [...new Map(all.map((word) => [word.term ?? word.spelling, word])).values()];
  const total = words.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const shareOf = (term: string | undefined): number =>
    words
      .filter((word) => word.term === term)
      .reduce((sum, { weight, isGuess }) => sum + (weight * (isGuess && term ? GUESS_WORTH : 1)) / total, 0);
  const unknown = all.filter(({ term, isGuess }) => term === undefined || (isGuess && term.length > 1));
  return {
    unknownWords: [...new Set(unknown.map(({ spelling }) => spelling))],
    shares: terms.map(({ term }) => shareOf(term)),
    unknownShare: shareOf(undefined),
    wordCount: words.length,
  };
}

/** "Log in" as `login`, where the docs write it so about as often as they use the two words. */
function compoundOf(first: string, second: string, countOf: (term: string) => number): string | undefined {
  const words = [first.toLowerCase(), second.toLowerCase()];
  if (!/^[a-z]{3,20} [a-z]{2,20}$/.test(words.join(' ')) || STOP_WORDS.has(first.toLowerCase())) return undefined;
  const compound = stem(words.join(''));
  const apart = Math.min(...words.filter((word) => !STOP_WORDS.has(word)).map((word) => countOf(stem(word))));
  return countOf(compound) >= apart / 2 ? compound : undefined;
}

function pairsOf(words: readonly QueryWord[], terms: readonly QueryTerm[]): [number, number][] {
  const slots = words.map((subject) => terms.findIndex(({ term }) => term === subject.term));
  return slots.flatMap((slot, index): [number, number][] => {
    const next = slots[index + 1] ?? -1;
    return slot >= 0 && next >= 0 && slot !== next ? [[slot, next]] : [];
  });
}
