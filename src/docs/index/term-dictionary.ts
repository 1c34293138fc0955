import { analyze, detached, spellings } from '../../text/tokenizer';

const MAX_REMEMBERED_WORDS = 200_000;

/** Numbers the terms of one source, so that its text can be kept as arrays of numbers. */
export class TermDictionary {
  private readonly ids = new Map<string, number>();
  private readonly idsByWord = new Map<string, readonly number[]>();

  constructor(readonly terms: string[] = []) {
    terms.forEach((term, id) => this.ids.set(term, id));
  }

  find(term: string): number | undefined {
    return this.ids.get(term);
  }

  intern(term: string): number {
    const known = this.ids.get(term);
    if (known !== undefined) return known;
    const copy = detached(term);
    this.ids.set(copy, this.terms.length);
    return this.terms.push(copy) - 1;
  }

  /** Appends the ids of the terms of `text`, in reading order. */
  read(text: string, into: number[]): void {
    for (const word of spellings(text)) for (const id of this.idsByWord.get(word) ?? this.learn(word)) into.push(id);
  }

  /** Frees what `read` remembers, which holds on to the texts that it was given. */
  endReading(): void {
    this.idsByWord.clear();
  }

  private learn(word: string): readonly number[] {
    if (this.idsByWord.size >= MAX_REMEMBERED_WORDS) this.endReading();
    const { parts, extras } = analyze(word);
    const ids = [...parts, ...extras].map((term) => this.intern(term));
    this.idsByWord.set(word, ids);
    return ids;
  }
}
