// Finds what a question in a person's own words is about.
import { AGENTS } from '../../agents';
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

function kindOfTerm(term: string | undefined): string | undefined {
  return Object.entries(KIND_WORDS).find(([, words]) => termsOf(words).includes(term ?? ''))?.[0];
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

/** What the words of a question point at. Of several, those of the kind that it names come first, then whole names. */
export function mentionsIn<T extends Mentionable>(question: string, all: readonly T[]): Mentions<T> {
  const terms = termsOf(question);
  const said = terms.flatMap((term) => kindOfTerm(term) ?? []);
  // "The agent" is mostly the one who ignores, and "tools" what a server fails to give.
  const kinds = said.some((kind) => kind !== 'agent') ? said.filter((kind) => kind !== 'agent') : said;
  const isOfKind = ({ kind }: T): boolean => kinds.includes(kind) || (kind === 'server' && kinds.includes('tool'));
  const beforeKind = terms.filter((term, at) => !kindOfTerm(term) && kinds.includes(kindOfTerm(terms[at + 1]) ?? ''));
  const agents = termsOf(AGENTS.map(({ title }) => title).join(' '));
  const content = terms.filter((term) => beforeKind.includes(term) || !(kindOfTerm(term) ?? agents.includes(term)));

  const scored = all.flatMap((each) => {
    const fits = each.names.map((name) => {
      const own = termsOf(name).filter((term) => !kindOfTerm(term));
      const shared = own.filter((term) => content.includes(term));
      const isWhole = shared.length > 0 && shared.length === own.length;
      const isBeforeKind = shared.some((term) => beforeKind.includes(term));
      // One shared word of a long question is chance, unless the question says that it is a name.
      const counts = shared.length > 0 && (isWhole || isBeforeKind || content.length === shared.length);
      const score = counts ? 8 * Number(isOfKind(each)) + 4 * Number(isBeforeKind) + 2 * Number(isWhole) + 1 : 0;
      return { each, isWhole, score: score && score + shared.length / 100 };
    });
    const isDescribed = isOfKind(each) && termsOf(each.description ?? '').some((term) => beforeKind.includes(term));
    return [...fits, { each, isWhole: false, score: isDescribed ? 0.5 : 0 }].filter(({ score }) => score > 0);
  });
  const top = Math.max(...scored.map(({ score }) => score));
  const best = scored.filter(({ score }) => score === top);
  if (best.length === 0) return { found: all.filter((each) => isOfKind(each) && each.kind !== 'tool'), how: 'kind' };
  return {
    found: [...new Set(best.map(({ each }) => each))],
    how: best.some((fit) => fit.isWhole) ? 'named' : 'closest',
  };
}
