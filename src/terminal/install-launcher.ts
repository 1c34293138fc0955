import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Installation } from '../installation/installation';
import type { OwnPlugin } from '../agents/plugin';
import { checkRequirement } from '../installation/requirements';
import { InputError, messageOf } from '../problem';
import { RECORDED_INSTALL } from './newest-install';

/** Puts the launcher where an update of the extension leaves it alone, and says how to start the MCP server with it. */
export async function installLauncher(installation: Installation): Promise<OwnPlugin['server']> {
  const { product, storage } = installation.places;
  const folder = path.join(storage, 'bin');
  const launcher = path.join(folder, 'self-knowledge.cjs');
  try {
    await mkdir(folder, { recursive: true });
    await copyFile(path.join(product, 'dist', 'launcher.js'), launcher);
    await writeFile(path.join(folder, RECORDED_INSTALL), product);
  } catch (error) {
    throw new InputError(`The launcher could not be written to ${folder}: ${messageOf(error)}`);
  }
  const args = [launcher, 'mcp'];
  if (checkRequirement({ command: 'node' }, installation).set) return { command: 'node', args };
  // The editor's own executable can act as Node.
  return { command: process.execPath, args, env: { ELECTRON_RUN_AS_NODE: '1' } };
}
