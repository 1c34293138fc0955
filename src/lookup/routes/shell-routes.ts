import { CueTable } from '../../capabilities/cues';
import { productsIn } from '../../capabilities/infer';
import { programEntry } from '../../manifest/entries/shell-entries';
import { KNOWN_PROGRAMS, type KnownProgram } from '../../shell/known-programs';
import { withoutLauncher } from '../../shell/script-steps';
import { isCertain, type Fit } from '../decide';
import { asksForJust, isDirectObject, phrasingOf, type Leeway, type Phrasing } from '../phrasing';
import { choreFits } from './chore-fits';
import { namedPrograms } from './named-programs';
import { serviceFits } from './service-fits';
import { commandEntry, type ShellFit, type ShellScope } from './shell-scope';

export const PROGRAM_CUES: CueTable<KnownProgram> = new CueTable(KNOWN_PROGRAMS, ({ cues = [] }) => cues);
const CONJUNCTION = /,? (?:and then|and|then) |, /i;
const MAX_CHAINED = 4;
const PROGRAM_LEEWAY: Leeway = { verbs: ['read', 'run'], allowsModifiers: true, isOwn: (word) => word === 'file' };

/** The programs and scripts that tables, and not the words of a description, connect with a need. The best come first. */
export function shellFits(phrasing: Phrasing, scope: ShellScope): ShellFit[] {
  const { shell, agents } = scope;
  const program = ({ name, hasSubstitutes }: KnownProgram, fit: Fit): ShellFit[] => {
    const item = programEntry(name, shell, agents);
    // A missing program stands in the way only of a need that takes just that program.
    return item.state === 'on' || (fit === 'sure' && !hasSubstitutes) ? [{ item, fit }] : [];
  };
  const main = phrasing.capabilities[0]?.meaning;
  const named = namedPrograms(phrasing, shell.locate);
  const demanded = named.filter(({ fit }) => fit === 'sure').map(({ name }) => name);
  const isForAnother = ({ name, products = '', servers = '' }: KnownProgram): boolean =>
    (demanded.length > 0 && !demanded.includes(name)) ||
    productsIn(phrasing.text).some((product) => !`${name} ${products} ${servers}`.includes(product));
  const byCue = PROGRAM_CUES.hits(phrasing.words).filter(({ meaning }) => !isForAnother(meaning));
  const capable = KNOWN_PROGRAMS.filter((known) => main && known.capabilities?.includes(main) && !isForAnother(known));
  const chain = chainFits(phrasing, scope);
  const ofProject = chain.length > 0 ? chain : choreFits(phrasing, scope, demanded);
  const chores = [...ofProject, ...serviceFits(phrasing, scope)];
  const isChore = chores.some(({ fit }) => isCertain(fit));
  return [
    ...chores,
    ...(isChore ? [] : named).map(({ name, fit }): ShellFit => {
      const item = programEntry(name, shell, agents);
      const runner = item.state === 'on' ? undefined : commandThatRuns(name, scope);
      return runner ? { item: runner, fit: fit === 'loose' ? fit : 'sure' } : { item, fit, isAskedFor: fit === 'sure' };
    }),
    ...byCue.flatMap((hit) => {
      const { meaning } = hit;
      const isJust = asksForJust(phrasing, PROGRAM_CUES, hit, PROGRAM_LEEWAY);
      return program(meaning, isJust && (!meaning.isInEveryShell || isDirectObject(phrasing, hit)) ? 'sure' : 'loose');
    }),
    // Where a table names the program, others of its field are no answer.
    ...(chores.length > 0 || byCue.some(({ meaning }) => capable.includes(meaning))
      ? []
      : capable.flatMap((known) => program(known, known.needs ? 'loose' : 'close'))),
  ];
}

/** "Lint and run the tests" is met by the command for each part, one after the other. */
function chainFits({ text }: Phrasing, scope: ShellScope): ShellFit[] {
  const parts = text.split(CONJUNCTION, MAX_CHAINED + 1);
  if (parts.length < 2 || parts.length > MAX_CHAINED) return [];
  const fits = parts.flatMap((part) =>
    choreFits(phrasingOf(part), scope, [])
      .slice(0, 1)
      .filter(({ fit }) => isCertain(fit)),
  );
  const items = fits.map(({ item }) => item);
  const [first] = items;
  if (fits.length < parts.length || items.some(({ command, folder }) => !command || folder !== first?.folder))
    return [];
  const line = [...new Set(items.map(({ command }) => command))].join(' && ');
  const item = items.find(({ state }) => state === 'off') ?? commandEntry(line, first?.folder, scope);
  return [...items.map((each): ShellFit => ({ item: each, fit: 'loose' })), { item, fit: 'named' }];
}

/** A tool need not be on the PATH where a script or a toolchain starts it: `uv run pytest`, `cargo clippy`. */
function commandThatRuns(tool: string, scope: ShellScope): ShellFit['item'] | undefined {
  const runs = (step: string): boolean => step.split(' ', 2).includes(tool);
  const script = scope.scripts.find(({ steps, isFile }) => !isFile && steps.length === 1 && steps.every(runs));
  if (script?.state === 'on') return script;
  for (const { commands, folder } of scope.shell.toolchains) {
    const command = Object.values(commands).find((line) => runs(withoutLauncher(line)));
    // The word that has the tool's name may be its wrapper: `./gradlew`.
    const start = command && RegExp(`^.*?${tool.replace(/\W/g, '.')}\\S*`).exec(command)?.[0];
    if (start && start !== tool) return commandEntry(start, folder, scope);
  }
  return script;
}
