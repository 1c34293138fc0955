import type { Capability } from '../capabilities/vocabulary';

export interface ChoreMeaning {
  /** How a need asks for it. See `CueTable`. */
  readonly cues: readonly string[];
  /** What projects call the script that does it, the most usual name first. */
  readonly scripts: readonly string[];
  readonly capability?: Capability;
}

/** The jobs that nearly every project has a command for, whatever it calls them. */
export const CHORES = {
  test: {
    cues: ['test', 'run + spec suite unit'],
    scripts: ['test', 'tests', 'test-unit', 'spec'],
    capability: 'test.run',
  },
  coverage: {
    cues: ['coverage', 'measure get report generate + test code + coverage'],
    scripts: ['coverage', 'cov', 'cover', 'test-coverage', 'test-cov'],
  },
  benchmark: { cues: ['benchmark bench'], scripts: ['bench', 'benchmark', 'benchmarks'] },
  lint: { cues: ['lint linter', 'code + style', 'static + analysis'], scripts: ['lint'] },
  format: {
    cues: [
      'formatter fmt reformat autoformat',
      'format + code file source everything project',
      'fix tidy clean check + formatting',
    ],
    scripts: ['format', 'fmt'],
  },
  typecheck: {
    cues: ['typecheck typechecker', 'check checker + type', 'type + error'],
    scripts: ['typecheck', 'type-check', 'check-types', 'types', 'tsc', 'mypy'],
  },
  build: { cues: ['build rebuild compile'], scripts: ['build', 'compile'] },
  start: {
    cues: ['start run launch boot serve spin + server app application service site program binary dev development'],
    scripts: ['dev', 'start', 'serve', 'run', 'runserver'],
  },
  migrate: {
    cues: ['apply run + migration', 'apply run + database db schema + migration', 'migrate + database db schema'],
    scripts: ['migrate', 'db-migrate', 'migrations'],
  },
  docs: {
    cues: ['build generate + docs documentation', 'build generate + docs documentation + site'],
    scripts: ['docs', 'doc', 'docs-build', 'build-docs'],
  },
  audit: {
    cues: ['audit + dependency package', 'scan check + dependency package + vulnerability'],
    scripts: ['audit'],
  },
  clean: { cues: ['clean remove delete clear wipe + build + artifact output'], scripts: ['clean'] },
  install: {
    cues: ['install sync restore download + dependencies deps requirements packages'],
    scripts: ['install', 'deps'],
    capability: 'package.install',
  },
  add: {
    cues: ['add install + package dependency dep library crate gem module'],
    scripts: [],
    capability: 'package.install',
  },
  remove: { cues: ['remove uninstall drop + package dependency dep library crate gem'], scripts: [] },
  update: { cues: ['update upgrade bump + package dependency dep library crate gem'], scripts: [] },
  outdated: { cues: ['outdated + package dependency dep library crate gem'], scripts: ['outdated'] },
} as const satisfies Record<string, ChoreMeaning>;

export type Chore = keyof typeof CHORES;

/** The chore that a script's name stands for. */
export function choreOf(scriptName: string): Chore | undefined {
  const name = scriptName.toLowerCase().replace(/[\s:_]+/g, '-');
  return (Object.keys(CHORES) as Chore[]).find((chore) => (CHORES[chore].scripts as readonly string[]).includes(name));
}
