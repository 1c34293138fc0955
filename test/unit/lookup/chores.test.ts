import { answers, claimsNothing, inTerminal } from './asking';

describe('chores in a project whose scripts have unusual names', () => {
  const scripts = {
    test: 'yarn test:app',
    'test:app': 'vitest',
    'test:code': 'eslint .',
    'test:types': 'cross-env CI=1 tsc',
    'test:accept': 'yarn test:app --update',
    'fix:code': 'yarn test:code --fix',
    format: 'prettier --check .',
    build: 'vite build',
    'build:docs-theme': 'node theme.js',
    'build:packages': 'node packages.js',
    start: 'node server.js',
    'start:prod': 'node server.js --prod',
    again: 'yarn again',
  };
  const files = { 'package.json': { scripts, devDependencies: { prettier: '3', express: '4' } }, 'yarn.lock': '' };
  const lookup = () => inTerminal(files, ['yarn']);

  answers(lookup, {
    'lint the code': /^Yes: run `yarn run test:code`/,
    'fix the lint warnings': /^Yes: run `yarn run fix:code`/,
    'are there type errors?': /^Yes: run `yarn run test:types`/,
    'run the tests for the parser': /^Yes: run `yarn run test`/,
    'run the tests without coverage': /^Yes: run `yarn run test`/,
    'update the snapshots': /^Yes: run `yarn run test:accept`/,
    'check the formatting': /^Yes: run `yarn run format`/,
    'is the code formatted?': /^Yes: run `yarn run format`/,
    'see if the tests pass': /^Yes: run `yarn run test`/,
    'format the code': /^Yes: run `yarn prettier --write \.`/,
    'build the docs theme': /^Yes: run `yarn run build:docs-theme`/,
    'build all the packages': /^Yes: run `yarn run build:packages`/,
    'start the server': /^Yes: run `yarn run start`/,
    'start the production server': /^Yes: run `yarn run start:prod`/,
    'lint, build and run the tests': /^Yes: run `yarn run test:code && yarn run build && yarn run test`/,
    'upgrade express to 5': /^Yes: run `yarn add express@5`/,
    'remove the express package': /^Yes: run `yarn remove express`/,
    'update the outdated dependencies': /^Yes: run `yarn up(grade)?\b/,
    'check the dependencies for updates': /^Yes: run `yarn outdated`/,
    'which dependencies are out of date': /^Yes: run `yarn outdated`/,
    'add zod to the project': /^Maybe: run `yarn add zod`/,
    'type check with mypy': /^Blocked: .*mypy is not installed/,
    'delete the tests': /^Maybe: nothing here/,
  });

  claimsNothing(lookup, [
    'run the tests on Windows',
    'run the e2e tests',
    'run the tests with coverage',
    'build for Android',
    'build a login page',
    'build and deploy',
    'format a date',
    'start a new app',
    'install python',
    'check whether the dependencies are installed',
    'remove express from this file',
    'remove logging',
  ]);

  answers(() => inTerminal({ ...files, '.yarnrc.yml': '' }, ['yarn']), {
    'upgrade express': /^Yes: run `yarn up express`/,
    'audit the dependencies': /^Yes: run `yarn npm audit`/,
  });
});

describe('chores in a Django project with a front end', () => {
  const files = {
    'manage.py': '',
    'requirements/base.txt': 'Django>=5\nruff\n',
    'shop/orders/management/commands/__init__.py': '',
    'shop/orders/management/commands/expire.py': 'class Command(BaseCommand):\n    help = "Cancel unpaid orders"\n',
    'package.json': { scripts: { lint: 'eslint .' } },
    Makefile: 'lint: lint-server lint-client\nlint-server:\n\truff check\nlint-client:\n\tnpm run lint\n',
  };
  answers(() => inTerminal(files, ['python3', 'pip', 'npm', 'make']), {
    'run the tests': /^Yes: run `python3 manage\.py test`/,
    'make migrations for the new field': /^Yes: run `python3 manage\.py makemigrations`/,
    'open a Django shell': /^Yes: run `python3 manage\.py shell`/,
    'cancel the unpaid orders': /^Yes: run `python3 manage\.py expire`/,
    'lint everything': /^Yes: run `make lint`/,
    'lint the client': /^Yes: run `make lint-client`/,
    'upgrade django': /^Yes: run `pip install --upgrade django`/,
    'install pillow': /^Maybe: run `pip install pillow`/,
  });
});

describe('chores whose script calls another', () => {
  const files = {
    'Cargo.toml': '',
    Makefile:
      'lint: spelling\nspelling:\n\tLANG=C typos\nbuild:\n\tV=$$(git describe --tags) cargo build\ntest:\n\tcd web && make spelling\n',
  };
  answers(() => inTerminal(files, ['cargo', 'make']), {
    'run the linter': /^Blocked: the script `lint`.*typos is not installed/,
    'build the project': /^Yes: run `make build`/,
    'run the tests': /^Yes: run `make test`/,
    'run clippy': /^Yes: run `cargo clippy`/,
  });
});

describe('chores in a Python library', () => {
  const files = {
    'pyproject.toml': '[dependency-groups]\ndev = ["prek", "ruff"]\n',
    'uv.lock': '',
    justfile: 'build:\n  uv sync\n',
  };
  answers(() => inTerminal(files, ['uv', 'just']), {
    'build a wheel': /^Yes: run `uv build`/,
    'publish the package': /^Yes: run `uv publish`/,
    'run the pre-commit hooks': /^Yes: run `uv run prek run/,
    'sort the imports': /^Yes: run `uv run ruff check --select I --fix`/,
  });
});
