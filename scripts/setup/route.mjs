import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { cacheFolder } from './cache.mjs';
import { CODE_SERVER_VERSION, provideCodeServer } from './code-server.mjs';
import { SetupError } from './programs.mjs';
import { provideBrowser } from './system.mjs';

/** code-server 4.x.y is built from VS Code 1.x.y. */
const VSCODE_VERSION = CODE_SERVER_VERSION.replace(/^4/, '1');

/** The editor that the suites run in: desktop VS Code where it can be had, or the one that `TEST_EDITOR` names. */
export async function chooseRoute() {
  const wanted = process.env.TEST_EDITOR;
  if (wanted === 'code-server') return codeServer('TEST_EDITOR asks for it');
  if (wanted && wanted !== 'desktop') throw new SetupError('TEST_EDITOR must be "desktop" or "code-server".');
  try {
    return await desktop();
  } catch (error) {
    const reason = `desktop VS Code cannot be had: ${error.message}`;
    if (wanted) throw new SetupError(`TEST_EDITOR is "desktop", but ${reason}.`);
    return codeServer(reason);
  }
}

async function desktop() {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) throw new Error('there is no display');
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  const download = { version: VSCODE_VERSION, cachePath: path.join(cacheFolder, 'desktop') };
  mkdirSync(download.cachePath, { recursive: true });
  const named = await downloadAndUnzipVSCode(download);
  // On macOS the program is now called Code, which this version of the library does not know.
  const executable = existsSync(named) ? named : path.join(path.dirname(named), 'Code');
  const description = `desktop VS Code ${VSCODE_VERSION}, through @vscode/test-electron`;
  return { name: 'desktop', description, executable, download };
}

async function codeServer(reason) {
  const browser = await provideBrowser();
  const description = `code-server ${CODE_SERVER_VERSION} in Chromium (${reason})`;
  return { name: 'code-server', description, browser, ...provideCodeServer() };
}
