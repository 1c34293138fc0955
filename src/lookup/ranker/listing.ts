import { openingOf } from '../../capabilities/infer';
import type { Capability } from '../../capabilities/vocabulary';
import type { Tokenizer } from '../../text/tokenizer';

/** Anything that a need can be matched with. */
export interface Listing<Item> {
  readonly item: Item;
  /** What it is called. Each name alone may be what a person asks for. */
  readonly names: readonly string[];
  readonly description: string;
  /** Words that stand for it as its opening does, such as its keywords or where it comes from. */
  readonly keywords?: string;
  readonly capabilities: readonly Capability[];
  /** Scales its score, up to 1. */
  readonly prior: number;
  /** It is a command or setting: one of thousands with like names, so a word of its name that was not asked for counts against it. */
  readonly isWorkbench?: boolean;
  /** It describes a state, so its verbs are no action of its own. */
  readonly isPassive?: boolean;
}

/** A listing's terms, by how much they say of it. */
export interface ListingTerms {
  /** Each name's terms in reading order. */
  readonly names: readonly (readonly string[])[];
  readonly nameTerms: ReadonlySet<string>;
  readonly opening: readonly string[];
  readonly rest: readonly string[];
  /** The part of the description that the terms are from. */
  readonly text: string;
}

const MAX_NAME_LENGTH = 200;
const MAX_DESCRIPTION_LENGTH = 2000;
const MIN_PART_LENGTH = 3;

/** "Do not use this to delete" says nothing of what a tool does. */
const DISCLAIMER = /\b(?:do not|don't|does not|doesn't|not for|never|cannot|instead)\b[^.\n]*/gi;

export function listingTerms(
  { names, description, keywords = '' }: Listing<unknown>,
  tokenizer: Tokenizer,
): ListingTerms {
  const whole = description.slice(0, MAX_DESCRIPTION_LENGTH);
  const opening = openingOf(whole);
  const rest = whole.slice(opening.length).replace(DISCLAIMER, '');
  const written = names.map((name) => name.slice(0, MAX_NAME_LENGTH));
  const spaced = written.map((name) => withSpaces(name, whole));
  return {
    names: spaced.map((name) => partsOf(name, tokenizer)),
    nameTerms: new Set(tokenizer.terms([...written, ...spaced].join(' '))),
    opening: tokenizer.terms(`${opening} ${keywords.slice(0, MAX_DESCRIPTION_LENGTH)}`),
    rest: tokenizer.terms(rest),
    text: opening + rest,
  };
}

export function partsOf(text: string, tokenizer: Tokenizer): string[] {
  return tokenizer.words(text).flatMap(({ parts }) => parts);
}

/** Splits a name such as `loadtesting` where the description has its halves as words. */
function withSpaces(name: string, description: string): string {
  let words: ReadonlySet<string> | undefined;
  const isWord = (text: string): boolean => {
    words ??= new Set(description.toLowerCase().match(/[a-z]+/g));
    return words.has(text) || words.has(`${text}s`) || words.has(text.replace(/s$/, ''));
  };
  return name.replace(/(?<![a-zA-Z])[A-Z]?[a-z]{6,}(?![a-zA-Z])/g, (run) => {
    const lower = run.toLowerCase();
    if (isWord(lower)) return run;
    for (let at = lower.length - MIN_PART_LENGTH; at >= MIN_PART_LENGTH; at -= 1) {
      if (isWord(lower.slice(0, at)) && isWord(lower.slice(at))) return `${lower.slice(0, at)} ${lower.slice(at)}`;
    }
    return run;
  });
}
