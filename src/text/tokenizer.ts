import { stem } from './stem';
import { STOP_WORDS } from './stop-words';

/** A word or identifier, as the terms that it is found by. */
export interface Word {
  /** In reading order: one stem for a plain word, several for an identifier, none for a stop word. */
  readonly parts: readonly string[];
  /** Further terms that overlap the parts: an identifier as a whole, or the single characters of unspaced text. */
  readonly extras: readonly string[];
}

/** Letters and digits, joined as in `editor.fontSize`, `acme/cli`, `don't`, `1,000` and `C++`. */
const WORD =
  /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:(?:_+|::|[-./'’]|(?<=\d),(?=\d{3}))[\p{L}\p{N}][\p{L}\p{N}\p{M}]*){0,64}(?:(?:\+\+|#)(?![\p{L}]))?/gu;
/** Scripts that put no space between words, or attach their particles. */
const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー]+)/u;
/** A dot between digits belongs to its number. */
const SEPARATOR = /[-_/:]+|(?<!\d)\.|\.(?!\d)/;
/** `fontSize`, `HTTPServer` and `claude3` have two parts; `URLs` and `ec2` have one. */
const PART_BOUNDARY =
  /(?<=[\p{Ll}\d])(?=\p{Lu}\p{L})|(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})|(?<=\p{L}{3})(?=\d)|(?<=\d)(?=\p{L}{2,}$)/u;
const UNACCENTED: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ı: 'i',
};

/** Longer ones are hashes and encoded data. */
const MAX_TERM_LENGTH = 64;
const MAX_REMEMBERED_WORDS = 200_000;

/** Turns text into search terms. It remembers the words that it has met, so keep one for as long as its index. */
export class Tokenizer {
  private readonly known = new Map<string, Word>();

  /** Every term of the text, with repeats. */
  terms(text: string): string[] {
    const terms: string[] = [];
    for (const { parts, extras } of this.words(text)) {
      for (const term of parts) terms.push(term);
      for (const term of extras) terms.push(term);
    }
    return terms;
  }

  words(text: string): Word[] {
    return spellings(text).map((spelling) => this.word(spelling));
  }

  word(spelling: string): Word {
    let word = this.known.get(spelling);
    if (word) return word;
    if (spelling.length > MAX_TERM_LENGTH) return analyze(spelling);
    if (this.known.size >= MAX_REMEMBERED_WORDS) this.known.clear();
    const copy = detached(spelling);
    this.known.set(copy, (word = analyze(copy)));
    return word;
  }
}

/** The words and identifiers of a text, as they are written. */
export function spellings(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** A match keeps the whole text that it was cut from alive; this copy of it does not. */
export function detached(match: string): string {
  return Buffer.from(match).toString();
}

/** Lower case, without accents. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđðı]/g, (letter) => UNACCENTED[letter] ?? letter)
    .normalize('NFC');
}

/** What `Tokenizer.word` gives, for a caller that does its own remembering. */
export function analyze(spelling: string): Word {
  if (/^[A-Za-z][a-z]*$/.test(spelling)) return { parts: termsOf([spelling]), extras: [] };
  if (/^[ -~]+$/.test(spelling)) return spacedWord(spelling);
  const runs = spelling.normalize('NFKC').split(UNSPACED);
  const words = runs.map((run, index) => (index % 2 === 1 ? unspacedWord(run) : spacedWord(run)));
  return { parts: words.flatMap(({ parts }) => parts), extras: words.flatMap(({ extras }) => extras) };
}

function unspacedWord(run: string): Word {
  const characters = Array.from(run);
  if (characters.length === 1) return { parts: characters, extras: [] };
  return {
    parts: characters.slice(1).map((character, index) => `${characters[index] ?? ''}${character}`),
    extras: characters.filter((character) => /[\p{sc=Han}\p{sc=Hangul}]/u.test(character)),
  };
}

/** An identifier's whole has no separators, so `max_idle`, `max-idle` and `maxIdle` find each other. */
function spacedWord(run: string): Word {
  const segments = run
    .replace(/['’]s$|['’,]/gi, '')
    .split(SEPARATOR)
    .filter(Boolean);
  const parts: string[] = [];
  const wholes: string[] = [];
  for (const segment of segments) {
    const pieces =
      segment.length > MAX_TERM_LENGTH || /^(?:[A-Z]?[a-z]*|\d+)$/.test(segment)
        ? [segment]
        : segment.split(PART_BOUNDARY);
    parts.push(...pieces);
    if (pieces.length > 1) wholes.push(segment);
  }
  if (segments.length > 1) wholes.push(segments.join(''));
  return { parts: termsOf(parts), extras: termsOf(wholes) };
}

function termsOf(pieces: readonly string[]): string[] {
  const terms: string[] = [];
  for (const piece of pieces) {
    const term = fold(piece);
    if (term === '' || term.length > MAX_TERM_LENGTH || STOP_WORDS.has(term)) continue;
    terms.push(/^[a-z]+$/.test(term) ? stem(term) : term);
  }
  return terms;
}
