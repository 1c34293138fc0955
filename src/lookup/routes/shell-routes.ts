import type { Agent } from '../../agents/agent';
import { CueTable } from '../../capabilities/cues';
import { productsIn } from '../../capabilities/infer';
import { programEntry } from '../../manifest/entries/shell-entries';
import type { ProgramEntry, ScriptEntry } from '../../manifest/manifest';
import { CHORES, type Chore } from '../../shell/chores';
import { KNOWN_PROGRAMS, type KnownProgram } from '../../shell/known-programs';
import type { Shell } from '../../shell/shell';
import { LANGUAGE_WORDS } from '../../shell/toolchains';
import type { Fit } from '../decide';
import { asksForJust, startsWithVerb, type Phrasing } from '../phrasing';
import { namedPrograms } from './named-programs';

export interface ShellFit {
  readonly item: ProgramEntry | ScriptEntry;
  readonly fit: Fit;
  /** The need names it as the way to do it. */
  readonly isAskedFor?: boolean;
}

export interface ShellScope {
  readonly shell: Shell;
  readonly scripts: readonly ScriptEntry[];
  readonly agents: readonly Agent[];
}

const PROGRAM_CUES = new CueTable(KNOWN_PROGRAMS, ({ cues = [] }) => cues);
const CHORE_CUES = new CueTable(Object.keys(CHORES) as Chore[], (chore) => CHORES[chore].cues);
/** These take a package's name, which stands where a modifier would. */
const PACKAGE_CHORES: readonly Chore[] = ['add', 'remove', 'update'];

/** The programs and scripts that tables, and not the words of a description, connect with a need. */
export function shellFits(phrasing: Phrasing, scope: ShellScope): ShellFit[] {
  const { shell, agents } = scope;
  const program = (name: string, fit: Fit): ShellFit[] => {
    const item = programEntry(name, shell, agents);
    // A missing program stands in the way only of a need that is for it.
    return item.state === 'on' || fit === 'sure' ? [{ item, fit }] : [];
  };
  const main = phrasing.capabilities[0]?.meaning;
  const named = namedPrograms(phrasing, shell.locate);
  const isForAnother = ({ name, products = '' }: KnownProgram): boolean =>
    named.some((each) => each.fit === 'sure' && each.name !== name) ||
    productsIn(phrasing.text).some((product) => !`${name} ${products}`.includes(product));
  const byCue = PROGRAM_CUES.hits(phrasing.words).filter(({ meaning }) => !isForAnother(meaning));
  const capable = KNOWN_PROGRAMS.filter((known) => main && known.capabilities?.includes(main) && !isForAnother(known));
  const chores = choreFits(phrasing, inNamedLanguage(phrasing, scope));
  return [
    ...chores,
    ...named.flatMap(({ name, fit }) => {
      const item = programEntry(name, shell, agents);
      const runners = item.state === 'on' ? [] : commandsThatRun(name, scope);
      return runners.length > 0
        ? runners.map((runner): ShellFit => ({ item: runner, fit: fit === 'loose' ? fit : 'sure' }))
        : { item, fit, isAskedFor: fit === 'sure' };
    }),
    ...byCue.flatMap((hit) => {
      const isJust = asksForJust(phrasing, PROGRAM_CUES, hit, { verbs: ['read', 'run'], allowsModifiers: true });
      return program(hit.meaning.name, isJust ? 'sure' : 'loose');
    }),
    // Where a table names the program, others of its field are no answer.
    ...(chores.length > 0 || byCue.some(({ meaning }) => capable.includes(meaning))
      ? []
      : capable.flatMap(({ name, needs }) => program(name, needs ? 'loose' : 'close'))),
  ];
}

/** In a project of several languages, "add the faker gem" is not for npm. */
function inNamedLanguage({ words }: Phrasing, scope: ShellScope): ShellScope {
  const named = Object.entries(LANGUAGE_WORDS)
    .filter(([, own]) => own.split(' ').some((word) => words.includes(word)))
    .map(([language]) => language);
  if (named.length === 0) return scope;
  return {
    ...scope,
    scripts: scope.scripts.filter(({ file = '' }) => named.includes('node') || !file.endsWith('package.json')),
    shell: { ...scope.shell, toolchains: scope.shell.toolchains.filter(({ language }) => named.includes(language)) },
  };
}

/** The project's script for a chore, and the command that its language's own tools have for it. */
function choreFits(phrasing: Phrasing, scope: ShellScope): ShellFit[] {
  const packageName = packageToAdd(phrasing);
  const hits = CHORE_CUES.hits(phrasing.words);
  const exact = hits.filter((hit) =>
    asksForJust(phrasing, CHORE_CUES, hit, {
      verbs: ['run'],
      allowsModifiers: PACKAGE_CHORES.includes(hit.meaning),
      ownWords: programsFor(hit.meaning, scope),
    }),
  );
  // "Run the tests with coverage" asks for more than the tests.
  const refined = exact.length > 0 ? hits.find(({ meaning }) => meaning === 'coverage') : undefined;
  const isRunning = (position: number): boolean => position === 0 || startsWithVerb(phrasing, ['run']);
  const hit = refined ?? exact[0] ?? hits.find(({ positions }) => positions.some(isRunning));
  const chore = packageName && exact.length === 0 ? 'add' : hit?.meaning;
  const isJust = packageName !== undefined || exact.length > 0;
  if (!chore) return [];
  const scripts = scope.scripts.filter((script) => script.chore === chore);
  const commands = scope.shell.toolchains.flatMap(({ commands, folder }) => {
    const command = commands[chore]?.replace('NAME', packageName ?? 'NAME');
    return command ? toolchainEntry(command, folder, scope) : [];
  });
  // Where the project does a chore with another program, the language's own command is only a substitute.
  const isSubstitute = ({ name }: ProgramEntry): boolean =>
    scripts.some(({ state, body }) => state === 'off' && !body.split(/\s+/).includes(name));
  const fits = [
    ...scripts.map((item): ShellFit => ({ item, fit: isJust ? 'named' : 'close' })),
    ...commands.map((item): ShellFit => ({ item, fit: isJust && !isSubstitute(item) ? 'sure' : 'close' })),
  ];
  return fits.filter(({ item }) => isJust || item.state === 'on');
}

/** The words of the commands that do a chore here, and those for a language. */
function programsFor(chore: Chore, { scripts, shell }: ShellScope): string[] {
  const lines = [
    ...scripts.filter((script) => script.chore === chore).map(({ body }) => body),
    ...shell.toolchains.map(({ commands }) => commands[chore]),
  ];
  return [...lines, ...Object.values(LANGUAGE_WORDS)].join(' ').split(/\s+/);
}

/** The name in "install NAME", unless that is a program, or something for the editor or agent. */
function packageToAdd({ text, words }: Phrasing): string | undefined {
  const [, name] = /\binstall (@?[a-z][\w./-]*)(?: (?:as|for|in|into|to)\b.*)?[?!]?$/i.exec(text) ?? [];
  const isOther =
    /^(it|this|that|them|everything|deps|dependencies|requirements|(package|extension|plugin|skill|server|hook)s?)\.?$/i;
  const isProgram = KNOWN_PROGRAMS.some((program) => program.name === name?.toLowerCase());
  return words[0] === 'install' && name && !isOther.test(name) && !isProgram ? name.replace(/\.$/, '') : undefined;
}

function toolchainEntry(command: string, folder: string | undefined, { shell, agents }: ShellScope): ProgramEntry {
  const [name = '', ...args] = command.split(' ');
  const entry = programEntry(name, shell, agents);
  return { ...entry, description: '', command: [entry.command, ...args].join(' '), folder };
}

/** A tool that the project depends on need not be on the PATH, since its scripts or its package manager start it. */
function commandsThatRun(program: string, scope: ShellScope): ShellFit['item'][] {
  const runs = (line: string): boolean => line.replace(/^(npx|\w+ run) /, '').split(' ', 1)[0] === program;
  return [
    ...scope.shell.toolchains.flatMap(({ commands, folder }) =>
      Object.values(commands).flatMap((command) =>
        command && / run /.test(command) && runs(command) ? toolchainEntry(command, folder, scope) : [],
      ),
    ),
    ...scope.scripts.filter(({ body }) => runs(body)),
  ].slice(0, 1);
}
