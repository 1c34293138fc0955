import { CueTable, type CueHit } from '../../capabilities/cues';
import { ALL_CHORES, CHORES, type Chore } from '../../shell/chores';
import { nameParts, programsFor } from '../../shell/script-chores';
import { LANGUAGE_WORDS, type Language } from '../../shell/toolchains/toolchain';
import type { Fit } from '../decide';
import { asksForJust, circumstancesOf, isFraming, startsWithVerb, type Leeway, type Phrasing } from '../phrasing';
import { meansFor, termOf, type Means } from './chore-means';
import { packageFits } from './package-fits';
import { isUnlikelyPart, namesPart, sideOf } from './project-parts';
import type { ShellFit, ShellScope } from './shell-scope';

/** One means held against the need, for one chore that the need speaks of. */
interface Rating {
  readonly means: Means;
  /** How many of the need's words the chore and the means account for. */
  readonly explained: number;
  /** How many of those only the means' name has, as `prod` in `build:prod`. */
  readonly inName: number;
  /** Whether the need asks for nothing more. */
  readonly meetsNeed: boolean;
  /** Whether its name narrows the chore in a way that was not asked for, as `lint:css` does. */
  readonly isNarrower: boolean;
  /** Whether the need asks for the chore, though perhaps on something or somewhere that the means does not cover. */
  readonly mayMeetNeed: boolean;
}

type IsOwn = NonNullable<Leeway['isOwn']>;

export const CHORE_CUES: CueTable<Chore> = new CueTable(ALL_CHORES, (chore) => CHORES[chore].cues);
/** These start what a command is given. Others start a place, which the command may not reach: "on Windows". */
const ARGUMENT_START = /^(for|of|as|with|using)$/;
const PART_OF_PROJECT = /^(files?|folder|directory|module|package|src|lib)$/;
const WHETHER = /^\W*(is|are)\b|\b(see|check|verify) (if|that|whether)\b/i;
/** A name from the code, such as `OrderService` or `test_login`. One capital may start a product's name: "on Windows". */
const IDENTIFIER = /(?<=\bthe )(?:(?:[A-Z]?[a-z]{2,})(?:[A-Z][a-z]{2,})+|[a-z]+(?:_[a-z]+)+)\b/g;
/** "Install the website's dependencies" names no package to add. */
const ALL_DEPENDENCIES = /\binstall\b.*\b(dependencies|deps|requirements)\b/i;
const MAX_UNSURE = 3;

/**
 * The scripts and toolchain commands for the chore that a need asks for, the best first. The best is the one that
 * accounts for the most of the need's words. `namedPrograms` are those that the need says to do it with.
 */
export function choreFits(need: Phrasing, scope: ShellScope, namedPrograms: readonly string[]): ShellFit[] {
  const forPackage = packageFits(need, scope);
  if (forPackage.length > 0) return forPackage;
  // "Are the files formatted?" asks for a check, and never for a command that changes them.
  const isQuestion = WHETHER.test(need.text);
  const phrasing = isQuestion ? { ...need, words: ['check', ...need.words] } : need;
  const hits = CHORE_CUES.hits(phrasing.words).filter(({ meaning }) =>
    isQuestion ? isCheck(meaning) : meaning !== 'add' || !ALL_DEPENDENCIES.test(need.text),
  );
  const ratings = hits
    .flatMap((hit) => {
      const demanded = namedPrograms.filter((name) => !CHORE_CUES.mentions(hit.meaning, name));
      return meansFor(hit.meaning, phrasing, scope)
        .filter(({ programs, languages }) =>
          demanded.every((name) => [...programs, ...wordsFor(languages)].includes(name)),
        )
        .map((means) => rate(means, hit, phrasing, scope));
    })
    .sort((a, b) => b.explained - a.explained || b.inName - a.inName || a.means.rank - b.means.rank);
  // "Run the tests with coverage" is not met by the tests alone, even where nothing measures coverage.
  const required = Math.max(0, ...hits.map((hit) => explainedByChore(hit, phrasing)));
  const exact = ratings.filter((each) => each.meetsNeed && !each.isNarrower && each.explained >= required);
  const [best] = exact;
  if (!best) {
    return ratings
      .filter(
        ({ means, meetsNeed, isNarrower, mayMeetNeed }) =>
          means.item.state === 'on' && (meetsNeed || (mayMeetNeed && !isNarrower)),
      )
      .slice(0, MAX_UNSURE)
      .map(({ means }) => ({ item: means.item, fit: 'close' }));
  }
  const fitOf = (rating: Rating): Fit => {
    if (rating === best) return best.means.item.kind === 'script' ? 'named' : 'sure';
    return exact.includes(rating) && standsIn(rating, best) ? 'sure' : 'loose';
  };
  return [best, ...ratings.filter((each) => each !== best && each.meetsNeed)].map((each) => ({
    item: each.means.item,
    fit: fitOf(each),
  }));
}

/** Whether a second means is worth naming: it is for another language, or does what the best would if that could run. */
function standsIn({ means, explained }: Rating, { means: best, ...rating }: Rating): boolean {
  if (explained < rating.explained) return false;
  const isElsewhere =
    means.item.folder !== best.item.folder || means.languages.every((each) => !best.languages.includes(each));
  return isElsewhere || (best.item.state === 'off' && means.programs.some((name) => best.programs.includes(name)));
}

function rate(means: Means, hit: CueHit<Chore>, phrasing: Phrasing, scope: ShellScope): Rating {
  const { words } = phrasing;
  const chore = hit.meaning;
  const placeWords = [...sideOf(means, scope), ...wordsFor(means.languages)];
  // "The backend" asks for the script whose name says "py".
  const asked = new Set([...words, ...(namesPart(words, means, scope) ? placeWords : [])].map(termOf));
  const name = new Set([...means.nameWords, ...means.partWords].map(termOf));
  const own = new Set([...name, ...[...means.otherWords, ...placeWords].map(termOf)]);
  const isChoreWord = choreWords(chore);
  const targets = CHORES[chore].takesTarget ? nameParts(phrasing.text.match(IDENTIFIER)?.join(' ') ?? '') : [];
  // A script's text has many words, so only its name can vouch for the need's verb.
  const isOwn: IsOwn = (word, at) =>
    isChoreWord(word) || (at === 0 ? name : own).has(termOf(word)) || (at > 0 && targets.includes(word));
  const isUnasked = (word: string): boolean =>
    !asked.has(termOf(word)) &&
    !isFraming(word) &&
    !CHORE_CUES.mentions(chore, word) &&
    !programsFor(chore).includes(word);
  const isJust = asksOnlyFor(hit, phrasing, isOwn);
  // "Test the login form" names a part of the project, which "format a date" does not.
  const mayNameTarget =
    CHORES[chore].takesTarget === true &&
    words.slice(1).find((word) => !/^(just|only)$/.test(word)) === 'the' &&
    (hit.positions[0] === 0 || startsWithVerb(phrasing, ['run']));
  return {
    means,
    explained: words.filter((word, at) => !isFraming(word) && isOwn(word, at)).length,
    inName: words.filter((word) => name.has(termOf(word)) && !CHORE_CUES.mentions(chore, word)).length,
    meetsNeed: isJust && allowsCircumstances(hit, phrasing, isOwn),
    isNarrower: (!means.hasUsualName && means.nameWords.some(isUnasked)) || isUnlikelyPart(words, means, scope),
    mayMeetNeed: isJust || mayNameTarget,
  };
}

function explainedByChore(hit: CueHit<Chore>, phrasing: Phrasing): number {
  const isChoreWord = choreWords(hit.meaning);
  const isMeant = asksOnlyFor(hit, phrasing, isChoreWord);
  return isMeant ? phrasing.words.filter((word) => !isFraming(word) && isChoreWord(word)).length : 0;
}

function asksOnlyFor(hit: CueHit<Chore>, phrasing: Phrasing, isOwn: IsOwn): boolean {
  const isChecking = phrasing.words[0] === 'check' && isCheck(hit.meaning);
  const verbs = isChecking || CHORES[hit.meaning].reports ? (['run', 'read'] as const) : (['run'] as const);
  // The name of a package to add stands where a modifier would.
  return asksForJust(phrasing, CHORE_CUES, hit, { verbs, allowsModifiers: hit.meaning === 'add', isOwn });
}

/** Whether a chore tells how things stand, and leaves the project's sources and data as they are. */
function isCheck(chore: Chore): boolean {
  return CHORES[chore].reports ?? ['test', 'testEndToEnd', 'build', 'checkAll'].includes(chore);
}

function allowsCircumstances(hit: CueHit<Chore>, phrasing: Phrasing, isOwn: IsOwn): boolean {
  const words = circumstancesOf(phrasing, hit);
  const isTarget = ARGUMENT_START.test(words[0] ?? '') || words.some((word) => PART_OF_PROJECT.test(word));
  return (isTarget && CHORES[hit.meaning].takesTarget) || words.every((word) => isFraming(word) || isOwn(word, 1));
}

/** Tells the words that belong to a chore. Any chore may be asked for with "run". */
function choreWords(chore: Chore): (word: string) => boolean {
  const terms = new Set(`run ${CHORES[chore].terms ?? ''}`.split(' ').map(termOf));
  return (word) => CHORE_CUES.mentions(chore, word) || terms.has(termOf(word));
}

function wordsFor(languages: readonly Language[]): string[] {
  return languages.flatMap((language) => LANGUAGE_WORDS[language].split(' '));
}
