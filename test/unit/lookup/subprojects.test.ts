import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { programsFolder } from '../../support/lookup';
import { answers, claimsNothing, inTerminal } from './asking';

describe('a repository with projects in subfolders', () => {
  const files = {
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["backend"]\n',
    'uv.lock': '',
    'backend/pyproject.toml': '[project]\ndependencies = ["pytest>=8", "alembic>=1"]\n',
    'web/package.json': { scripts: { dev: 'vite', test: 'vitest' }, dependencies: { vue: '3' } },
    'web/pnpm-lock.yaml': '',
    'services/billing/go.mod': '',
    'examples/package.json': { scripts: { bench: 'node bench.js' } },
  };
  const lookup = () => inTerminal(files, ['uv', 'pnpm', 'go']);
  answers(lookup, {
    'run the backend tests': /^Yes: run `uv run pytest` in the folder `backend`/,
    'run the frontend tests': /^Yes: run `pnpm run test` in the folder `web`/,
    'run the billing tests': /^Yes: run `go test \.\/\.\.\.` in the folder `services\/billing`/,
    'run pytest': /^Yes: run `uv run pytest` in the folder `backend`/,
    'apply the migrations': /^Yes: run `uv run alembic upgrade head` in the folder `backend`/,
    'start the frontend': /^Yes: run `pnpm run dev` in the folder `web`/,
    'start the server': /^Maybe: run `pnpm run dev`/,
    'install the frontend dependencies': /^Yes: run `pnpm install` in the folder `web`/,
    'add httpx to the backend': /^Maybe: run `uv add httpx` in the folder `backend`/,
    'upgrade vue': /^Yes: run `pnpm add vue@latest` in the folder `web`/,
  });
  claimsNothing(lookup, ['run the benchmarks', 'start the backend']);

  answers(() => inTerminal({ 'shop/manage.py': '', 'docs/requirements.txt': 'mkdocs' }, ['python']), {
    'apply the migrations': /^Yes: run `python manage\.py migrate` in the folder `shop`/,
  });

  it('finds a tool in a subproject’s own environment', async () => {
    const lookup = inTerminal({ 'api/requirements.txt': 'pytest\n' }, ['pip']);
    assert.match(await lookup.can('run the tests'), /^Blocked: .*pip install -r requirements\.txt/);
    const folder = path.join(lookup.installation.places.roots[0].path, 'api/.venv/bin');
    cpSync(programsFolder(['pytest']), folder, { recursive: true });
    assert.match(await lookup.can('run the tests'), /^Yes: run `.*\.venv.bin.pytest.*` in the folder `api`/);
  });
});

describe('script files', () => {
  const files = {
    'package.json': { scripts: { release: 'bash scripts/release.sh', test: 'jest' } },
    'scripts/release.sh': 'npm publish',
    'scripts/test.sh': 'jest --ci',
    'scripts/rotate-keys.sh': '#!/bin/sh\n# Replace the signing keys\nif [ -n "$1" ]; then vault write; fi\n',
    'scripts/import_prices.py': '"""Import the supplier’s prices."""\nif __name__ == "__main__":\n    pass\n',
    'scripts/export_prices.py': 'def export(): pass\n',
    'bin/server': Buffer.from([0x7f, 0, 0, 0]),
  };
  const lookup = () => inTerminal(files, ['npm', 'sh', 'bash', 'python3']);
  answers(lookup, {
    'rotate the keys': /^Yes: run `sh scripts\/rotate-keys\.sh`\.$/,
    'import the prices': /^Yes: run `python3 scripts\/import_prices\.py`/,
    'run the tests': /^Yes: run `npm test`/,
    'cut a release': /^Yes: run `npm run release`/,
  });
  claimsNothing(lookup, ['export the prices', 'rotate the keys without vault']);

  it('says when a folder has more than are read', async () => {
    const many = Object.fromEntries(Array.from({ length: 101 }, (_, n) => [`scripts/job${n}.sh`, 'true']));
    assert.match(await inTerminal(many, ['bash']).can('water the plants'), /Only the first 100 script files/);
  });

  it('takes a compiled program for no fault', async () =>
    assert.deepEqual((await (await lookup().call()).shell())!.problems, []));
});

describe('Maven and Gradle', () => {
  const pom = '<artifactId>spring-boot-maven-plugin</artifactId><artifactId>spotless-maven-plugin</artifactId>';
  answers(() => inTerminal({ 'pom.xml': pom, mvnw: '' }, []), {
    'start the app': /^Yes: run `\.\/mvnw spring-boot:run`/,
    'fix the formatting': /^Yes: run `\.\/mvnw spotless:apply`/,
    'run just the InvoiceService tests': /^Yes: run `\.\/mvnw test`/,
  });
  const gradle = () => inTerminal({ 'build.gradle.kts': '', gradlew: '', 'gradle/wrapper/a.jar': '' }, []);
  answers(gradle, { 'run gradle': /^Yes: use `\.\/gradlew`/ });
  claimsNothing(gradle, ['start the app']);
});

describe('Composer', () => {
  const scripts = { analyse: ['@php vendor/bin/phpstan'], 'post-install-cmd': '@php artisan test' };
  const lookup = () => inTerminal({ 'composer.json': { scripts } }, ['composer', 'php']);
  answers(lookup, { 'run phpstan': /^Yes: run `composer run analyse`/ });
  claimsNothing(lookup, ['run the tests']);
});

describe('the services of a Compose file', () => {
  const files = {
    'compose.yml':
      'services:\n  db:\n    image: docker.io/library/postgres:17\n  cache:\n    image: redis\n  mail: {}\n  mail-ui: {}\n',
    '.mcp.json': { mcpServers: { postgres: { command: 'absent' } } },
  };
  const lookup = () => inTerminal(files, ['docker']);
  answers(lookup, {
    'spin up PostgreSQL': /^Yes: run `docker compose up -d db`/,
    'start the database': /^Yes: run `docker compose up -d db`/,
    'stop mail': /^Yes: run `docker compose stop mail`/,
    'restart redis': /^Yes: run `docker compose restart cache`/,
    'show the db logs': /^Yes: run `docker compose logs db`/,
    'query the postgres database': /^Blocked: the server `postgres`/,
  });
  claimsNothing(lookup, ['start kafka']);

  it('names the line of a file that cannot be read', async () => {
    const broken = inTerminal({ 'compose.yml': 'services:\n  db:\n\timage: postgres\n' }, ['docker']);
    assert.match(await broken.can('start the db'), /compose\.yml:3 .*Its services are not known/);
  });
  claimsNothing(() => inTerminal(files, []), ['start postgres']);
});

describe('rules that deny', () => {
  const files = {
    '.claude/settings.json': {
      permissions: { deny: ['Read(./.env)', 'Edit(dist/**)', 'Bash(git push:*)', 'Bash(git reset --hard:*)'] },
    },
    '.vscode/extensions.json': { recommendations: ['acme.jira'] },
  };
  answers(() => inTerminal(files, ['git'], 'claude-code'), {
    'read the .env file': /^Blocked: .*Read\(\.\/\.env\) in \.claude.settings\.json/,
    'edit dist/main.js': /^Blocked: .*Edit\(dist/,
    'read dist/main.js': /^Yes: call the tool `Read`/,
    'push my branch to GitHub': /^Blocked: .*deny git push/,
    'hard reset this branch': /^Blocked: .*deny git reset --hard/,
    'git reset --hard': /^Blocked: /,
    'reset this branch': /^Yes: use `git`/,
    'open a Jira ticket': /^No:/,
  });
});
