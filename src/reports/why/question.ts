// Finds what a question in a person's own words is about.
import { AGENTS } from '../../agents';
import { once } from '../../once';
import { STOP_WORDS } from '../../text/stop-words';
import { analyze, spellings } from '../../text/tokenizer';

/** Something that a question may mention. */
export interface Mentionable {
  readonly kind: string;
  readonly names: readonly string[];
  readonly description?: string;
}

export interface Mentions<T> {
  readonly found: readonly T[];
  /** `named`: the question holds a whole name. `closest`: only a part of one. `kind`: it says only what kind it means. */
  readonly how: 'named' | 'closest' | 'kind';
}

const KIND_WORDS: Readonly<Record<string, string>> = {
  skill: 'skill',
  instructions: 'instructions rules',
  prompt: 'prompt',
  hook: 'hook',
  server: 'server mcp',
  plugin: 'plugin',
  tool: 'tool',
  agent: 'agent subagent mode',
};

function termsOf(text: string): string[] {
  const words = spellings(text).filter((word) => !STOP_WORDS.has(word.toLowerCase().replace(/['’]/g, '')));
  return words.flatMap((word) => analyze(word).parts);
}

const kindsByTerm = once(
  () => new Map(Object.entries(KIND_WORDS).flatMap(([kind, words]) => termsOf(words).map((term) => [term, kind]))),
);

function kindOfTerm(term = ''): string | undefined {
  return kindsByTerm().get(term);
}

export function withoutQuotes(text: string): string {
  return text.replace(/^["'`“‘](.*)["'`”’]$/, '$1').replace(/^#file:/, '');
}

/** The parts of a question that are written as names or paths: in quotes, or with marks that no word has. */
export function literalsIn(question: string): string[] {
  const quoted = Array.from(question.matchAll(/`([^`]+)`|["“]([^"”]+)["”]/g), ([, code, text]) => code ?? text ?? '');
  const words = question.split(/\s+/).map((word) => withoutQuotes(word.replace(/^\(|[,.:;?!)]+$/g, '')));
  return [...new Set([...quoted, ...words.filter((word) => /^[/@#.]\w|\w[./\\_]\w/.test(word))])];
}

/** The command line in a question about being asked for approval. */
export function commandIn(question: string): string | undefined {
  if (!/\b(ask|approv|allow|confirm|permission|den(y|ied))/i.test(question.replace(/`.*`/, ''))) return undefined;
  const quoted = /`([^`]+)`|["“]([^"”]+)["”]/.exec(question);
  return quoted?.[1] ?? quoted?.[2] ?? /\b(?:before(?: running| you run)?|to run) ([a-z][^?]*)/.exec(question)?.[1];
}

/** The words of a question that may be slips for a name. */
export function namingWords(question: string): string[] {
  return question.split(/[\s?,]+/).filter((word) => word.length > 4 && termsOf(word).some((term) => !kindOfTerm(term)));
}

/** What the words of a question point at. */
export function namesInQuestion<T extends Mentionable>(question: string, all: readonly T[]): Mentions<T> {
  const reading = readQuestion(question);
  const fits = all.flatMap((each) => fitsOf(each, reading).map((fit) => ({ each, ...fit })));
  const top = Math.max(...fits.map(({ score }) => score));
  const best = fits.filter(({ score, isCalledSo }) => score === top || isCalledSo);
  if (best.length === 0) {
    return { found: all.filter(({ kind }) => reading.kinds.includes(kind) && kind !== 'tool'), how: 'kind' };
  }
  const how = best.some(({ isWhole }) => isWhole) ? 'named' : 'closest';
  return { found: [...new Set(best.map(({ each }) => each))], how };
}

interface Reading {
  /** The kinds that it asks about. */
  readonly kinds: readonly string[];
  /** Its terms that may belong to a name. */
  readonly content: readonly string[];
  /** The terms that stand right before a kind, as `review` does in "my review skill", each with that kind. */
  readonly labels: ReadonlyMap<string, string>;
}

function readQuestion(question: string): Reading {
  const terms = termsOf(question);
  const said = terms.flatMap((term) => kindOfTerm(term) ?? []);
  // "The agent" is mostly the one who ignores, and "tools" what a server fails to give.
  const kinds = said.some((kind) => kind !== 'agent') ? said.filter((kind) => kind !== 'agent') : said;
  const labels = new Map<string, string>();
  for (const [at, term] of terms.entries()) {
    const kind = kindOfTerm(terms[at + 1]);
    if (kind && !kindOfTerm(term)) labels.set(term, kind);
  }
  const agents = termsOf(AGENTS.map(({ title }) => title).join(' '));
  return {
    kinds: kinds.includes('tool') ? [...kinds, 'server'] : kinds,
    content: terms.filter((term) => labels.has(term) || !(kindOfTerm(term) ?? agents.includes(term))),
    labels,
  };
}

interface Fit {
  /** The right kind counts most, then a label, then a whole name, then more words. A description counts least. */
  readonly score: number;
  readonly isWhole?: boolean;
  /** Its whole name stands right before its own kind. */
  readonly isCalledSo?: boolean;
}

function fitsOf({ kind, names, description = '' }: Mentionable, { kinds, content, labels }: Reading): Fit[] {
  const byName = names.flatMap((name) => {
    const own = termsOf(name).filter((term) => !kindOfTerm(term));
    const shared = own.filter((term) => content.includes(term));
    const isWhole = shared.length === own.length;
    const isLabel = shared.some((term) => kinds.includes(labels.get(term) ?? ''));
    // One shared word of a long question is chance, unless the question uses it as a name.
    if (shared.length === 0 || !(isWhole || isLabel || content.length === shared.length)) return [];
    const score = 8 * Number(kinds.includes(kind)) + 4 * Number(isLabel) + 2 * Number(isWhole) + shared.length / 100;
    return { score, isWhole, isCalledSo: isWhole && shared.some((term) => labels.get(term) === kind) };
  });
  return termsOf(description).some((term) => labels.get(term) === kind) ? [...byName, { score: 0 }] : byName;
}
