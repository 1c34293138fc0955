import { detached } from '../../text/tokenizer';
import type { Counts } from './page-index';
import type { SectionTerms } from './page-terms';

const HEADING_COUNT = 3;

/** Numbers the terms of an index, and counts the sections that hold each. A term that none holds is forgotten. */
export class Vocabulary {
  readonly terms: string[] = [];
  private readonly ids = new Map<string, number>();
  private readonly free: number[] = [];
  // These are by term id. The last two serve only while a page is counted.
  private readonly sectionCounts: number[] = [];
  private readonly lastSection: number[] = [];
  private readonly inPage: number[] = [];

  find(term: string): number | undefined {
    return this.ids.get(term);
  }

  sectionsWith(term: string): number {
    return this.sectionCounts[this.ids.get(term) ?? -1] ?? 0;
  }

  intern(term: string): number {
    let id = this.ids.get(term);
    if (id === undefined) {
      id = this.free.pop() ?? this.terms.length;
      this.ids.set((this.terms[id] = detached(term)), id);
      this.sectionCounts[id] = this.lastSection[id] = this.inPage[id] = 0;
    }
    return id;
  }

  /** Turns the ids of another vocabulary into ids of this one. */
  renumbering(terms: readonly string[]): (id: number) => number {
    const ids = new Int32Array(terms.length).fill(-1);
    return (id) => {
      const known = ids[id] ?? -1;
      return known >= 0 ? known : (ids[id] = this.intern(terms[id] ?? ''));
    };
  }

  /** Counts a page's sections in or out, and returns how often the page has each term. */
  countPage(sections: readonly SectionTerms[], change: 1 | -1): Counts {
    const { sectionCounts, lastSection, inPage } = this;
    const found: number[] = [];
    const count = (ids: Uint32Array, section: number, amount: number): void => {
      for (let at = 0; at < ids.length; at += 1) {
        const id = ids[at] ?? 0;
        if (lastSection[id] === 0) found.push(id);
        if (lastSection[id] !== section) sectionCounts[id] = (sectionCounts[id] ?? 0) + change;
        lastSection[id] = section;
        inPage[id] = (inPage[id] ?? 0) + amount;
      }
    };
    for (const [index, { context, heading, body }] of sections.entries()) {
      count(context, index + 1, index === 0 ? HEADING_COUNT : 0);
      count(heading, index + 1, HEADING_COUNT);
      count(body, index + 1, 1);
    }
    return found.map((id) => {
      const counted = [this.terms[id] ?? '', inPage[id] ?? 0] as const;
      lastSection[id] = inPage[id] = 0;
      if (sectionCounts[id] === 0) this.forget(id);
      return counted;
    });
  }

  private forget(id: number): void {
    this.ids.delete(this.terms[id] ?? '');
    this.terms[id] = '';
    this.free.push(id);
  }
}
