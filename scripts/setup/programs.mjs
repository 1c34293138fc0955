import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';

export const isWindows = process.platform === 'win32';

/** A failure that the person can mend. It is printed as it is, without a stack. */
export class SetupError extends Error {}

/** The full path of the first of `names` that is on the PATH or is itself a path to a program. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const endings = isWindows ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) =>
      path.isAbsolute(name) ? name : folders.flatMap((folder) => endings.map((end) => path.join(folder, name + end))),
    )
    .find(isExecutable);
}

/** An error that names what is missing, and how to install it on this platform. */
export function missing(what, installCommands) {
  const command = installCommands[process.platform] ?? installCommands.linux;
  return new SetupError(`${what} is missing. Install it, then try again:\n\n    ${command}\n`);
}

/** Runs a program to its end with its output shown, and throws if it fails. */
export function run(program, args, options = {}) {
  // Windows starts a .cmd file only through a shell, which takes one line.
  const { status, error } = program.endsWith('.cmd')
    ? spawnSync([program, ...args].map((word) => `"${word}"`).join(' '), { stdio: 'inherit', shell: true, ...options })
    : spawnSync(program, args, { stdio: 'inherit', ...options });
  if (status !== 0) throw new SetupError(`Failed: ${[program, ...args].join(' ')} (${error?.message ?? status})`);
}

export function npm(args, options) {
  const program = findProgram('npm');
  if (!program) throw new SetupError('npm is missing. It comes with Node.js: https://nodejs.org');
  run(program, args, options);
}

/** Runs a script's work, and turns a `SetupError` into its message and a failing exit code. */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
