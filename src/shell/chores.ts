import type { Capability } from '../capabilities/vocabulary';

export interface ChoreMeaning {
  /** How a need asks for it. See `CueTable`. */
  readonly cues: readonly string[];
  /** Words that a need may add without asking for anything else. */
  readonly terms?: string;
  /** What projects call the script that does it, the most usual name first. */
  readonly scripts?: string;
  /** Commands that do it, between commas: each a program, then words that must be among its arguments. */
  readonly commands?: string;
  /** Its result is something to look at, so "show", "check" and "which" ask for it too. */
  readonly reports?: true;
  /** A need may say what to do it on, and the same command does it: "run the tests for the parser". */
  readonly takesTarget?: true;
  readonly capability?: Capability;
}

const PACKAGE = 'package dependency dep library lib crate gem';
const DATABASE = 'database db';
const LINT = 'lint linter eslint rubocop ruff clippy stylelint';
const PASS = 'pass fail green break broken work';

/** The jobs that most projects have a command for, whatever they call it. */
const MEANINGS = {
  test: {
    cues: ['test', 'run rerun + spec suite unit'],
    terms: `only just unit single one specific individual file case automated existing ${PASS}`,
    scripts: 'test tests test-unit unit spec',
    commands: `jest, vitest, mocha, ava, node --test, bun test, deno test, ng test, pytest, unittest, tox, manage.py test,
      go test, gotestsum, cargo test, cargo nextest, mvn test, gradle test, dotnet test, rspec, rails test, phpunit,
      pest, artisan test, mix test, ctest`,
    takesTarget: true,
    capability: 'test.run',
  },
  testWatch: {
    cues: ['watch + test spec', 'rerun + test + change save'],
    terms: 'mode file',
    scripts: 'test-watch watch-test tdd',
    commands: 'jest --watch, jest --watchAll, vitest --watch, vitest watch, mocha --watch, ptw',
  },
  testEndToEnd: {
    cues: ['e2e', 'end + end + test', 'browser + test'],
    terms: 'test suite spec',
    scripts: 'e2e test-e2e e2e-test',
    commands: 'playwright test, cypress run',
    takesTarget: true,
  },
  snapshots: {
    cues: ['update regenerate refresh accept + snapshot'],
    terms: 'test stale outdated',
    scripts: 'update-snapshots test-update bless',
    commands: `jest -u, jest --updateSnapshot, vitest -u, vitest --update, playwright test --update-snapshots,
      pytest --snapshot-update, cargo insta`,
    takesTarget: true,
  },
  coverage: {
    cues: ['coverage', 'test + cover'],
    terms: 'measure generate collect produce report line html spec unit how much',
    scripts: 'coverage cov cover test-coverage test-cov',
    commands: `jest --coverage, vitest --coverage, nyc, c8, coverage run, pytest --cov, go test -coverprofile,
      cargo llvm-cov, cargo tarpaulin`,
    reports: true,
    takesTarget: true,
  },
  benchmark: {
    cues: ['benchmark bench'],
    terms: 'performance',
    scripts: 'bench benchmark benchmarks',
    commands: 'go test -bench, cargo bench, vitest bench',
    takesTarget: true,
  },
  lint: {
    cues: ['lint linter', 'code + style', 'static + analysis', 'style + check violation'],
    terms: `error warning problem issue file ${PASS}`,
    scripts: 'lint',
    commands: `eslint, oxlint, biome lint, biome check, xo, stylelint, next lint, ng lint, ruff check, flake8, pylint,
      go vet, golangci-lint, staticcheck, cargo clippy, rubocop, standardrb, phpcs, mix credo, shellcheck`,
    reports: true,
    takesTarget: true,
  },
  lintFix: {
    cues: [`fix autofix correct autocorrect + ${LINT}`, 'autofix'],
    terms: 'auto error warning problem issue violation offense',
    scripts: 'lint-fix fix-lint fix',
    commands: `eslint --fix, oxlint --fix, biome check --write, stylelint --fix, ruff --fix, ruff check --fix,
      golangci-lint --fix, cargo clippy --fix, rubocop -a, rubocop -A, standardrb --fix`,
    takesTarget: true,
  },
  format: {
    cues: [
      'format formatter fmt reformat autoformat prettify',
      'fix tidy clean + formatting indentation',
      'fix + code + style',
    ],
    terms: 'auto file',
    scripts: 'format fmt cs-fix',
    commands: `prettier --write, prettier -w, biome format, dprint fmt, black, isort, ruff format, gofmt -w, gofumpt,
      goimports, go fmt, cargo fmt, mvn spotless:apply, gradle spotlessApply, dotnet format, pint, mix format,
      php-cs-fixer fix, phpcbf, clang-format, dart format`,
    takesTarget: true,
  },
  sortImports: { cues: ['sort organize reorder + imports'], takesTarget: true },
  formatCheck: {
    cues: ['check verify + format'],
    terms: 'file correctly properly',
    scripts: 'format-check fmt-check check-format lint-format',
    commands: `prettier --check, prettier -c, prettier --list-different, prettier -l, dprint check, black --check,
      ruff format --check, gofmt -l, cargo fmt --check, mvn spotless:check, gradle spotlessCheck`,
    reports: true,
    takesTarget: true,
  },
  typecheck: {
    cues: ['typecheck typechecker', 'check checker verify + type', 'type typescript ts + error'],
    terms: 'static',
    scripts: 'typecheck type-check check-types types tsc mypy',
    commands: 'tsc, vue-tsc, svelte-check, mypy, pyright, basedpyright, ty check, cargo check, srb tc, phpstan',
    reports: true,
    takesTarget: true,
  },
  checkAll: {
    cues: ['run + checks', 'run + ci + check locally'],
    terms: 'same quality',
    scripts: 'ci check verify validate check-all test-all',
  },
  hooks: {
    cues: ['run + pre + commit', 'run + precommit'],
    terms: 'git hook file',
    commands: 'pre-commit run, prek run',
  },
  build: {
    cues: ['build rebuild compile recompile'],
    terms: `make create produce production release mode cross bundle executable library package wheel jar site website ${PASS}`,
    scripts: 'build compile',
    commands: `vite build, next build, nuxt build, astro build, ng build, webpack, rollup, esbuild, tsup, go build,
      cargo build, mvn package, gradle build, dotnet build, cmake --build, uv build, poetry build`,
  },
  image: {
    cues: ['build rebuild + docker container + image', 'build rebuild + container dockerfile'],
    scripts: 'docker-build build-docker docker-image image',
    commands: 'docker build, podman build',
  },
  start: {
    cues: [
      'start run launch boot serve spin fire bring + server app application service site website program binary api dev development frontend backend',
      'run + project',
      'runserver',
    ],
    terms: 'web mode laptop machine localhost port background',
    scripts: 'dev start serve run runserver server',
    commands: `nodemon, next dev, nuxt dev, astro dev, ng serve, webpack serve, manage.py runserver, flask run, uvicorn,
      fastapi dev, rails server, artisan serve, mvn spring-boot:run, gradle bootRun, mix phx.server`,
  },
  startContainers: {
    cues: ['start run launch boot spin bring + containers stack compose'],
    terms: 'docker service',
    scripts: 'up docker-up compose-up',
    commands: 'docker compose up, docker-compose up',
  },
  stopContainers: {
    cues: ['stop shut + containers stack compose'],
    terms: 'docker service down',
    commands: 'docker compose stop',
  },
  console: {
    cues: ['console repl', 'open start launch + django flask interactive + shell'],
    terms: 'open interactive',
    scripts: 'console repl shell',
    commands: 'rails console, manage.py shell, flask shell, artisan tinker',
  },
  routes: { cues: ['list show print see + routes'], terms: 'http api url', scripts: 'routes', reports: true },
  generate: {
    cues: ['codegen', 'run + code + generator generation'],
    scripts: 'generate codegen gen',
    commands: 'go generate, graphql-codegen',
  },
  docs: {
    cues: ['build rebuild generate regenerate + docs documentation'],
    terms: 'site api html',
    scripts: 'docs doc docs-build build-docs',
    commands: 'mkdocs build, sphinx-build, typedoc, vitepress build, docusaurus build, cargo doc',
  },
  serveDocs: {
    cues: ['serve preview + docs documentation'],
    terms: 'site',
    scripts: 'docs-serve serve-docs docs-dev docs-preview',
    commands: 'mkdocs serve, sphinx-autobuild, vitepress dev, docusaurus start',
  },
  staticFiles: {
    cues: ['collect precompile + static asset', 'collectstatic'],
    terms: 'file',
    commands: 'manage.py collectstatic, rails assets:precompile',
  },
  release: {
    cues: ['publish cut ship make + release', 'publish + package version library crate gem'],
    terms: 'new next npm pypi',
    scripts: 'release publish',
  },
  clean: {
    cues: ['clean remove delete clear wipe + build + artifact output', 'clean + build artifact dist project'],
    terms: 'old generated',
    scripts: 'clean',
    commands: 'cargo clean, mvn clean, gradle clean, go clean',
  },
  migrate: {
    cues: ['apply run + migration', `migrate + ${DATABASE} schema`],
    terms: `${DATABASE} schema new outstanding`,
    scripts: 'migrate db-migrate migrations migrate-up',
    commands: `manage.py migrate, alembic upgrade, rails db:migrate, artisan migrate, prisma migrate deploy,
      drizzle-kit migrate, knex migrate:latest, mix ecto.migrate`,
  },
  newMigration: {
    cues: ['create make generate add autogenerate + migration', 'makemigrations'],
    terms: `${DATABASE} schema file new`,
    scripts: 'makemigrations make-migrations new-migration migrate-create db-generate',
    commands: 'manage.py makemigrations, alembic revision, drizzle-kit generate, knex migrate:make',
    takesTarget: true,
  },
  rollBackMigration: {
    cues: ['rollback revert undo downgrade + migration', 'roll + back + migration'],
    terms: `${DATABASE} schema previous`,
    scripts: 'rollback db-rollback migrate-down migrate-rollback',
    commands: 'alembic downgrade, rails db:rollback, artisan migrate:rollback, knex migrate:rollback',
  },
  migrationStatus: {
    cues: ['list show which what status + migration'],
    terms: `${DATABASE} applied unapplied not yet`,
    scripts: 'migrate-status db-status',
    commands: 'manage.py showmigrations, alembic current, rails db:migrate:status, prisma migrate status',
    reports: true,
  },
  seed: {
    cues: [`seed reseed populate + ${DATABASE}`, 'run load + seed', `fill load + ${DATABASE} + data`],
    terms: 'data sample test fake dummy demo development dev',
    scripts: 'seed db-seed seed-db',
    commands: 'rails db:seed, artisan db:seed, prisma db seed, knex seed:run',
  },
  resetDatabase: {
    cues: [`reset recreate wipe + ${DATABASE}`],
    terms: 'development dev',
    scripts: 'db-reset reset-db',
    commands: 'rails db:reset, artisan migrate:fresh, prisma migrate reset, mix ecto.reset',
  },
  adminUser: {
    cues: ['create add make + superuser', 'create add make + admin + user account', 'createsuperuser'],
    terms: 'new',
    commands: 'manage.py createsuperuser',
  },
  setUp: {
    cues: ['set + up + project repo repository', 'setup bootstrap + project repo repository'],
    terms: 'development dev machine',
    scripts: 'setup bootstrap',
  },
  environment: {
    cues: ['create make set setup + virtualenv venv', 'create make set setup + virtual + environment env'],
    terms: 'new fresh',
    scripts: 'venv',
  },
  install: {
    cues: [
      'install reinstall sync restore download fetch + dependencies deps requirements packages gems modules',
      'sync + environment venv',
    ],
    terms: 'missing dev',
    scripts: 'install deps',
    commands: 'uv sync, poetry install, pip install, npm ci, npm install, bundle install',
    capability: 'package.install',
  },
  reinstall: {
    cues: ['reinstall', 'clean fresh + install'],
    terms: 'delete remove node modules dependencies scratch',
    scripts: 'clean-install reinstall',
  },
  add: { cues: [`add install + ${PACKAGE} module`], takesTarget: true, capability: 'package.install' },
  remove: { cues: [`remove uninstall drop + ${PACKAGE}`], takesTarget: true },
  update: { cues: [`update upgrade bump + ${PACKAGE}`], terms: 'outdated stale old', takesTarget: true },
  prune: {
    cues: [`tidy prune + ${PACKAGE} module mod`, `remove drop + unused + ${PACKAGE} module`],
    scripts: 'tidy',
    commands: 'go mod tidy',
  },
  outdated: {
    cues: [
      `outdated stale + ${PACKAGE}`,
      `out + date + ${PACKAGE}`,
      `${PACKAGE} + out + date`,
      `check + ${PACKAGE} + updates`,
    ],
    scripts: 'outdated',
    reports: true,
  },
  dependencyTree: {
    cues: [`${PACKAGE} + tree graph`, 'list show which what + installed + packages dependencies gems'],
    terms: 'print',
    reports: true,
  },
  audit: {
    cues: [
      `audit + ${PACKAGE} security`,
      `vulnerable vulnerability cve + ${PACKAGE}`,
      'scan check + vulnerability cve',
    ],
    terms: 'known',
    scripts: 'audit',
    commands: 'npm audit, pnpm audit, yarn audit, pip-audit, cargo audit, govulncheck, bundler-audit',
    reports: true,
  },
} satisfies Record<string, ChoreMeaning>;

export type Chore = keyof typeof MEANINGS;

export const CHORES: Readonly<Record<Chore, ChoreMeaning>> = MEANINGS;
export const ALL_CHORES = Object.keys(CHORES) as readonly Chore[];
