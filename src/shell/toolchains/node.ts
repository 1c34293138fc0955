import { parseJsonc } from '../../files/jsonc';
import { isRecord } from '../../is-record';
import type { ProjectFiles } from '../project-files';
import { commandsOfUsed, lockedBy, type ChoreCommands, type Toolchain } from './toolchain';

const LOCKS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const LAUNCHERS: Readonly<Record<string, string>> = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx' };

const BY_PACKAGE: Readonly<Record<string, ChoreCommands>> = {
  typescript: { typecheck: 'tsc --noEmit' },
  eslint: { lint: 'eslint .', lintFix: 'eslint . --fix' },
  prettier: { format: 'prettier --write .', formatCheck: 'prettier --check .' },
  '@biomejs/biome': { lint: 'biome lint', lintFix: 'biome lint --write', format: 'biome format --write' },
  jest: { test: 'jest', testWatch: 'jest --watch', coverage: 'jest --coverage', snapshots: 'jest -u' },
  vitest: { test: 'vitest run', testWatch: 'vitest watch', snapshots: 'vitest run -u' },
  '@vitest/coverage-v8': { coverage: 'vitest run --coverage' },
  '@playwright/test': { testEndToEnd: 'playwright test' },
  cypress: { testEndToEnd: 'cypress run' },
  prisma: {
    migrate: 'prisma migrate deploy',
    newMigration: 'prisma migrate dev --name NAME',
    migrationStatus: 'prisma migrate status',
    resetDatabase: 'prisma migrate reset',
  },
  'drizzle-kit': { migrate: 'drizzle-kit migrate', newMigration: 'drizzle-kit generate' },
};

/** The package manager that the lock file or `package.json` names. */
export async function nodeManager(project: ProjectFiles): Promise<string> {
  const named = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@/.exec((await project.text('package.json')) ?? '')?.[1];
  return project.has('package-lock.json') ? (named ?? 'npm') : (lockedBy(LOCKS, project) ?? named ?? 'npm');
}

export async function nodeToolchain(project: ProjectFiles): Promise<Toolchain> {
  const manager = await nodeManager(project);
  const text = (await project.text('package.json')) ?? '';
  const { value } = parseJsonc(text);
  const groups = isRecord(value) ? [value.dependencies, value.devDependencies] : [];
  const names = new Set(groups.filter(isRecord).flatMap((group) => Object.keys(group)));
  const add = `${manager} ${manager === 'npm' ? 'install' : 'add'}`;
  const isModernYarn = manager === 'yarn' && (project.has('.yarnrc.yml') || /"yarn@(?!1\.)/.test(text));
  return {
    language: 'node',
    dependencies: { names, update: isModernYarn ? 'yarn up NAME' : `${add} NAME@latest`, pin: `${add} NAME@VERSION` },
    commands: {
      ...commandsOfUsed(BY_PACKAGE, (name) => names.has(name), `${LAUNCHERS[manager] ?? 'npx'} `),
      install: `${manager} install`,
      add: `${add} NAME`,
      remove: `${manager} remove NAME`,
      ...(isModernYarn
        ? { update: 'yarn up "*"', audit: 'yarn npm audit' }
        : {
            update: manager === 'yarn' ? 'yarn upgrade' : `${manager} update`,
            outdated: `${manager} outdated`,
            audit: `${manager} audit`,
            dependencyTree: manager === 'bun' ? 'bun pm ls' : `${manager} list`,
          }),
    },
  };
}
