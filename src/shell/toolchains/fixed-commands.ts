// The commands of the toolchains that are the same in every project.
import type { ChoreCommands } from './toolchain';

export const RUST: ChoreCommands = {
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

export const GO: ChoreCommands = {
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

export const DOTNET: ChoreCommands = {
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

export const PHP: ChoreCommands = {
  install: 'composer install',
  add: 'composer require NAME',
  remove: 'composer remove NAME',
  update: 'composer update',
  outdated: 'composer outdated',
  audit: 'composer audit',
};

export const LARAVEL: ChoreCommands = {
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

export const ELIXIR: ChoreCommands = {
  test: 'mix test',
  coverage: 'mix test --cover',
  format: 'mix format',
  build: 'mix compile',
  console: 'iex -S mix',
  install: 'mix deps.get',
  update: 'mix deps.update --all',
  outdated: 'mix hex.outdated',
};

export const SWIFT: ChoreCommands = {
  test: 'swift test',
  build: 'swift build',
  clean: 'swift package clean',
  install: 'swift package resolve',
  update: 'swift package update',
};

export const CMAKE: ChoreCommands = {
  test: 'ctest --test-dir build',
  build: 'cmake -B build && cmake --build build',
  clean: 'cmake --build build --target clean',
};

export function dartCommands(program: 'dart' | 'flutter'): ChoreCommands {
  return {
    test: `${program} test`,
    lint: `${program} analyze`,
    format: 'dart format .',
    start: `${program} run`,
    install: `${program} pub get`,
    add: `${program} pub add NAME`,
    remove: `${program} pub remove NAME`,
    update: `${program} pub upgrade`,
    outdated: `${program} pub outdated`,
  };
}
