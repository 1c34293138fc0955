import { maskIssuedTokens } from '../../text/secrets';
import { analyze, spellings } from '../../text/tokenizer';
import { TermDictionary } from './term-dictionary';
import { UintList } from './uint-list';

const SPACE = 0;
const JOINER = 1;
const LETTER = 2;
/** By byte of UTF-8. A joiner may stand inside a word or an identifier, and all beyond ASCII counts as a letter. */
const BYTE_KINDS = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z\d+#\x80-\xff]/i.test(character) ? LETTER : /[-_./:',]/.test(character) ? JOINER : SPACE;
});
const MAX_BYTES_PER_UNIT = 3;
const MAX_REMEMBERED_RUNS = 250_000;

/** Turns text into term ids. Nearly every run of word characters has been met before, so its ids are remembered. */
export class TermReader {
  private bytes = Buffer.alloc(0);
  private runs = new TermDictionary();
  /** The term ids of all runs, and by a run's id where its own begin. */
  private readonly ids = new UintList(new Uint32Array());
  private readonly starts = new UintList(Uint32Array.of(0));

  constructor(readonly dictionary: TermDictionary) {}

  /** Appends the ids of the terms of `text`, in reading order. */
  read(text: string, into: UintList<Uint32Array>): void {
    const length = this.encode(text);
    const { bytes, runs, ids, starts } = this;
    for (let at = 0; at < length; at += 1) {
      if (BYTE_KINDS[bytes[at] ?? 0] !== LETTER) continue;
      const start = at;
      while (BYTE_KINDS[bytes[at] ?? 0] !== SPACE) at += 1;
      let end = at;
      while (BYTE_KINDS[bytes[end - 1] ?? 0] === JOINER) end -= 1;
      const run = runs.internBytes(bytes, start, end);
      if (run === starts.length - 1) this.learn(bytes.toString('utf8', start, end));
      for (let next = starts.items[run] ?? 0; next < (starts.items[run + 1] ?? 0); next += 1) {
        into.push(ids.items[next] ?? 0);
      }
    }
    if (runs.size > MAX_REMEMBERED_RUNS) [this.runs, ids.length, starts.length] = [new TermDictionary(), 0, 1];
  }

  /** Puts the text into `bytes`, with a zero byte to end its last word, and gives its length there. */
  private encode(text: string): number {
    if (this.bytes.length <= text.length * MAX_BYTES_PER_UNIT)
      this.bytes = Buffer.alloc(text.length * MAX_BYTES_PER_UNIT + 1);
    const length = this.bytes.write(text);
    this.bytes[length] = 0;
    return length;
  }

  /** A token that someone pasted into a page must not reach the cache. */
  private learn(run: string): void {
    for (const spelling of spellings(maskIssuedTokens(run))) {
      const { parts, extras } = analyze(spelling);
      for (const term of parts) this.ids.push(this.dictionary.intern(term));
      for (const term of extras) this.ids.push(this.dictionary.intern(term));
    }
    this.starts.push(this.ids.length);
  }
}
