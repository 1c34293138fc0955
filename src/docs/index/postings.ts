import { sectionsOf, type PageTerms } from './page-terms';

/** The inverted index of one source. It is flat arrays, which load from the cache with no work for each term. */
export interface DocsPostings {
  /** By term id: where its pages begin in `pages` and `frequencies`. They end where the next term's begin. */
  readonly starts: Uint32Array;
  readonly pages: Uint16Array;
  readonly frequencies: Uint32Array;
  /** By term id: how many sections hold it. */
  readonly sectionCounts: Uint32Array;
  /** By page: how many different terms it has. */
  readonly pageLengths: readonly number[];
  readonly totals: Totals;
}

export interface Totals {
  pages: number;
  sections: number;
  bodyTerms: number;
}

/** How many occurrences in a body one in a title or heading counts as. */
const HEADING_FREQUENCY = 3;

/** Pages are numbered by their position in `all`. */
export function invert(all: readonly Omit<PageTerms, 'links'>[], termCount: number): DocsPostings {
  const totals = { pages: all.length, sections: 0, bodyTerms: 0 };
  const starts = new Uint32Array(termCount + 1);
  const sectionCounts = new Uint32Array(termCount);
  const lastSection = new Uint32Array(termCount);
  const inPage = new Uint32Array(termCount);

  const counted = all.map((page) => {
    const ids: number[] = [];
    const sectionsBefore = totals.sections;
    const count = (terms: Uint32Array, frequency: number): void => {
      for (const id of terms) {
        if ((lastSection[id] ?? 0) <= sectionsBefore) ids.push(id);
        if (lastSection[id] !== totals.sections) increase(sectionCounts, id, 1);
        lastSection[id] = totals.sections;
        increase(inPage, id, frequency);
      }
    };
    for (const [index, { context, heading, body }] of sectionsOf(page).entries()) {
      totals.sections += 1;
      totals.bodyTerms += body.length;
      count(context, index === 0 ? HEADING_FREQUENCY : 0);
      count(heading, HEADING_FREQUENCY);
      count(body, 1);
    }
    const terms = new Uint32Array(ids);
    const frequencies = terms.map((id) => inPage[id] ?? 0);
    for (const id of ids) {
      inPage[id] = 0;
      increase(starts, id + 1, 1);
    }
    return { terms, frequencies };
  });

  for (let id = 0; id < termCount; id += 1) increase(starts, id + 1, starts[id] ?? 0);
  const pages = new Uint16Array(starts[termCount] ?? 0);
  const frequencies = new Uint32Array(pages.length);
  const next = starts.slice();
  counted.forEach((page, number) => {
    page.terms.forEach((id, index) => {
      const at = increase(next, id, 1) - 1;
      pages[at] = number;
      frequencies[at] = page.frequencies[index] ?? 0;
    });
  });
  return { starts, pages, frequencies, sectionCounts, pageLengths: counted.map(({ terms }) => terms.length), totals };
}

function increase(counts: Uint32Array, at: number, amount: number): number {
  return (counts[at] = (counts[at] ?? 0) + amount);
}
