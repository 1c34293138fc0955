import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { projectRoot, scratch } from './installation';
import { environmentOf } from './programs';

export const builtCli = path.join(projectRoot, 'dist', 'cli.js');

/** Runs the built command line in a folder, with an empty home. */
export function runCli(args: string[], { cwd = scratch(), input = '', cli = builtCli } = {}) {
  return spawnSync(process.execPath, [cli, ...args], { cwd, input, env: environmentOf(scratch()), encoding: 'utf8' });
}
