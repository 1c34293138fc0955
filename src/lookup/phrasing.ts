import type { CueHit, CueTable } from '../capabilities/cues';
import { CAPABILITY_CUES } from '../capabilities/infer';
import type { Capability } from '../capabilities/vocabulary';
import { stem } from '../text/stem';
import { STOP_WORDS } from '../text/stop-words';
import { ACTIONS } from './ranker/thesaurus';

/** A need as the words that cues are matched with. */
export interface Phrasing {
  readonly text: string;
  /** In lower case, from the first word that says what is wanted. A file's name is `file`, and an address `url`. */
  readonly words: readonly string[];
  /** The capabilities that it speaks of, the main one first. */
  readonly capabilities: readonly CueHit<Capability>[];
}

/** Which words a need may have beside a cue's, and still ask for just what the cue means. */
export interface Leeway {
  /** The verbs that it may start with. */
  readonly verbs: readonly (keyof typeof ACTIONS)[];
  /** Whether words may qualify the cue's noun, as "config" does in "read the config file". */
  readonly allowsModifiers: boolean;
  /** Tells more words that belong to the meaning here, such as the name of the project's test runner. */
  readonly isOwn?: (word: string, position: number) => boolean;
}

const MAX_WORDS = 60;
const URL = /\bhttps?:\/\/\S+/g;
const FILE_NAME =
  /(?<![\w./-])[\w./-]{0,200}\.(?:[cm]?[jt]sx?|json|md|py|rs|go|java|rb|cs|cpp|[ch]|html|css|ya?ml|toml|txt|sql|sh|tf|xml|csv|log|env)\b|\breadme\b/gi;
/** "Make sure the tests pass" asks for the tests. */
const FRAME = /\b(?:make sure|ensure|(?:see|check|verify) (?:if|that|whether))\b/i;
/** "Run the tests without coverage" does not ask for coverage. */
const UNWANTED = /\bwithout\b[^,;]*/i;
const DEFINITION = /\bwhat is an? /i;
const KICK_OFF = /\b(?:kick|fire) off\b/i;
const GOOGLE = /(?<=^|\b(?:you|please) )google\b/i;
const OPENER = /^(?:help|able|want|need|like|try|possible|go(?= ahead)|ahead|let|s|d)$/;
const QUESTION = /^(what|which|who|where|when)$/;
/** What follows one of these says where or how, and no longer what. */
const PREPOSITION =
  /^(in|inside|across|on|for|to|of|from|with|using|via|into|onto|against|as|at|by|since|under|over|between|about)$/;
/** What follows one of these says why or when, and changes nothing of what is asked. */
const CLAUSE_START = /^(that|which|is|are|has|have|so|before|after|because|i|we|you)$/;
/** Words that stand for the project or a part of it, or only frame a request. */
const NEUTRAL = new Set(
  `all again now up out everything anything whole entire full latest last current recent local locally pending project
  code codebase source repo repository workspace app application service binary suite command check checks changes still
  pass passes quick quickly go only every automatically here first once`.split(/\s+/),
);

export function phrasingOf(text: string): Phrasing {
  const all =
    text
      .replace(FRAME, '')
      .replace(UNWANTED, '')
      .replace(KICK_OFF, 'run')
      .replace(GOOGLE, 'search the web for')
      .replace(URL, ' url ')
      .replace(FILE_NAME, ' file ')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const start = all.findIndex((word) => QUESTION.test(word) || !(STOP_WORDS.has(word) || OPENER.test(word)));
  const words = all.slice(Math.max(0, start), start + MAX_WORDS);
  return { text, words, capabilities: CAPABILITY_CUES.hits(words) };
}

/** Whether a text has a word that the need says to do without. */
export function hasUnwanted({ text }: Phrasing, other: string): boolean {
  const termsOf = (words: string): string[] =>
    (words.toLowerCase().match(/[a-z]+/g) ?? []).filter((word) => !isFraming(word)).map(stem);
  const unwanted = termsOf(UNWANTED.exec(text)?.[0].slice('without'.length) ?? '');
  return unwanted.length > 0 && termsOf(other).some((term) => unwanted.includes(term));
}

/** The files that a need names, as they are written. */
export function filesIn({ text }: Phrasing): string[] {
  return text.match(FILE_NAME) ?? [];
}

/** Whether a word says nothing of what is wanted. */
export function isFraming(word: string): boolean {
  return STOP_WORDS.has(word) || NEUTRAL.has(word) || PREPOSITION.test(word) || /^\d/.test(word);
}

/** The words after a cue that say where or how it is to be done, from their preposition on: "on my phone". */
export function circumstancesOf({ words }: Phrasing, hit: CueHit<unknown>): string[] {
  const rest = words.slice(endOfRequest(words, hit));
  const end = rest.findIndex((word) => CLAUSE_START.test(word));
  return rest.slice(0, end === -1 ? undefined : end);
}

/** Whether a cue's noun is what its verb acts on, which "file" is not in "remove the import from this file". */
export function isDirectObject({ words }: Phrasing, { positions }: CueHit<unknown>): boolean {
  const between = words.slice(Math.min(...positions), Math.max(...positions));
  const preposition = between.findIndex((word) => PREPOSITION.test(word));
  return preposition === -1 || between.slice(1, preposition).every((word) => isFraming(word) || /^files?$/.test(word));
}

function endOfRequest(words: readonly string[], { positions }: CueHit<unknown>): number {
  const last = Math.max(...positions);
  const end = words.findIndex((word, at) => at >= last && (PREPOSITION.test(word) || CLAUSE_START.test(word)));
  return end === -1 ? words.length : end;
}

export function startsWithVerb({ words: [first = ''] }: Phrasing, verbs: Leeway['verbs']): boolean {
  return (
    verbs.some((action) => ACTIONS[action].split(' ').includes(first)) ||
    (verbs.includes('read') && QUESTION.test(first))
  );
}

/** Whether the need asks for what the cue means, and not for something that has its words: "write a commit message". */
export function asksForJust<Meaning>(
  phrasing: Phrasing,
  table: CueTable<Meaning>,
  hit: CueHit<Meaning>,
  leeway: Leeway,
): boolean {
  const { words } = phrasing;
  const last = Math.max(...hit.positions);
  if (DEFINITION.test(phrasing.text)) return false;
  // A long cue's words can meet by chance, unless its verb leads them.
  if (hit.positions.length > 2 && hit.positions[0] !== hit.verbPosition) return false;
  return words.slice(0, endOfRequest(words, hit)).every((word, at) => {
    if (table.mentions(hit.meaning, word) || STOP_WORDS.has(word) || leeway.isOwn?.(word, at)) return true;
    if (at === 0) return startsWithVerb(phrasing, leeway.verbs);
    if (isFraming(word)) return true;
    // After a cue that is a verb comes its object, unless a second request begins.
    const isObject =
      last === 0 && STOP_WORDS.has(words[1] ?? '') && !words.slice(0, at).some((each) => /^(and|then)$/.test(each));
    return leeway.allowsModifiers && (at < last || isObject);
  });
}

/** Whether the need asks for its main capability and for nothing else. */
export function asksForJustMain(phrasing: Phrasing): boolean {
  const main = phrasing.capabilities[0]?.meaning;
  const leeway = { verbs: ['read', 'run'], allowsModifiers: true } as const;
  return phrasing.capabilities.some(
    (hit) => hit.meaning === main && asksForJust(phrasing, CAPABILITY_CUES, hit, leeway),
  );
}
