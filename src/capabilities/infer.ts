import { CueTable } from './cues';
import {
  CAPABILITIES,
  isCapability,
  VOCABULARY,
  type Capability,
  type Meaning,
  type ProvidedCapability,
} from './vocabulary';

/** What a tool is for is said first; later sentences name what it is not for. */
const OPENING = /^[^]{0,200}?(?=[.!?]\s|\n\n|$)|^[^]{0,200}/;
const PREAMBLE =
  /^\s*(?:use this(?: tool)? to|(?:this (?:is a )?|a )tool (?:allows you to|lets you|will|can|for|to|that)?)/i;
/** How many words into an opening its own verb and object stand. Later ones belong to other clauses. */
const REACH = { verb: 4, object: 14 };
const MAX_PARTS = 20;

const meanings: readonly (readonly [Capability, Meaning])[] = CAPABILITIES.map((id) => [id, VOCABULARY[id]]);
const PRODUCTS: ReadonlySet<string> = new Set(meanings.flatMap(([, { products }]) => products?.split(' ') ?? []));

export const CAPABILITY_CUES = new CueTable(CAPABILITIES, (id) => VOCABULARY[id].cues);

/** The capabilities that a text speaks of. */
export function capabilitiesIn(text: string): Capability[] {
  return capabilitiesAmong(wordsOf(text));
}

function capabilitiesAmong(words: readonly string[], verbReach?: number): Capability[] {
  return [...new Set(CAPABILITY_CUES.hits(words, verbReach).map(({ meaning }) => meaning))].sort();
}

/** The capabilities of a server or package, going by what it is called. */
export function capabilitiesOfProducts(text: string): Capability[] {
  const words = new Set(wordsOf(text));
  const isNamed = ({ products = '', subjects = '' }: Meaning): boolean =>
    `${products} ${subjects}`.split(' ').some((name) => words.has(name));
  return meanings.filter(([, meaning]) => isNamed(meaning)).map(([id]) => id);
}

/** The products that a text names, cut to the letters that their spellings share: `postgres` for PostgreSQL. */
export function productsIn(text: string): string[] {
  const named = wordsOf(text).filter((word) => PRODUCTS.has(word));
  return [...new Set(named.map((name) => name.replace(/(?<=postgres)ql$|(?<=.{5})db$/, '')))];
}

/** What a tool or skill declares in its tags, or else what its name and the opening of its description suggest. */
export function capabilitiesOf(name: string, description: string, tags: readonly string[] = []): ProvidedCapability[] {
  const tagged = [...new Set(tags.filter(isCapability))].sort();
  if (tagged.length > 0) return declared(tagged);
  const named = wordsOf(name);
  const opening = wordsOf(openingOf(description).replace(PREAMBLE, ''), REACH.object);
  return inferred(capabilitiesAmong([...named, ...opening], named.length + REACH.verb));
}

export function declared(ids: readonly Capability[]): ProvidedCapability[] {
  return ids.map((id) => ({ id, known: 'declared' }));
}

export function inferred(ids: readonly Capability[]): ProvidedCapability[] {
  return ids.map((id) => ({ id, known: 'inferred' }));
}

/** What several entries provide together. */
export function combined(entries: readonly { capabilities: readonly ProvidedCapability[] }[]): ProvidedCapability[] {
  const best = new Map<Capability, ProvidedCapability>();
  for (const provided of entries.flatMap(({ capabilities }) => capabilities)) {
    if (best.get(provided.id)?.known !== 'declared') best.set(provided.id, provided);
  }
  return CAPABILITIES.flatMap((id) => best.get(id) ?? []);
}

/** The first sentence, or as much of it as says what something is for. */
export function openingOf(description: string): string {
  return OPENING.exec(description)?.[0] ?? '';
}

/** `readFile` is two words, and `GitHub` is one. */
function wordsOf(text: string, limit = Infinity): string[] {
  const words: string[] = [];
  for (const word of text.match(/[a-z0-9]+/gi) ?? []) {
    if (words.length >= limit) break;
    const lower = word.toLowerCase();
    if (word === lower || PRODUCTS.has(lower) || !/[a-z][A-Z]/.test(word)) words.push(lower);
    else
      words.push(
        ...word
          .replace(/([a-z])([A-Z])/g, '$1 $2')
          .toLowerCase()
          .split(' ', MAX_PARTS),
      );
  }
  return words;
}
