import { detached } from '../../text/tokenizer';

/** Numbers the terms of one source, so that its text can be kept as arrays of numbers. */
export class TermDictionary {
  private readonly ids = new Map<string, number>();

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
}
