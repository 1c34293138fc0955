import { existsSync } from 'node:fs';
import path from 'node:path';
import { findProgram, missing, run } from './programs.mjs';
import { projectRoot } from './project.mjs';

const BROWSERS = [
  ...['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'],
  ...['Chromium', 'Google Chrome', 'Microsoft Edge'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
];

/** Installs the Debian packages of the programs that are missing. It does so only as root, as in a container. */
export function installMissing(packagesByProgram) {
  const absent = Object.entries(packagesByProgram).flatMap(([program, name]) => (findProgram(program) ? [] : name));
  if (absent.length === 0 || process.getuid?.() !== 0 || !findProgram('apt-get')) return;
  console.log(`Installing ${absent.join(', ')} with apt-get.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', ...absent], { env, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** The path of a browser for code-server: one that is installed, the system's package, or else Playwright's own. */
export async function provideBrowser() {
  const find = () => findProgram(...(process.env.TEST_BROWSER ? [process.env.TEST_BROWSER] : []), ...BROWSERS);
  if (!find()) installMissing({ chromium: 'chromium' });
  const installed = find();
  if (installed) return installed;
  const own = (await import('playwright-core')).chromium.executablePath();
  try {
    const cli = path.join(projectRoot, 'node_modules/playwright-core/cli.js');
    if (!existsSync(own)) run(process.execPath, [cli, 'install', '--no-shell', 'chromium']);
    return own;
  } catch {
    throw missing('Chromium, which could not be downloaded,', {
      linux: 'sudo apt-get install chromium',
      darwin: 'brew install --cask google-chrome',
    });
  }
}
