import { analyze, detached, spellings } from '../../text/tokenizer';
import type { TermDictionary } from '../index/term-dictionary';

const MAX_REMEMBERED_WORDS = 200_000;

/** Turns text into term ids. It remembers them, so it must not outlive the next removal from the vocabulary. */
export class TermReader {
  private readonly known = new Map<string, readonly number[]>();

  constructor(readonly dictionary: TermDictionary) {}

  read(text: string, into: number[]): void {
    for (const spelling of spellings(text)) {
      for (const id of this.known.get(spelling) ?? this.learn(spelling)) into.push(id);
    }
  }

  private learn(spelling: string): readonly number[] {
    if (this.known.size >= MAX_REMEMBERED_WORDS) this.known.clear();
    const { parts, extras } = analyze(spelling);
    const ids: number[] = [];
    for (const term of parts.concat(extras))
      ids.push(this.dictionary.find(term) ?? this.dictionary.intern(detached(term)));
    this.known.set(spelling, ids);
    return ids;
  }
}
