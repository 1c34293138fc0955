import type { Query } from './query';
import { synonymsOf } from './synonyms';
import type { TermDictionary } from '../index/term-dictionary';

/** An occurrence of one of the query's terms. */
export interface TermMatch {
  /** The term's position in the query. */
  readonly slot: number;
  /** Its position in the text. */
  readonly at: number;
  readonly isSynonym: boolean;
}

/** Finds a query's terms among the numbered terms of one source. */
export class Matcher {
  /** By term id: the term's position in the query plus one, negated for a synonym. */
  private readonly slots: Int8Array;

  constructor({ terms }: Query, dictionary: TermDictionary) {
    this.slots = new Int8Array(dictionary.size);
    const mark = (term: string, value: number): void => {
      const id = dictionary.find(term);
      if (id !== undefined) this.slots[id] = value;
    };
    for (const [slot, { term }] of terms.entries()) for (const synonym of synonymsOf(term)) mark(synonym, -slot - 1);
    for (const [slot, { term }] of terms.entries()) mark(term, slot + 1);
  }

  matchesIn(terms: Uint32Array): TermMatch[] {
    const matches: TermMatch[] = [];
    for (let at = 0; at < terms.length; at += 1) {
      const value = this.slots[terms[at] ?? 0];
      if (value) matches.push({ slot: Math.abs(value) - 1, at, isSynonym: value < 0 });
    }
    return matches;
  }
}
