import path from 'node:path';
import which from 'which';
import { getEnv } from './environment';
import type { Installation } from './installation';

/** Something that a server or tool cannot work without. It never holds a value. */
export interface Requirement {
  readonly kind: 'env' | 'input' | 'envFile' | 'command';
  readonly name: string;
  /** Null where that cannot be known, as for an input that the editor asks for. */
  readonly set: boolean | null;
}

type Machine = Pick<Installation, 'env' | 'app'>;

/** Whether a variable is set or a program can be found. A relative path to a program starts at `base`. */
export async function checkRequirement(
  need: { readonly env: string } | { readonly command: string },
  machine: Machine,
  base = '',
): Promise<Requirement> {
  if ('env' in need) return { kind: 'env', name: need.env, set: Boolean(getEnv(need.env, machine)) };
  const command = /[\\/]/.test(need.command) ? path.resolve(base, need.command) : need.command;
  const found = await which(command, {
    path: getEnv('PATH', machine) ?? '',
    pathExt: getEnv('PATHEXT', machine),

    nothrow: true,
  });
  return { kind: 'command', name: need.command, set: found !== null };
}
