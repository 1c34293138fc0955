import type { Chore } from './chores';
import type { ProjectFiles } from './project-files';

/** The commands that a language's own tools offer in a project, whether or not it has scripts for them. */
export type ChoreCommands = Readonly<Partial<Record<Chore, string>>>;

const NODE_LOCKS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const PYTHON_LOCKS = { 'uv.lock': 'uv', 'poetry.lock': 'poetry', 'pdm.lock': 'pdm', 'Pipfile.lock': 'pipenv' };
const PYTHON_FILES = ['pyproject.toml', 'requirements.txt', 'requirements-dev.txt', 'setup.py', 'setup.cfg', 'Pipfile'];

/** The package manager that the lock file or `package.json` names. */
export async function nodeManager(project: ProjectFiles): Promise<string> {
  const named = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@/.exec((await project.text('package.json')) ?? '')?.[1];
  return project.has('package-lock.json') ? (named ?? 'npm') : (lockedBy(NODE_LOCKS, project) ?? named ?? 'npm');
}

/** What goes before a program of the project's Python environment: `uv run ` and the like, or nothing. */
export async function pythonRunner(project: ProjectFiles): Promise<string> {
  const manager = await pythonManager(project);
  return manager ? `${manager} run ` : '';
}

/** One language's tools in a project. */
export interface Toolchain {
  readonly language: Language;
  readonly commands: ChoreCommands;
}

/** The words by which a need says which language of a project it is about. */
export const LANGUAGE_WORDS = {
  node: 'javascript typescript js ts node npm',
  python: 'python pip django',
  rust: 'rust crate',
  go: 'golang',
  jvm: 'java kotlin',
  dotnet: 'csharp nuget',
  ruby: 'ruby gem rails rspec',
  php: 'php laravel',
} as const;

export type Language = keyof typeof LANGUAGE_WORDS;

/** One toolchain for each language whose project file lies in the folder. */
export async function toolchainsOf(project: ProjectFiles): Promise<Toolchain[]> {
  const wrapped = (wrapper: string, program: string): string => (project.has(wrapper) ? `./${wrapper}` : program);
  const jvm = (program: string, build: string): ChoreCommands => ({
    test: `${program} test`,
    build: `${program} ${build}`,
    clean: `${program} clean`,
  });
  const table: [Language, isUsed: boolean, commands: () => ChoreCommands | Promise<ChoreCommands>][] = [
    ['node', project.has('package.json'), async () => nodeCommands(await nodeManager(project))],
    ['python', PYTHON_FILES.some((name) => project.has(name)), () => pythonCommands(project)],
    ['rust', project.has('Cargo.toml'), () => RUST],
    ['go', project.has('go.mod'), () => GO],
    ['jvm', project.has('pom.xml'), () => jvm(wrapped('mvnw', 'mvn'), 'package')],
    ['jvm', project.has(/^build\.gradle/), () => jvm(wrapped('gradlew', 'gradle'), 'build')],
    ['dotnet', project.has(/\.(slnx?|[cf]sproj)$/), () => DOTNET],
    ['ruby', project.has('Gemfile'), () => rubyCommands(project)],
    ['php', project.has('composer.json'), () => ({ ...PHP, ...(project.has('artisan') && LARAVEL) })],
  ];
  return Promise.all(
    table
      .filter(([, isUsed]) => isUsed)
      .map(async ([language, , commands]) => ({ language, commands: await commands() })),
  );
}

const PHP: ChoreCommands = { install: 'composer install', add: 'composer require NAME', update: 'composer update' };
const LARAVEL: ChoreCommands = { test: 'php artisan test', start: 'php artisan serve', migrate: 'php artisan migrate' };

const RUST: ChoreCommands = {
  test: 'cargo test',
  benchmark: 'cargo bench',
  lint: 'cargo clippy',
  format: 'cargo fmt',
  typecheck: 'cargo check',
  build: 'cargo build',
  docs: 'cargo doc',
  clean: 'cargo clean',
  install: 'cargo fetch',
  add: 'cargo add NAME',
  remove: 'cargo remove NAME',
  update: 'cargo update',
};

const GO: ChoreCommands = {
  test: 'go test ./...',
  coverage: 'go test -cover ./...',
  benchmark: 'go test -bench . ./...',
  lint: 'go vet ./...',
  format: 'go fmt ./...',
  build: 'go build ./...',
  install: 'go mod download',
  add: 'go get NAME',
  update: 'go get -u ./...',
  outdated: 'go list -m -u all',
};

const DOTNET: ChoreCommands = {
  test: 'dotnet test',
  format: 'dotnet format',
  build: 'dotnet build',
  clean: 'dotnet clean',
  install: 'dotnet restore',
  add: 'dotnet add package NAME',
};

function nodeCommands(manager: string): ChoreCommands {
  return {
    install: `${manager} install`,
    add: `${manager} ${manager === 'npm' ? 'install' : 'add'} NAME`,
    remove: `${manager} remove NAME`,
    // Yarn's commands for these differ between its versions.
    ...(manager !== 'yarn' && {
      update: `${manager} update`,
      outdated: `${manager} outdated`,
      audit: `${manager} audit`,
    }),
  };
}

async function rubyCommands(project: ProjectFiles): Promise<ChoreCommands> {
  const gemfile = (await project.text('Gemfile')) ?? '';
  const withGem = (gem: string, command: string): string | undefined =>
    new RegExp(`^\\s*gem ["']${gem}\\b`, 'm').test(gemfile) ? `bundle exec ${command}` : undefined;
  return {
    install: 'bundle install',
    add: 'bundle add NAME',
    update: 'bundle update',
    outdated: 'bundle outdated',
    test: withGem('rspec', 'rspec') ?? withGem('rails', 'rails test'),
    lint: withGem('standard', 'standardrb') ?? withGem('rubocop', 'rubocop'),
    start: withGem('rails', 'rails server'),
    migrate: withGem('rails', 'rails db:migrate'),
  };
}

async function pythonManager(project: ProjectFiles): Promise<string | undefined> {
  const configured = /^\[tool\.(uv|poetry|pdm)\b/m.exec((await project.text('pyproject.toml')) ?? '')?.[1];
  return lockedBy(PYTHON_LOCKS, project) ?? configured;
}

async function pythonCommands(project: ProjectFiles): Promise<ChoreCommands> {
  const [manager, runner] = await Promise.all([pythonManager(project), pythonRunner(project)]);
  const declared = (await Promise.all(PYTHON_FILES.map((name) => project.text(name)))).join('\n');
  const firstUsed = (...commands: string[]): string | undefined => {
    const command = commands.find((each) => new RegExp(`\\b${each.split(' ', 1).join()}\\b`).test(declared));
    return command && runner + command;
  };
  const django = (command: string): string | undefined =>
    project.has('manage.py') ? `${runner}python manage.py ${command}` : undefined;
  const tools = {
    test: firstUsed('pytest'),
    lint: firstUsed('ruff check', 'flake8'),
    format: firstUsed('black .', 'ruff format'),
    typecheck: firstUsed('mypy .', 'pyright'),
    migrate: django('migrate') ?? firstUsed('alembic upgrade head'),
    start: django('runserver'),
  };
  if (!manager) {
    const install = project.has('requirements.txt') ? 'pip install -r requirements.txt' : 'pip install -e .';
    return {
      ...tools,
      install,
      add: 'pip install NAME',
      remove: 'pip uninstall NAME',
      outdated: 'pip list --outdated',
    };
  }
  const [add, remove] = manager === 'pipenv' ? ['install', 'uninstall'] : ['add', 'remove'];
  return {
    ...tools,
    install: manager === 'uv' ? 'uv sync' : `${manager} install`,
    update: manager === 'uv' ? 'uv sync --upgrade' : `${manager} update`,
    add: `${manager} ${add} NAME`,
    remove: `${manager} ${remove} NAME`,
  };
}

function lockedBy(locks: Readonly<Record<string, string>>, project: ProjectFiles): string | undefined {
  return Object.entries(locks).find(([file]) => project.has(file))?.[1];
}
