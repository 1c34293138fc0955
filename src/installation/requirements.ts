import path from 'node:path';
import { getEnv } from './environment';
import { type Machine, findProgram } from './find-program';

/** Something that a server or tool cannot work without. It never holds a value. */
export interface Requirement {
  readonly kind: 'env' | 'input' | 'envFile' | 'command';
  readonly name: string;
  /** Null where that cannot be known, as for an input that the editor asks for. */
  readonly set: boolean | null;
}

/** Whether a variable is set or a program can be found. A relative path to a program starts at `base`. */
export function checkRequirement(
  need: { readonly env: string } | { readonly command: string },
  machine: Machine,
  base = '',
): Requirement {
  if ('env' in need) return { kind: 'env', name: need.env, set: Boolean(getEnv(need.env, machine)) };
  const command = /[\\/]/.test(need.command) ? path.resolve(base, need.command) : need.command;
  return { kind: 'command', name: need.command, set: findProgram(command, machine) !== undefined };
}
