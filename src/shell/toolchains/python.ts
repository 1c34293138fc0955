import type { ProjectFiles } from '../project-files';
import { commandsOfUsed, lockedBy, type ChoreCommands, type Toolchain } from './toolchain';

const LOCKS = { 'uv.lock': 'uv', 'poetry.lock': 'poetry', 'pdm.lock': 'pdm', 'Pipfile.lock': 'pipenv' };
const REQUIREMENTS = ['', '-dev', '-test', '/base', '/dev', '/development', '/local', '/test'].map(
  (variant) => `requirements${variant}.txt`,
);
const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'Pipfile'];
/** A package with a version, as a list and as Poetry's table write it. A bare word in these files may be anything. */
const PINNED = /(?<=["'])[\w.-]{1,80}(?=(?:\[[\w,-]*\])? ?[<>=~!]=?\s?\d)|^(?!python )[\w.-]+(?= = "[\^~])/gm;

const BY_PACKAGE: Readonly<Record<string, ChoreCommands>> = {
  flake8: { lint: 'flake8' },
  ruff: {
    lint: 'ruff check',
    sortImports: 'ruff check --select I --fix',
    lintFix: 'ruff check --fix',
    format: 'ruff format',
    formatCheck: 'ruff format --check',
  },
  black: { format: 'black .', formatCheck: 'black --check .' },
  pyright: { typecheck: 'pyright' },
  mypy: { typecheck: 'mypy .' },
  pytest: { test: 'pytest' },
  'pytest-cov': { coverage: 'pytest --cov' },
  isort: { sortImports: 'isort .' },
  'pre-commit': { hooks: 'pre-commit run --all-files' },
  prek: { hooks: 'prek run --all-files' },
  'pip-audit': { audit: 'pip-audit' },
  mkdocs: { docs: 'mkdocs build', serveDocs: 'mkdocs serve' },
  alembic: {
    migrate: 'alembic upgrade head',
    newMigration: 'alembic revision --autogenerate -m NAME',
    rollBackMigration: 'alembic downgrade -1',
    migrationStatus: 'alembic current',
  },
};

const DJANGO: ChoreCommands = {
  test: 'test',
  start: 'runserver',
  console: 'shell',
  migrate: 'migrate',
  newMigration: 'makemigrations',
  rollBackMigration: 'migrate APP PREVIOUS_MIGRATION',
  migrationStatus: 'showmigrations',
  adminUser: 'createsuperuser',
  staticFiles: 'collectstatic',
};

export function usesPython(project: ProjectFiles): boolean {
  return [...PROJECT_FILES, ...REQUIREMENTS, 'manage.py'].some((name) => project.has(name));
}

/** What goes before a program of the project's Python environment: `uv run ` and the like, or nothing. */
export async function pythonRunner(project: ProjectFiles): Promise<string> {
  const manager = await pythonManager(project);
  return manager ? `${manager} run ` : '';
}

export async function pythonToolchain(project: ProjectFiles): Promise<Toolchain> {
  const read = async (names: string[]): Promise<string> =>
    (await Promise.all(names.map((name) => project.text(name)))).join('\n').toLowerCase();
  const [manager, runner, settings, requirements] = await Promise.all([
    pythonManager(project),
    pythonRunner(project),
    read(PROJECT_FILES),
    read(REQUIREMENTS),
  ]);
  const isUsed = (name: string): boolean => new RegExp(`\\b${name}\\b`).test(`${settings}\n${requirements}`);
  const { updateOne, ...packaging } = packagingCommands(manager, project);
  return {
    language: 'python',
    dependencies: {
      names: new Set([...(settings.match(PINNED) ?? []), ...(requirements.match(/^\w[\w.-]*/gm) ?? [])]),
      update: updateOne,
      pin: `${packaging.add}==VERSION`,
    },
    commands: {
      ...commandsOfUsed({ 'manage.py': DJANGO }, (file) => project.has(file), `${runner}python manage.py `),
      ...commandsOfUsed(BY_PACKAGE, isUsed, runner),
      ...packaging,
    },
  };
}

function packagingCommands(
  manager: string | undefined,
  project: ProjectFiles,
): ChoreCommands & Record<'add' | 'updateOne', string> {
  if (!manager) {
    return {
      environment: 'python -m venv .venv',
      install: project.has('requirements.txt') ? 'pip install -r requirements.txt' : 'pip install -e .',
      add: 'pip install NAME',
      remove: 'pip uninstall NAME',
      updateOne: 'pip install --upgrade NAME',
      outdated: 'pip list --outdated',
    };
  }
  const [add, remove] = manager === 'pipenv' ? ['install', 'uninstall'] : ['add', 'remove'];
  const install = manager === 'uv' ? 'uv sync' : `${manager} install`;
  return {
    environment: install,
    install,
    add: `${manager} ${add} NAME`,
    remove: `${manager} ${remove} NAME`,
    update: manager === 'uv' ? 'uv sync --upgrade' : `${manager} update`,
    updateOne: manager === 'uv' ? 'uv sync --upgrade-package NAME' : `${manager} update NAME`,
    ...(manager === 'uv' && {
      build: 'uv build',
      release: 'uv publish',
      outdated: 'uv tree --outdated',
      dependencyTree: 'uv tree',
    }),
    ...(manager === 'poetry' && {
      build: 'poetry build',
      release: 'poetry publish',
      outdated: 'poetry show --outdated',
      dependencyTree: 'poetry show --tree',
    }),
  };
}

async function pythonManager(project: ProjectFiles): Promise<string | undefined> {
  const configured = /^\[tool\.(uv|poetry|pdm)\b/m.exec((await project.text('pyproject.toml')) ?? '')?.[1];
  return lockedBy(LOCKS, project) ?? configured;
}
