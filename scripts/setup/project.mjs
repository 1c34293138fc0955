import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { npm, SetupError } from './programs.mjs';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** Installs the dependencies, unless they are newer than the lock file. */
export function installDependencies() {
  const installed = path.join(projectRoot, 'node_modules/.package-lock.json');
  const locked = path.join(projectRoot, 'package-lock.json');
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(locked).mtimeMs) return;
  npm(['install', '--include=dev', '--no-audit', '--no-fund'], { cwd: projectRoot });
}

/** Builds and packages the extension, and gives the path of the `.vsix`. */
export function packageExtension() {
  npm(['run', '--silent', 'package'], { cwd: projectRoot, stdio: ['ignore', 'ignore', 'inherit'] });
  const { name, version } = JSON.parse(readFileSync(path.join(projectRoot, 'package.json'), 'utf8'));
  return path.join(projectRoot, `${name}-${version}.vsix`);
}

/** Installs the last commit as a user would from git. That needs the registry, so it cannot be one of the tests. */
export function checkInstallFromGit() {
  if (!existsSync(path.join(projectRoot, '.git'))) return;
  const prefix = mkdtempSync(path.join(tmpdir(), 'self-knowledge-'));
  try {
    npm([
      'install',
      '--prefix',
      prefix,
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
      `git+${pathToFileURL(projectRoot)}`,
    ]);
    const cli = path.join(prefix, 'node_modules/agent-self-knowledge/dist/cli.js');
    const answer = execFileSync(process.execPath, [cli, 'docs', 'silence a finding'], {
      cwd: prefix,
      encoding: 'utf8',
    });
    if (!answer.includes('manual:docs/')) throw new SetupError('Installed from git, the command line finds no manual.');
  } finally {
    rmSync(prefix, { recursive: true, force: true });
  }
}
