import type { Tokenizer } from '../../text/tokenizer';
import type { DocsPage } from '../files/page';
import { subsectionsOf, type Section } from '../markdown/outline';
import { joinPieces, piecesOf, piecesOfDescription, type Piece } from './pieces';
import type { Query } from './query';

/** The first piece, and the one after the last. */
type Run = [first: number, end: number];

/** About `length` characters of a section, around the place that holds most of the query. */
export function excerptOf(
  page: DocsPage,
  section: Section,
  query: Pick<Query, 'terms'>,
  tokenizer: Tokenizer,
  length: number,
): string {
  const { sections, frontMatter } = page.outline;
  const pieces = [
    ...piecesOfDescription(section === sections[0] ? frontMatter.description : ''),
    ...section.blocks.flatMap((block) => piecesOf(block, page.text)),
  ];
  if (pieces.length === 0) {
    const below = subsectionsOf(page.outline, section).slice(0, 10);
    return below.map(({ heading }) => `- ${heading}`).join('\n');
  }
  if (sizeOf(pieces) <= length) return joinPieces(pieces);

  const inHeadings = new Set(tokenizer.terms([...section.parents, section.heading].join(' ')));
  // The reader has the headings already, so the excerpt is for the rest of the question.
  const weights = new Map(query.terms.map(({ term, weight }) => [term, inHeadings.has(term) ? weight / 4 : weight]));
  const [first, end] = widened(pieces, bestRun(pieces, weights, tokenizer, length), length);
  return `${first > 0 ? '…\n' : ''}${joinPieces(pieces.slice(first, end))}${end < pieces.length ? '\n…' : ''}`;
}

/** The first of the runs with the most weight, where terms that share a sentence count twice. */
function bestRun(
  pieces: readonly Piece[],
  weights: ReadonlyMap<string, number>,
  tokenizer: Tokenizer,
  length: number,
): Run {
  const weightOf = (terms: Iterable<string>): number =>
    [...terms].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  const matches = pieces.map(({ text }) => new Set(tokenizer.terms(text).filter((term) => weights.has(term))));
  const own = matches.map(weightOf);
  let best: Run = [0, 0];
  let bestScore = 0;
  for (let first = 0; first < pieces.length; first += 1) {
    if (own[first] === 0) continue;
    const found = new Set<string>();
    let [size, densest, all] = [0, 0, 0];
    for (let last = first; (size += (pieces[last]?.text.length ?? Infinity) + 1) <= length; last += 1) {
      for (const term of matches[last] ?? []) if (found.size < found.add(term).size) all += weights.get(term) ?? 0;
      densest = Math.max(densest, own[last] ?? 0);
      if (all + densest > bestScore + 1e-9) [best, bestScore] = [[first, last + 1], all + densest];
    }
  }
  return best;
}

/** Fills the length: with the section's opening if it is near, the start of the paragraph, and then what follows. */
function widened(pieces: readonly Piece[], [first, end]: Run, length: number): Run {
  const fits = (from: number, to: number, room = length): boolean =>
    from >= 0 && to <= pieces.length && sizeOf(pieces.slice(from, to)) <= room;
  if (fits(0, end, length * 0.7)) first = 0;
  while (pieces[first]?.gap === '' && fits(first - 1, end)) first -= 1;
  while (fits(first, end + 1)) end += 1;
  while (fits(first - 1, end)) first -= 1;
  return [first, end];
}

function sizeOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { text }) => sum + text.length + 1, 0);
}
