import { UintList } from './uint-list';

/** A dictionary's whole state. It is flat arrays, which load from the cache with no work for each term. */
export interface SavedDictionary {
  /** All terms in UTF-8, with a line break before and after each. */
  readonly bytes: Uint8Array;
  /** By id: where the term begins in `bytes`. The last entry is where the next term would. */
  readonly starts: Uint32Array;
  /** A hash table with linear probing, at most half full. A slot holds an id plus one, or zero. */
  readonly slots: Uint32Array;
}

const LINE_BREAK = 10;
/** Holds the term that is being looked up. The tokenizer's longest term fits several times. */
const encoded = Buffer.alloc(2048);

/**
 * Numbers the terms of one source, so that its text can be kept as arrays of numbers. Generated tables bring millions
 * of terms, which as strings in a `Map` take gigabytes, and seconds to load.
 */
export class TermDictionary {
  private readonly bytes: UintList<Uint8Array>;
  private readonly starts: UintList<Uint32Array>;
  private slots: Uint32Array;

  constructor(saved?: SavedDictionary) {
    this.bytes = new UintList(saved?.bytes ?? Uint8Array.of(LINE_BREAK));
    this.starts = new UintList(saved?.starts ?? Uint32Array.of(1));
    this.slots = saved?.slots ?? new Uint32Array(64);
  }

  get size(): number {
    return this.starts.length - 1;
  }

  get saved(): SavedDictionary {
    return { bytes: this.bytes.view(), starts: this.starts.view(), slots: this.slots };
  }

  find(term: string): number | undefined {
    const entry = this.slots[this.slotOf(encoded, 0, encoded.write(term))];
    return entry ? entry - 1 : undefined;
  }

  startingWith(prefix: string): string[] {
    const { buffer, byteOffset, byteLength } = this.bytes.view();
    const lines = Buffer.from(buffer, byteOffset, byteLength);
    const terms: string[] = [];
    for (let at = 0; (at = lines.indexOf(`\n${prefix}`, at) + 1) > 0 && at < lines.length;) {
      terms.push(lines.toString('utf8', at, lines.indexOf(LINE_BREAK, at)));
    }
    return terms;
  }

  /** A term's id. A new term gets the next one. */
  intern(term: string): number {
    return this.internBytes(encoded, 0, encoded.write(term));
  }

  internBytes(text: Uint8Array, start: number, end: number): number {
    const slot = this.slotOf(text, start, end);
    const entry = this.slots[slot];
    if (entry) return entry - 1;
    for (let at = start; at < end; at += 1) this.bytes.push(text[at] ?? 0);
    this.bytes.push(LINE_BREAK);
    this.starts.push(this.bytes.length);
    this.slots[slot] = this.size;
    if (this.size * 2 > this.slots.length) this.grow();
    return this.size - 1;
  }

  /** The slot that holds a term, or the free one that it would take. */
  private slotOf(text: Uint8Array, start: number, end: number): number {
    const { slots, bytes, starts } = this;
    for (let probe = hashOf(text, start, end); ; probe += 1) {
      const slot = probe & (slots.length - 1);
      const entry = slots[slot];
      if (!entry) return slot;
      const offset = (starts.items[entry - 1] ?? 0) - start;
      let at = start;
      while (at < end && bytes.items[offset + at] === text[at]) at += 1;
      if (at === end && bytes.items[offset + at] === LINE_BREAK) return slot;
    }
  }

  private grow(): void {
    const slots = (this.slots = new Uint32Array(this.slots.length * 2));
    const starts = this.starts.items;
    for (let entry = 1; entry <= this.size; entry += 1) {
      let probe = hashOf(this.bytes.items, starts[entry - 1] ?? 0, (starts[entry] ?? 0) - 1);
      while (slots[probe & (slots.length - 1)]) probe += 1;
      slots[probe & (slots.length - 1)] = entry;
    }
  }
}

/** FNV-1a, folded to 30 bits so that V8 keeps it an integer. */
function hashOf(text: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at += 1) hash = Math.imul(hash ^ (text[at] ?? 0), 0x01000193);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
