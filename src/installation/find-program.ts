import { lstatSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { getEnv } from './environment';
import type { Installation } from './installation';

export type Machine = Pick<Installation, 'env' | 'app'>;

export function pathFolders(machine: Machine): string[] {
  return (getEnv('PATH', machine) ?? '').split(machine.app.platform === 'win32' ? ';' : ':').filter(Boolean);
}

/** The path of a program, which is only looked up and never run. `command` is a name or an absolute path. */
export function findProgram(command: string, machine: Machine, folders = pathFolders(machine)): string | undefined {
  const pathExt = getEnv('PATHEXT', machine);
  // An empty PATH would make the library use this process's own.
  const found = which.sync(command, { path: folders.join(path.delimiter) || path.delimiter, pathExt, nothrow: true });
  if (found !== null || machine.app.platform !== 'win32') return found ?? undefined;
  // Programs from the Microsoft Store are app execution aliases, on which the library's `stat` throws.
  return folders
    .filter((folder) => /WindowsApps[\\/]?$/i.test(folder))
    .map((folder) => path.join(folder, command.replace(/(\.exe)?$/i, '.exe')))
    .find((file) => lstatSync(file, { throwIfNoEntry: false }));
}
