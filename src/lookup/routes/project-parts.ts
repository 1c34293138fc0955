// Which of a project's languages, packages and subprojects a need is about.
import path from 'node:path';
import { nameParts } from '../../shell/script-chores';
import { LANGUAGE_WORDS, type Language } from '../../shell/toolchains/toolchain';
import type { ShellScope } from './shell-scope';

export interface InPart {
  /** The words of the name of the package or subproject that it belongs to. None for the root's own. */
  readonly partWords: readonly string[];
  readonly languages: readonly Language[];
}

/** What people call the two sides of a project. The first word of each is never used for anything else. */
const SIDES = [
  ['frontend', 'web', 'ui', 'client'],
  ['backend', 'server', 'api'],
] as const;

const AID = /\b(docs?|site|website|tools?|scripts?|e2e|bench(marks?)?|infra|ci)\b/;

export function partWordsOf(part = ''): string[] {
  return nameParts(path.posix.basename(part));
}

/** The words for the side that something is on: by its part's name, or by its language where Node has company. */
export function sideOf({ partWords, languages }: InPart, { shell }: ShellScope): readonly string[] {
  const byName = SIDES.find((side) => side.some((word) => partWords.includes(word)));
  const isMixed = (all: readonly Language[]): boolean => all.includes('node') && all.some((each) => each !== 'node');
  const isOfOneSide = partWords.length === 0 && languages.length > 0 && !isMixed(languages);
  const hasSides = isOfOneSide && isMixed(shell.toolchains.flatMap(({ language }) => language ?? []));
  return byName ?? (hasSides ? SIDES[languages.includes('node') ? 0 : 1] : []);
}

export function namesPart(words: readonly string[], each: InPart, scope: ShellScope): boolean {
  return [...each.partWords, ...sideOf(each, scope).slice(0, 1)].some((word) => words.includes(word));
}

/** A part that is not named counts only for a language that the root has nothing for, and not if it is a mere aid. */
export function inMeantParts<T extends InPart>(all: readonly T[], words: readonly string[], scope: ShellScope): T[] {
  const ofRoot = all.filter(({ partWords }) => partWords.length === 0).flatMap(({ languages }) => languages);
  const named = SIDES.filter(([name]) => words.includes(name));
  return all.filter((each) => {
    const side = sideOf(each, scope);
    if (named.length === 1 && side.length > 0 && side !== named[0]) return false;
    if (each.partWords.length === 0 || namesPart(words, each, scope)) return true;
    const mayBeMeant = side.length > 0 || languagesNamed(words).length > 0 || isOnlyOfLanguage(each, scope);
    return mayBeMeant && !each.languages.some((language) => ofRoot.includes(language));
  });
}

function isOnlyOfLanguage({ partWords, languages }: InPart, { shell }: ShellScope): boolean {
  const alike = shell.toolchains.filter(({ language }) => language && languages.includes(language));
  const parts = new Set(alike.flatMap(({ package: part }) => (part && !AID.test(part) ? part : [])));
  return parts.size === 1 && !AID.test(partWords.join('-'));
}

/** Whether a part is not named while the root is a project of another language, which the need more likely means. */
export function isUnlikelyPart(words: readonly string[], each: InPart, scope: ShellScope): boolean {
  if (each.partWords.length === 0 || namesPart(words, each, scope) || languagesNamed(words).length > 0) return false;
  return scope.shell.toolchains.some(
    ({ package: part, language }) => !part && language && language !== 'node' && !each.languages.includes(language),
  );
}

/** In a project of several languages, "add the faker gem" is not for npm. */
export function isForLanguages(words: readonly string[], languages: readonly Language[]): boolean {
  const named = languagesNamed(words);
  return named.length === 0 || languages.some((language) => named.includes(language));
}

function languagesNamed(words: readonly string[]): string[] {
  return Object.entries(LANGUAGE_WORDS)
    .filter(([, own]) => own.split(' ').some((word) => words.includes(word)))
    .map(([language]) => language);
}
