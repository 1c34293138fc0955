import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Installation } from './installation';
import type { Requirement } from '../loading/customizations';

type Machine = Pick<Installation, 'env' | 'app'>;

/** Whether a variable is set or a program can be found. A relative path to a program starts at `base`. */
export async function checkRequirement(
  need: { readonly env: string } | { readonly command: string },
  machine: Machine,
  base?: string,
): Promise<Requirement> {
  if ('env' in need) return { kind: 'env', name: need.env, set: Boolean(getEnv(need.env, machine)) };
  return { kind: 'command', name: need.command, set: await canRun(need.command, machine, base) };
}

/** Holds a secret. Windows reads the names of variables in any letter case. */
export function getEnv(name: string, { env, app }: Machine): string | undefined {
  if (app.platform !== 'win32') return Object.hasOwn(env, name) ? env[name] : undefined;
  return Object.entries(env).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}

async function canRun(command: string, machine: Machine, base: string | undefined): Promise<boolean> {
  const isWindows = machine.app.platform === 'win32';
  const searched = (getEnv('PATH', machine) ?? '').split(isWindows ? ';' : ':').filter(Boolean);
  const folders = /[\\/]/.test(command) ? [base ?? ''] : searched.map((folder) => folder.replaceAll('"', ''));
  const suffixes = isWindows ? ['', ...(getEnv('PATHEXT', machine) ?? '.COM;.EXE;.BAT;.CMD').split(';')] : [''];
  const files = folders.flatMap((folder) => suffixes.map((suffix) => path.resolve(folder, command + suffix)));
  return (await Promise.all(files.map((file) => isProgram(file, isWindows)))).includes(true);
}

async function isProgram(file: string, isWindows: boolean): Promise<boolean> {
  try {
    await access(file, isWindows ? constants.F_OK : constants.X_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}
