// Copied to a folder that outlives updates, so that other agents' MCP configurations can name a fixed path.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { newestInstall, RECORDED_INSTALL } from './terminal/newest-install';

const recorded = readFileSync(path.join(__dirname, RECORDED_INSTALL), 'utf8');
const install = newestInstall(recorded);
if (install) createRequire(__filename)(path.join(install, 'dist', 'cli.js'));
else {
  process.stderr.write(`self-knowledge: The extension is no longer installed beside ${recorded}.\n`);
  process.exitCode = 2;
}
