import type { ProjectFiles } from '../project-files';
import { nodeToolchain } from './node';
import { pythonToolchain, usesPython } from './python';
import { rubyToolchain } from './ruby';
import type { ChoreCommands, Language, Toolchain } from './toolchain';

/** One toolchain for each language or tool whose file lies in the folder. Node, often a front end's only, comes last. */
export async function toolchainsOf(project: ProjectFiles): Promise<Toolchain[]> {
  const wrapped = (wrapper: string, program: string): string => (project.has(wrapper) ? `./${wrapper}` : program);
  const isRustProgram = project.has('Cargo.toml') && (await project.text('src/main.rs')) !== undefined;
  const byFile: [file: string | RegExp, Language | undefined, ChoreCommands][] = [
    ['Cargo.toml', 'rust', { ...RUST, ...(isRustProgram && { start: 'cargo run' }) }],
    ['go.mod', 'go', { ...GO, ...(project.has('main.go') && { start: 'go run .' }) }],
    ['pom.xml', 'jvm', jvm(wrapped('mvnw', 'mvn'), 'package', 'dependency:tree')],
    [/^build\.gradle/, 'jvm', jvm(wrapped('gradlew', 'gradle'), 'build', 'dependencies')],
    [/\.(slnx?|[cf]sproj)$/, 'dotnet', DOTNET],
    ['composer.json', 'php', PHP],
    ['artisan', 'php', LARAVEL],
    ['mix.exs', 'elixir', ELIXIR],
    [/^(docker-)?compose\.ya?ml$/, undefined, { startContainers: 'docker compose up' }],
    ['.pre-commit-config.yaml', undefined, { hooks: 'pre-commit run --all-files' }],
  ];
  return [
    ...(usesPython(project) ? [await pythonToolchain(project)] : []),
    ...(project.has('Gemfile') ? [await rubyToolchain(project)] : []),
    ...byFile.filter(([file]) => project.has(file)).map(([, language, commands]) => ({ language, commands })),
    ...(project.has('package.json') ? [await nodeToolchain(project)] : []),
  ];
}

function jvm(program: string, build: string, dependencyTree: string): ChoreCommands {
  return {
    test: `${program} test`,
    build: `${program} ${build}`,
    clean: `${program} clean`,
    dependencyTree: `${program} ${dependencyTree}`,
  };
}

const RUST: ChoreCommands = {
  test: 'cargo test',
  benchmark: 'cargo bench',
  lint: 'cargo clippy',
  lintFix: 'cargo clippy --fix',
  format: 'cargo fmt',
  formatCheck: 'cargo fmt --check',
  typecheck: 'cargo check',
  build: 'cargo build',
  docs: 'cargo doc',
  clean: 'cargo clean',
  install: 'cargo fetch',
  add: 'cargo add NAME',
  remove: 'cargo remove NAME',
  update: 'cargo update',
  dependencyTree: 'cargo tree',
};

const GO: ChoreCommands = {
  test: 'go test ./...',
  coverage: 'go test -cover ./...',
  benchmark: 'go test -bench . ./...',
  lint: 'go vet ./...',
  format: 'go fmt ./...',
  build: 'go build ./...',
  generate: 'go generate ./...',
  install: 'go mod download',
  add: 'go get NAME',
  update: 'go get -u ./...',
  prune: 'go mod tidy',
  outdated: 'go list -m -u all',
  dependencyTree: 'go mod graph',
};

const DOTNET: ChoreCommands = {
  test: 'dotnet test',
  format: 'dotnet format',
  build: 'dotnet build',
  clean: 'dotnet clean',
  install: 'dotnet restore',
  add: 'dotnet add package NAME',
  remove: 'dotnet remove package NAME',
  outdated: 'dotnet list package --outdated',
  audit: 'dotnet list package --vulnerable',
};

const PHP: ChoreCommands = {
  install: 'composer install',
  add: 'composer require NAME',
  remove: 'composer remove NAME',
  update: 'composer update',
  outdated: 'composer outdated',
  audit: 'composer audit',
};

const LARAVEL: ChoreCommands = {
  test: 'php artisan test',
  start: 'php artisan serve',
  console: 'php artisan tinker',
  routes: 'php artisan route:list',
  migrate: 'php artisan migrate',
  newMigration: 'php artisan make:migration NAME',
  rollBackMigration: 'php artisan migrate:rollback',
  migrationStatus: 'php artisan migrate:status',
  seed: 'php artisan db:seed',
  resetDatabase: 'php artisan migrate:fresh',
};

const ELIXIR: ChoreCommands = {
  test: 'mix test',
  coverage: 'mix test --cover',
  format: 'mix format',
  build: 'mix compile',
  console: 'iex -S mix',
  install: 'mix deps.get',
  update: 'mix deps.update --all',
  outdated: 'mix hex.outdated',
};
