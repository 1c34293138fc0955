import { analyze, spellings } from '../../text/tokenizer';
import type { TermDictionary } from './term-dictionary';

/** By byte of UTF-8: whether it can be part of a word or an identifier. */
const IN_WORD = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(/[\w\-./:',+#\x80-\xff]/.test(String.fromCharCode(code))),
);
const SLOT_BITS = 18;
const SLOTS = 2 ** SLOT_BITS;
const MAX_LOAD = 0.7;

/**
 * Turns text into term ids. Nearly every run of word characters has been met before, so its ids are remembered in a
 * hash table under two hashes of it. With a `Map` of strings in its place, indexing takes a fifth longer.
 */
export class TermReader {
  /** Two numbers a slot: a run's second hash, and where its ids start in `lists`, or zero for a free slot. */
  private readonly table = new Int32Array(2 * SLOTS);
  /** For each run, how many ids it has, and then the ids. */
  private lists = [0];
  private runs = 0;

  constructor(readonly dictionary: TermDictionary) {}

  /** Appends the ids of the terms of `text`, in reading order. */
  read(text: string, into: number[]): void {
    const bytes = Buffer.from(`${text} `);
    let start = 0;
    let first = 0;
    let second = 0;
    for (let at = 0; at < bytes.length; at += 1) {
      const code = bytes[at] ?? 0;
      if (IN_WORD[code]) {
        first = Math.imul(first + code, 0x9e3779b1);
        second = Math.imul(second ^ code, 0x85ebca6b) ^ (second >>> 15);
        continue;
      }
      if (at > start) {
        const slot = this.slotOf(first, second);
        const list =
          this.table[slot + 1] === 0
            ? this.learn(bytes.toString('utf8', start, at), slot, second)
            : (this.table[slot + 1] ?? 0);
        const end = list + (this.lists[list] ?? 0);
        for (let next = list + 1; next <= end; next += 1) into.push(this.lists[next] ?? 0);
      }
      start = at + 1;
      first = second = 0;
    }
  }

  /** The position in `table` of a run's slot, or of the free one that it would take. */
  private slotOf(first: number, second: number): number {
    if (this.runs > SLOTS * MAX_LOAD) {
      this.table.fill(0);
      [this.lists, this.runs] = [[0], 0];
    }
    let slot = 2 * (first >>> (32 - SLOT_BITS));
    while (this.table[slot + 1] && this.table[slot] !== second) slot = (slot + 2) % this.table.length;
    return slot;
  }

  private learn(run: string, slot: number, second: number): number {
    const list = this.lists.push(0) - 1;
    for (const { parts, extras } of spellings(run).map(analyze)) {
      for (const term of parts.concat(extras)) this.lists.push(this.dictionary.intern(term));
    }
    this.lists[list] = this.lists.length - list - 1;
    this.table.set([second, list], slot);
    this.runs += 1;
    return list;
  }
}
