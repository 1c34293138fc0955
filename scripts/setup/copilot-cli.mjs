import path from 'node:path';
import { cached, installPackage } from './cache.mjs';

const VERSION = '1.0.102';

/** The script that starts the pinned Copilot CLI, installed if need be. Run it with Node. */
export function provideCopilotCli() {
  const folder = cached(`copilot-${VERSION}`, (target) => installPackage(target, `@github/copilot@${VERSION}`));
  return path.join(folder, 'node_modules/@github/copilot/npm-loader.js');
}
