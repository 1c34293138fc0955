/** A cue that a text matches. */
export interface CueHit<Meaning> {
  readonly meaning: Meaning;
  /** Where in the text the cue's words stand, in reading order. */
  readonly positions: readonly number[];
  /** Where the word for its first part stands, which is mostly a verb. */
  readonly verbPosition: number;
}

interface Cue<Meaning> {
  readonly meaning: Meaning;
  readonly partCount: number;
}

/**
 * Recognizes meanings by cues such as `read view + file`. A text matches a cue if it has one word of each part, in any
 * inflection and any order.
 */
export class CueTable<Meaning> {
  private readonly partsByWord = new Map<string, { cue: Cue<Meaning>; part: number }[]>();

  constructor(meanings: readonly Meaning[], cuesOf: (meaning: Meaning) => readonly string[]) {
    for (const meaning of meanings) {
      for (const parts of cuesOf(meaning).map((cue) => cue.split(' + '))) {
        const cue = { meaning, partCount: parts.length };
        for (const [part, words] of parts.entries()) {
          for (const word of new Set(words.split(' ').flatMap(inflections))) {
            this.partsByWord.set(word, [...(this.partsByWord.get(word) ?? []), { cue, part }]);
          }
        }
      }
    }
  }

  /** The cues that lower-case `words` match, in the order that they are completed. A first part must come before `verbReach`. */
  hits(words: readonly string[], verbReach = Infinity): CueHit<Meaning>[] {
    const found = new Map<Cue<Meaning>, Map<number, number>>();
    const hits: CueHit<Meaning>[] = [];
    for (const [position, word] of words.entries()) {
      for (const { cue, part } of this.partsByWord.get(word) ?? []) {
        const parts = found.get(cue) ?? new Map<number, number>();
        const isSpent = parts.has(part) || [...parts.values()].includes(position);
        if (isSpent || (part === 0 && position >= verbReach)) continue;
        found.set(cue, parts.set(part, position));
        if (parts.size === cue.partCount)
          hits.push({ meaning: cue.meaning, positions: [...parts.values()], verbPosition: parts.get(0) ?? 0 });
      }
    }
    return hits;
  }

  /** Whether any cue of a meaning has this word. */
  mentions(meaning: Meaning, word: string): boolean {
    return this.partsByWord.get(word)?.some(({ cue }) => cue.meaning === meaning) ?? false;
  }
}

/** A stemmer would join too much for a cue to be trusted: `contain` with `container`, `product` with `production`. */
function inflections(word: string): string[] {
  const plural = word.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(ch|sh|x)$/, '$1e');
  const stems = [word.replace(/e$/, ''), `${word}${word.slice(-1)}`];
  return [word, `${plural}s`, ...stems.flatMap((stem) => [`${stem}ing`, `${stem}ed`])];
}
