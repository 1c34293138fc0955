/** The pieces that o200k splits text into before it merges: words, short numbers, punctuation runs and spaces. */
const PIECE = /[^\n\p{L}\p{N}]?(\p{Lu}*[\p{Ll}\p{M}]+|\p{Lu}+|\p{L})|\p{N}{1,3}| ?([^\s\p{L}\p{N}]+)\n*|\s+/gu;

/** Roughly how many tokens a model reads `text` as, without shipping a 2 MB vocabulary. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [, word, punctuation] of text.matchAll(PIECE)) {
    if (word) tokens += 1 + Math.max(0, word.length - 7) / 8;
    else if (punctuation) tokens += 1 + Math.max(0, punctuation.length - 3) / 3;
    else tokens += 1;
  }
  return Math.round(tokens);
}
