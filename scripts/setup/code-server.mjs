import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cached, installPackage } from './cache.mjs';
import { findProgram, isWindows, missing, npm, run, SetupError } from './programs.mjs';
import { installMissing } from './system.mjs';

export const CODE_SERVER_VERSION = '4.139.1';
const NODE_MAJOR = 24;

/** The bundles that decide whether an extension may use a proposed API: in code, and in its `package.json`. */
const PROPOSAL_CHECKERS = [
  'out/vs/workbench/api/node/extensionHostProcess.js',
  'out/vs/code/browser/workbench/workbench.js',
];
const GRANT_ALL =
  /(function [\w$]+\(([\w$]+),([\w$]+)\)\{return)!0(\}function [^{]+\{if\([^`]+`[^`]+CANNOT use API proposal)/;

/** The Node and the script that start the pinned code-server, installed if need be. */
export function provideCodeServer() {
  if (isWindows) throw missing('Visual Studio Code', { win32: 'winget install Microsoft.VisualStudioCode' });
  const node = provideNode();
  const folder = cached(`code-server-${CODE_SERVER_VERSION}`, (target) => install(target, node));
  return { node, entry: path.join(folder, 'node_modules/code-server/out/node/entry.js') };
}

function provideNode() {
  if (Number.parseInt(process.versions.node) >= NODE_MAJOR) return process.execPath;
  const folder = cached(`node-${NODE_MAJOR}`, (target) => {
    const micromamba = findProgram('micromamba');
    const linux = `nvm install ${NODE_MAJOR}`;
    if (!micromamba) throw missing(`Node.js ${NODE_MAJOR}, which code-server runs on,`, { linux });
    run(micromamba, ['create', '-y', '-q', '-p', target, '-c', 'conda-forge', `nodejs=${NODE_MAJOR}`]);
  });
  return path.join(folder, 'bin/node');
}

function install(folder, node) {
  installMissing({ 'c++': 'g++', make: 'make', python3: 'python3' });
  if (!findProgram('make') || !findProgram('c++', 'g++') || !findProgram('python3')) {
    const commands = { linux: 'sudo apt-get install g++ make python3', darwin: 'xcode-select --install' };
    throw missing('A C++ toolchain, which code-server is built with,', commands);
  }
  installPackage(folder, `code-server@${CODE_SERVER_VERSION}`);
  const vscode = path.join(folder, 'node_modules/code-server/lib/vscode');
  for (const cwd of [vscode, path.join(vscode, 'extensions')]) {
    npm(['install', '--omit=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], { cwd });
  }
  for (const bundle of PROPOSAL_CHECKERS) restoreProposalRule(path.join(vscode, bundle));
  console.log('Compiling the two native modules that the Copilot harness needs. This takes a few minutes.');
  npm(['rebuild', '@vscode/sqlite3', '@vscode/spdlog'], { cwd: vscode, env: buildEnvironment(node) });
}

/** code-server grants every proposed API to every extension. The Marketplace's users get none, so neither do we. */
function restoreProposalRule(bundle) {
  const source = readFileSync(bundle, 'utf8');
  if (!GRANT_ALL.test(source)) throw new SetupError(`The check of proposed APIs was not found in ${bundle}.`);
  writeFileSync(bundle, source.replace(GRANT_ALL, '$1!!$2.enabledApiProposals?.includes($3)$4'));
}

/** Compiles for `node`, against the headers beside it where it has them, which saves a download. */
function buildEnvironment(node) {
  const prefix = path.resolve(realpathSync(node), '../..');
  const include = path.join(prefix, 'include');
  return {
    ...process.env,
    PATH: [path.dirname(node), process.env.PATH].join(path.delimiter),
    ...(existsSync(path.join(include, 'node')) && { npm_config_nodedir: prefix, CPATH: include }),
  };
}
