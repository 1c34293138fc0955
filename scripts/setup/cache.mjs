import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { npm } from './programs.mjs';

/** Holds the programs that development needs. Every clone shares it, and it can be deleted at any time. */
export const cacheFolder = path.join(process.env.XDG_CACHE_HOME || platformCache(), 'agent-self-knowledge-dev');

/**
 * The cache's folder `name`, which `fill` makes if it is not there. The name is a link that appears only when the work
 * is whole, so neither an interrupted run nor a concurrent one sees half of it. Renaming the folder instead would
 * break programs that remember where they were installed.
 */
export function cached(name, fill) {
  const link = path.join(cacheFolder, name);
  if (existsSync(link)) return link;
  console.log(`Setting up ${name} in ${cacheFolder}. This happens once.`);
  const folder = path.join(cacheFolder, 'store', `${name}-${randomUUID().slice(0, 8)}`);
  mkdirSync(path.dirname(folder), { recursive: true });
  try {
    fill(folder);
    if (!existsSync(link)) rmSync(link, { force: true });
    symlinkSync(folder, link, 'junction');
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    if (!existsSync(link)) throw error;
  }
  return link;
}

/** Installs one package into a new folder, running none of its scripts. */
export function installPackage(folder, spec) {
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'package.json'), '{}');
  npm(['install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', spec], { cwd: folder });
}

function platformCache() {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA ?? path.join(homedir(), 'AppData', 'Local');
  return path.join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}
