/** Numbers the terms of an index, and counts the sections that hold each. A term that none holds is forgotten. */
export class Vocabulary {
  private readonly ids = new Map<string, number>();
  private readonly free: number[] = [];

  constructor(
    readonly terms: string[] = [],
    readonly sectionCounts: number[] = [],
  ) {
    for (const [id, term] of terms.entries()) {
      if (term === '') this.free.push(id);
      else this.ids.set(term, id);
    }
  }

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
      this.sectionCounts[id] = 0;
    }
    return id;
  }

  /** Counts a section in or out, by its terms. */
  count(section: Uint32Array, change: 1 | -1): void {
    for (const id of new Set(section)) {
      const count = (this.sectionCounts[id] ?? 0) + change;
      this.sectionCounts[id] = count;
      if (count > 0) continue;
      this.ids.delete(this.terms[id] ?? '');
      this.terms[id] = '';
      this.free.push(id);
    }
  }
}
