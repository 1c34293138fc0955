import { compact } from '../../compact';
import type { ProgramEntry, ScriptEntry } from '../../manifest/manifest';
import { CHORES, type Chore } from '../../shell/chores';
import { nameParts } from '../../shell/script-chores';
import { withoutLauncher } from '../../shell/script-steps';
import type { Language, Toolchain } from '../../shell/toolchains/toolchain';
import { stem } from '../../text/stem';
import type { Phrasing } from '../phrasing';
import { inMeantParts, isForLanguages, partWordsOf, type InPart } from './project-parts';
import { commandEntry, type ShellScope } from './shell-scope';

/** A script or a toolchain's command that does a chore. */
export interface Means extends InPart {
  readonly item: ProgramEntry | ScriptEntry;
  /** The words of a script's name. */
  readonly nameWords: readonly string[];
  /** The words of its description and of what it runs. */
  readonly otherWords: readonly string[];
  /** The words of its command lines, among which are the programs that it runs. */
  readonly programs: readonly string[];
  /** Whether it is called what projects usually call the chore's script. */
  readonly hasUsualName: boolean;
  /** Of two that meet a need alike, the lower goes first. */
  readonly rank: number;
}

/** A usual name ranks by its place in the chore's list. Beside another language, Node mostly builds only the front end. */
const RANKS = { otherName: 10, toolchain: 20, frontEnd: 30, part: 60, file: 120 };

/** Projects group their scripts under these words, whatever each does: `test:types`, `fix:style`. */
const SCRIPT_GROUP = /^(test|check|fix|run)\W/;

const NODE_STEP = /^\s*(cd|npm|npx|pnpm|yarn|bun)\b/;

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

/** What does a chore here, for the languages and the parts of the project that the need may mean. */
export function meansFor(chore: Chore, { words }: Phrasing, scope: ShellScope): Means[] {
  const all = [...scriptsFor(chore, scope), ...commandsFor(chore, scope)];
  return inMeantParts(all, words, scope).filter(({ languages }) => isForLanguages(words, languages));
}

function scriptsFor(chore: Chore, scope: ShellScope): Means[] {
  const usualNames = CHORES[chore].scripts?.split(' ') ?? [];
  return scope.scripts
    .filter(({ chores }) => chores.includes(chore))
    .map((item) => {
      const [part, name = item.name] = /^(?:@[^/]+\/)?(.+)#(.+)$/.exec(item.name)?.slice(1) ?? [];
      const place = usualNames.indexOf(nameParts(name).join('-'));
      const present = languagesIn(item.folder, scope);
      const languages = languagesOf(item, present);
      const steps = item.steps.join(' ');
      const byName = place === -1 ? RANKS.otherName + item.chores.length : place;
      return {
        item,
        nameWords: nameParts(name.replace(SCRIPT_GROUP, '')),
        partWords: partWordsOf(part),
        otherWords: nameParts(`${item.description} ${steps}`),
        programs: compact(item.command, item.body, steps).join(' ').split(/\s+/),
        languages,
        hasUsualName: place !== -1,
        rank: rankOfPlace(languages, present, part) + byName + (item.isFile ? RANKS.file : 0),
      };
    });
}

function commandsFor(chore: Chore, scope: ShellScope): Means[] {
  return scope.shell.toolchains.flatMap((toolchain) => {
    const { commands, language, folder, package: part } = toolchain;
    const command = commands[chore];
    if (!command) return [];
    const present = languagesIn(folder, scope);
    const languages = language ? [language] : present;
    return {
      item: withInstallStep(commandEntry(command, folder, scope), toolchain),
      nameWords: [],
      partWords: partWordsOf(part),
      otherWords: nameParts(command),
      programs: [...command.split(' '), ...withoutLauncher(command).split(' ', 1)],
      languages,
      hasUsualName: false,
      rank: rankOfPlace(languages, present, part) + RANKS.toolchain,
    };
  });
}

/** A missing tool that the project declares comes with its other dependencies. */
function withInstallStep(item: ProgramEntry, { commands, dependencies }: Toolchain): ProgramEntry {
  const isDeclared = item.state === 'off' && commands.install && dependencies?.names.has(item.name);
  return isDeclared ? { ...item, fix: `Install the project’s dependencies with ${commands.install}.` } : item;
}

function languagesOf({ file = '', body }: ScriptEntry, present: readonly Language[]): readonly Language[] {
  if (file.endsWith('composer.json')) return ['php'];
  const isNode = file.endsWith('package.json') || body.split(/\n|&&/).every((step) => NODE_STEP.test(step));
  return isNode ? ['node'] : present;
}

function languagesIn(folder: string | undefined, { shell }: ShellScope): Language[] {
  return shell.toolchains.flatMap((toolchain) => (toolchain.folder === folder && toolchain.language) || []);
}

function rankOfPlace(languages: readonly Language[], present: readonly Language[], part: string | undefined): number {
  const isFrontEnd = languages.every((each) => each === 'node') && present.some((each) => each !== 'node');
  return (isFrontEnd ? RANKS.frontEnd : 0) + (part ? RANKS.part : 0);
}
