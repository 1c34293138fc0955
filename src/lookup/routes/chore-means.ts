import { compact } from '../../compact';
import type { ProgramEntry, ScriptEntry } from '../../manifest/manifest';
import { CHORES, type Chore } from '../../shell/chores';
import { nameParts } from '../../shell/script-chores';
import { LANGUAGE_WORDS, type Language } from '../../shell/toolchains/toolchain';
import { stem } from '../../text/stem';
import type { Phrasing } from '../phrasing';
import { commandEntry, type ShellScope } from './shell-scope';

/** A script or a toolchain's command that does a chore. */
export interface Means {
  readonly item: ProgramEntry | ScriptEntry;
  /** The words of a script's name, and of its package's. */
  readonly nameWords: readonly string[];
  /** The words of its description and of what it runs. */
  readonly otherWords: readonly string[];
  /** The words of its command lines, among which are the programs that it runs. */
  readonly programs: readonly string[];
  readonly languages: readonly Language[];
  /** Whether it is called what projects usually call the chore's script. */
  readonly hasUsualName: boolean;
  /** Of two that meet a need alike, the lower goes first. */
  readonly rank: number;
}

/** A usual name ranks by its place in the chore's list. Beside another language, Node mostly builds only the front end. */
const RANKS = { otherName: 10, toolchain: 20, frontEnd: 30 };

/** Projects group their scripts under these words, whatever each does: `test:types`, `fix:style`. */
const SCRIPT_GROUP = /^(test|check|fix|run)\W/;

const ABBREVIATIONS = new Map(
  Object.entries({
    dev: 'development',
    prod: 'production',
    db: 'database',
    js: 'javascript',
    ts: 'typescript',
    py: 'python',
  }),
);

/** The form in which a need's word and a script's are compared. */
export function termOf(word: string): string {
  return stem(ABBREVIATIONS.get(word) ?? word);
}

/** What does a chore here, for the languages and the workspace's packages that the need may mean. */
export function meansFor(chore: Chore, phrasing: Phrasing, scope: ShellScope): Means[] {
  const present = scope.shell.toolchains.flatMap(({ language }) => language ?? []);
  const rankIn = (languages: readonly Language[]): number =>
    languages.every((each) => each === 'node') && present.some((each) => each !== 'node') ? RANKS.frontEnd : 0;
  const usualNames = CHORES[chore].scripts?.split(' ') ?? [];
  const scripts = scope.scripts
    .filter(({ chores }) => chores.includes(chore))
    .flatMap((item): Means[] => {
      const [member, name = item.name] = /^(?:@[^/]+\/)?(.+)#(.+)$/.exec(item.name)?.slice(1) ?? [];
      const memberWords = nameParts(member ?? '');
      if (member && !memberWords.some((word) => phrasing.words.includes(word))) return [];
      const place = member ? -1 : usualNames.indexOf(nameParts(name).join('-'));
      const languages = item.file?.endsWith('package.json') ? (['node'] as const) : present;
      const steps = item.steps.join(' ');
      return [
        {
          item,
          nameWords: [...nameParts(name.replace(SCRIPT_GROUP, '')), ...memberWords],
          otherWords: nameParts(`${item.description} ${steps}`),
          programs: compact(item.command, item.body, steps).join(' ').split(/\s+/),
          languages,
          hasUsualName: place !== -1,
          rank: rankIn(languages) + (place === -1 ? RANKS.otherName + item.chores.length : place),
        },
      ];
    });
  const commands = scope.shell.toolchains.flatMap((toolchain): Means[] => {
    const command = toolchain.commands[chore];
    if (!command) return [];
    const languages = toolchain.language ? [toolchain.language] : present;
    return [
      {
        item: commandEntry(command, toolchain.folder, scope),
        nameWords: [],
        otherWords: nameParts(command),
        programs: command.split(' '),
        languages,
        hasUsualName: false,
        rank: rankIn(languages) + RANKS.toolchain,
      },
    ];
  });
  return [...scripts, ...commands].filter(({ languages }) => isForLanguages(phrasing.words, languages));
}

/** In a project of several languages, "add the faker gem" is not for npm. */
export function isForLanguages(words: readonly string[], languages: readonly Language[]): boolean {
  const named = Object.entries(LANGUAGE_WORDS).filter(([, own]) => own.split(' ').some((word) => words.includes(word)));
  return named.length === 0 || named.some(([language]) => languages.includes(language as Language));
}
