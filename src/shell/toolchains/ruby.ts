import type { ProjectFiles } from '../project-files';
import { commandsOfUsed, type ChoreCommands, type Toolchain } from './toolchain';

const BY_GEM: Readonly<Record<string, ChoreCommands>> = {
  rails: {
    test: 'rails test',
    start: 'rails server',
    console: 'rails console',
    routes: 'rails routes',
    migrate: 'rails db:migrate',
    newMigration: 'rails generate migration NAME',
    rollBackMigration: 'rails db:rollback',
    migrationStatus: 'rails db:migrate:status',
    seed: 'rails db:seed',
    resetDatabase: 'rails db:reset',
    staticFiles: 'rails assets:precompile',
  },
  rspec: { test: 'rspec' },
  rubocop: { lint: 'rubocop', lintFix: 'rubocop -a', format: 'rubocop -x' },
  standard: { lint: 'standardrb', lintFix: 'standardrb --fix', format: 'standardrb --fix' },
  'bundler-audit': { audit: 'bundler-audit' },
};

export async function rubyToolchain(project: ProjectFiles): Promise<Toolchain> {
  const gems = (await project.text('Gemfile'))?.match(/(?<=^[ \t]*gem ["'])[\w-]+/gm) ?? [];
  // `rspec-rails` brings `rspec` with it.
  const isUsed = (name: string): boolean => gems.some((gem) => gem === name || gem.startsWith(`${name}-`));
  return {
    language: 'ruby',
    dependencies: { names: new Set(gems), update: 'bundle update NAME' },
    commands: {
      ...commandsOfUsed(BY_GEM, isUsed, 'bundle exec '),
      install: 'bundle install',
      add: 'bundle add NAME',
      remove: 'bundle remove NAME',
      update: 'bundle update',
      outdated: 'bundle outdated',
      dependencyTree: 'bundle list',
    },
  };
}
