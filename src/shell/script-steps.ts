import { ORDINARY_WORDS, SHELL_WORDS } from './known-programs';
import type { InFolder, Script } from './scripts/script';

/** What a script runs, with the project's other scripts that it calls written out. */
export interface ScriptSteps {
  /** Each command without its launcher: `uv run pytest -q` is `pytest -q`. */
  readonly steps: readonly string[];
  /** The programs that it starts for certain. */
  readonly programs: readonly string[];
}

const MAX_CALLS = 30;
const CALL = /^(?:(npm|pnpm|yarn|bun)(?: run)?|(make|just|task)) (\w.*)/;
/** Assignments before a command. A value that is computed may hold spaces, so where it ends is not known. */
const VARIABLES = /^(?:\w+=[^\s(`{]*\s+)+/;
const LAUNCHERS =
  /^(?:(?:npx|bunx|cross-env|yarn|(?:pnpm|bundle) exec|(?:uv|poetry|pdm|pipenv|hatch) run|python3?(?: -m)?|php|\w+=\S*)\s+)+/;
/** A script that tests for a program may do without it. */
const CONDITIONAL = /\|\||^#!|\b(if|which|command -v|PATH)\b/;
/** After this, a script that is called is another folder's. */
const CHANGES_FOLDER = /\b(cd|pushd) /;

/** Prepares to follow calls among `scripts`. */
export function stepReader(scripts: readonly InFolder<Script>[]): (script: InFolder<Script>) => ScriptSteps {
  const keyOf = ({ folder, package: member }: InFolder<Script>, runner: string, name: string): string =>
    [folder, member, /^(npm|pnpm|yarn|bun)$/.test(runner) ? 'npm' : runner, name].join('\n');
  const byKey = new Map(scripts.map((each) => [keyOf(each, each.command?.split(' ', 1)[0] ?? '', each.name), each]));

  return (script) => {
    const visited = new Set([script]);
    const programs: string[] = [];
    const follow = (current: InFolder<Script>, isCertain: boolean): string[] =>
      commandsIn(current.body).flatMap((command) => {
        const isRun = isCertain && !CONDITIONAL.test(current.body);
        if (isRun) programs.push(/^[a-z][\w-]*(?= |$)/.exec(command)?.[0] ?? '');
        const [, manager, runner = manager ?? '', rest = ''] = CALL.exec(command) ?? [];
        const words = rest.split(' ');
        // A package manager runs one script and hands it the other words. Make takes several targets.
        const [names, args] = manager ? [words.slice(0, 1), words.slice(1)] : [words, []];
        const called = (CHANGES_FOLDER.test(current.body) ? [] : names).flatMap(
          (name) => byKey.get(keyOf(current, runner, name)) ?? [],
        );
        if (called.length === 0) return withoutLauncher(command);
        return called.flatMap((next) => {
          if (visited.has(next) || visited.size > MAX_CALLS) return [];
          visited.add(next);
          return follow(next, isRun).map((step) => [step, ...args].join(' '));
        });
      });
    // A file is a program with branches and functions of its own.
    const steps = follow(script, !script.isFile);
    return { steps, programs: programs.filter((word) => word && !SHELL_WORDS.has(word) && !ORDINARY_WORDS.has(word)) };
  };
}

/** A command from the name of the program that does the work. The wrapper `./gradlew` counts as `gradle`. */
export function withoutLauncher(command: string): string {
  return command
    .replace(LAUNCHERS, '')
    .replace(/^\S*\//, '')
    .replace(/^(gradle|mvn)w\b/, '$1');
}

/** A line that a backslash continues, or that opens a quotation, is followed by more of the same command. */
function commandsIn(body: string): string[] {
  return body
    .replace(/\\\n/g, ' ')
    .replace(/"[^"]*"|'[^']*'/g, '')
    .replace(/\$[({]MAKE[)}]/g, 'make')
    .split(/\n|&&|[;|]/)
    .map((command) => command.trim().replace(VARIABLES, ''))
    .filter(Boolean);
}
