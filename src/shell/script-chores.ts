import { ALL_CHORES, CHORES, type Chore } from './chores';

/** The longest come first, so that `eslint --fix` is not taken for `eslint`. */
const COMMANDS = ALL_CHORES.flatMap((chore) =>
  (CHORES[chore].commands?.split(/,\s+/) ?? []).map((command) => {
    const [program = '', ...args] = command.split(' ');
    return { chore, program, args };
  }),
).sort((a, b) => b.args.length - a.args.length);

const BY_SCRIPT_NAME = new Map(
  ALL_CHORES.flatMap((chore) => CHORES[chore].scripts?.split(' ').map((name) => [name, chore] as const) ?? []),
);

/** The programs that are known for a chore: test runners, linters, bundlers and the like. */
export function programsFor(chore?: Chore): string[] {
  return COMMANDS.filter((command) => (chore ?? command.chore) === command.chore).map(({ program }) => program);
}

/** The words of a script's name, whichever marks join them. */
export function nameParts(name: string): string[] {
  return name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

/** The chores that a script does. What it runs says more than a part of its name: `test:style` may be the linter. */
export function choresOf(name: string, steps: readonly string[]): Chore[] {
  const parts = nameParts(name);
  const done = [...new Set(steps.flatMap(choreOfStep))];
  const named = BY_SCRIPT_NAME.get(parts.join('-'));
  if (named) return asDone(named, done, steps.length);
  const hinted = parts.flatMap((part) => BY_SCRIPT_NAME.get(part) ?? []);
  const confirmed = hinted.filter((chore) => done.includes(chore));
  if (confirmed.length > 0) return confirmed;
  return [...new Set([...done, ...hinted.filter((chore) => chore !== 'test' || done.length === 0)])];
}

/** A few usual names mean different things from one project to the next. */
function asDone(named: Chore, done: Chore[], stepCount: number): Chore[] {
  if (named === 'build' && stepCount === 1 && done[0] === 'install') return done;
  if (named === 'format' && done.includes('formatCheck') && !done.includes('format')) return ['formatCheck'];
  const isVague = named === 'lintFix' ? done.includes('format') : named === 'checkAll' && done.length === 1;
  return isVague ? done : [named];
}

function choreOfStep(step: string): Chore[] {
  const [first, ...words] = step.split(/[\s=]+/);
  const known = COMMANDS.find(({ program, args }) => program === first && args.every((arg) => words.includes(arg)));
  return known ? [known.chore] : [];
}
