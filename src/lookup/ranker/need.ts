import { capabilitiesIn } from '../../capabilities/infer';
import type { Capability } from '../../capabilities/vocabulary';
import { spellings, type Tokenizer } from '../../text/tokenizer';
import { ACTIONS, FILLER, PHRASES, SYNONYMS, type Verb } from './thesaurus';

/** One thing that a need speaks of. */
export interface Concept {
  readonly term: string;
  /** How much it says of what is wanted, up to 1. */
  readonly weight: number;
  readonly isVerb: boolean;
  /** The terms that express it, each with how faithfully, up to 1. */
  readonly forms: ReadonlyMap<string, number>;
}

export interface Need {
  readonly concepts: readonly Concept[];
  /** Neighbouring terms, joined by a space. */
  readonly pairs: readonly string[];
  readonly actions: readonly Verb[];
  readonly capabilities: readonly Capability[];
}

/** Placeholders, quotations, addresses, numbers and "this file" are what a tool would be given, not what it does. */
const ARGUMENT =
  /(<[^<>]{1,80}>|"[^"]{1,200}"|“[^”]{1,200}”|(?<!\w)'[^']{1,200}'(?!\w)|\bhttps?:\/\/\S+|(?<![\w.@-])[\w.-]{1,64}@\S+|\b\d[\w.,:-]*|(?<=\b(?:my|this|these)(?: \w{1,20})? )(?:files?|code|changes|work)\b)/;
const QUESTION = /^\W*(what|which|who|where|when|how (many|much)|is|are|does|do i have)\b/i;

const FILLER_WEIGHT = 0.25;
const ARGUMENT_WEIGHT = 0.5;
const SYNONYM_FIDELITY = 0.7;
/** A request names its action within its first few words. */
const VERB_REACH = 3;

/** Reads requests in the terms of one tokenizer. */
export class NeedReader {
  private readonly synonyms = new Map<string, string[]>();
  private readonly actions = new Map<string, Verb>();
  private readonly filler: ReadonlySet<string>;

  constructor(private readonly tokenizer: Tokenizer) {
    for (const group of SYNONYMS.map((words) => tokenizer.terms(words))) {
      for (const term of group) this.synonyms.set(term, [...(this.synonyms.get(term) ?? []), ...group]);
    }
    for (const [action, verbs] of Object.entries(ACTIONS)) {
      for (const term of tokenizer.terms(verbs)) this.actions.set(term, action as Verb);
    }
    this.filler = new Set(tokenizer.terms(FILLER));
  }

  actionsOf(terms: readonly string[]): Verb[] {
    return terms.flatMap((term) => this.actions.get(term) ?? []);
  }

  read(request: string): Need {
    const text = PHRASES.reduce((said, [phrase, word]) => said.replace(phrase, word), request);
    const concepts = new Map<string, Concept & { weight: number; forms: Map<string, number> }>();
    const add = (term: string, weight: number, compounds: readonly string[]): void => {
      const concept = concepts.get(term) ?? {
        term,
        weight: 0,
        isVerb: this.actions.has(term),
        forms: this.formsOf(term),
      };
      concept.weight = Math.max(concept.weight, weight * (this.filler.has(term) ? FILLER_WEIGHT : 1));
      for (const compound of compounds) concept.forms.set(compound, 1);
      concepts.set(term, concept);
    };
    const sequence: string[] = [];
    for (const [index, stretch] of text.split(ARGUMENT).entries()) {
      const isArgument = index % 2 === 1;
      const words = spellings(stretch);
      for (const [at, spelling] of words.entries()) {
        const { parts, extras } = this.tokenizer.word(spelling);
        const compounds = [
          this.compound(words[at - 1], spelling),
          this.compound(spelling, words[at + 1]),
          extras,
        ].flat();
        for (const term of parts) add(term, isArgument ? ARGUMENT_WEIGHT : 1, compounds);
        if (!isArgument) sequence.push(...parts);
      }
    }
    return {
      concepts: [...concepts.values()],
      pairs: [...new Set(pairsOf(sequence))],
      actions: QUESTION.test(text) ? ['read'] : this.actionsOf(sequence.slice(0, VERB_REACH)),
      capabilities: capabilitiesIn(text),
    };
  }

  private formsOf(term: string): Map<string, number> {
    return new Map(this.synonyms.get(term)?.map((synonym) => [synonym, SYNONYM_FIDELITY])).set(term, 1);
  }

  /** Names run words together: "key vault" is `keyvault`. */
  private compound(first: string | undefined, second: string | undefined): readonly string[] {
    if (!first || !second || [first, second].some((word) => this.tokenizer.word(word).parts.length !== 1)) return [];
    const { parts } = this.tokenizer.word(`${first}${second}`.toLowerCase());
    return parts.length === 1 ? parts : [];
  }
}

export function pairsOf(terms: readonly string[]): string[] {
  return terms.slice(1).map((term, index) => `${terms[index] ?? ''} ${term}`);
}
