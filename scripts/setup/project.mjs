import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { npm } from './programs.mjs';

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
