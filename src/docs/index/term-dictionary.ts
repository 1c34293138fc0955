export interface SectionTerms {
  /** The page's path, title and keywords, and the headings above. */
  readonly context: Uint32Array;
  readonly heading: Uint32Array;
  readonly body: Uint32Array;
}

/** The terms of a page, and how often it has each. */
export interface Counts {
  readonly ids: readonly number[];
  readonly amounts: readonly number[];
}

const HEADING_COUNT = 3;

/** Numbers the terms of an index, and counts the sections that hold each. A term that none holds is forgotten. */
export class TermDictionary {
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
      this.ids.set(term, id);
      this.terms[id] = term;
      this.sectionCounts[id] = this.lastSection[id] = this.inPage[id] = 0;
    }
    return id;
  }

  /** Turns ids of another vocabulary into ids of this one. */
  renumbering(terms: readonly string[]): (ids: Uint32Array) => Uint32Array {
    const own = new Int32Array(terms.length).fill(-1);
    return (ids) => {
      const renumbered = new Uint32Array(ids.length);
      for (let at = 0; at < ids.length; at += 1) {
        const id = ids[at] ?? 0;
        if (own[id] === -1) own[id] = this.intern(terms[id] ?? '');
        renumbered[at] = own[id] ?? 0;
      }
      return renumbered;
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
    const amounts = found.map((id) => inPage[id] ?? 0);
    for (const id of found) {
      lastSection[id] = inPage[id] = 0;
      if (sectionCounts[id] === 0) this.forget(id);
    }
    return { ids: found, amounts };
  }

  private forget(id: number): void {
    this.ids.delete(this.terms[id] ?? '');
    this.terms[id] = '';
    this.free.push(id);
  }
}
