import { lengthNorm } from '../../text/bm25';
import { Matcher, type TermMatch } from './matcher';
import { sectionsOf, type SectionTerms } from '../index/page-terms';
import { bestPassage } from './passage';
import type { Query } from './query';
import type { Totals } from '../index/postings';
import type { CandidatePage } from '../index/source-index';
import { Bm25Accumulator } from './accumulator';
import type { TermDictionary } from '../index/term-dictionary';

export interface SectionScore {
  /** The section's position in its page. */
  readonly index: number;
  readonly score: number;
  /** Where the query's terms occur in it. */
  readonly matches: Readonly<Record<keyof SectionTerms, readonly TermMatch[]>>;
}

// The weights here were chosen on the sets that test/bench/README.md describes.

// What an occurrence is worth beside one in the body of a section of average length. The context says what a section
// is about, so it needs no repeating in the body.
const IN_CONTEXT = 3;
const IN_HEADING = 1.5;
const BM25_B = 0.7;

// What is added to a section's own BM25 score.
const PAGE_SHARE = 0.6;
const PASSAGE_SHARE = 0.6;
const HEADING_FIT_SHARE = 0.6;
const LINK_BOOST = 0.03;

const PASSAGE_TERMS = 20;

/** Scores the sections of one source's pages for one query. */
export class Scorer {
  private readonly matcher: Matcher;
  private readonly section: Bm25Accumulator;
  private readonly page: Bm25Accumulator;
  private readonly weights: readonly number[];

  /** `totals` are those of every source that is searched, so that scores compare across sources. */
  constructor(
    query: Query,
    dictionary: TermDictionary,
    private readonly totals: Totals,
  ) {
    this.matcher = new Matcher(query, dictionary);
    this.section = new Bm25Accumulator(query);
    this.page = new Bm25Accumulator(query);
    this.weights = query.terms.map(({ weight }) => weight);
  }

  score({ terms, linkedFrom }: CandidatePage): SectionScore[] {
    const sections = sectionsOf(terms);
    const { bodyTerms, pages, sections: sectionCount } = this.totals;
    const pageLength = sections.reduce((sum, { body }) => sum + body.length, 0);
    const inPage = lengthNorm(pageLength, bodyTerms / pages, BM25_B);
    const scores = sections.flatMap((section, index) => {
      const heading = this.matcher.matchesIn(section.heading);
      const body = this.matcher.matchesIn(section.body);
      // What only its path or front matter says of a page is found in its first section.
      if (index > 0 && heading.length + body.length === 0) return [];
      const context = this.matcher.matchesIn(section.context);
      this.section.add(context, IN_CONTEXT);
      this.section.add(heading, IN_HEADING);
      this.section.add(body, lengthNorm(section.body.length, bodyTerms / sectionCount, BM25_B));
      if (index === 0) this.page.add(context, IN_CONTEXT * inPage);
      this.page.add(heading, IN_CONTEXT * inPage);
      this.page.add(body, inPage);
      const score =
        this.section.take() +
        PASSAGE_SHARE * bestPassage([...context, ...heading], body, this.weights, PASSAGE_TERMS) +
        HEADING_FIT_SHARE * this.headingFit(heading, section.heading.length);
      return score > 0 ? [{ index, score, matches: { context, heading, body } }] : [];
    });
    const pageScore = PAGE_SHARE * this.page.take();
    // A page that many others link to is where its subject is explained.
    const authority = 1 + LINK_BOOST * Math.log1p(linkedFrom);
    for (const section of scores) section.score = (section.score + pageScore) * authority;
    return scores;
  }

  /** High when the heading says what the question says, and little else. */
  private headingFit(matches: readonly TermMatch[], length: number): number {
    const own = matches.filter(({ isSynonym }) => !isSynonym).map(({ slot }) => slot);
    const weight = [...new Set(own)].reduce((sum, slot) => sum + (this.weights[slot] ?? 0), 0);
    // One of a heading's terms stands for the whole of it.
    return (weight * own.length) / Math.max(1, length - 1);
  }
}
