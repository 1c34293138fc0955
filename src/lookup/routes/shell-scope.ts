import type { Agent } from '../../agents/agent';
import { programEntry } from '../../manifest/entries/shell-entries';
import type { ProgramEntry, ScriptEntry } from '../../manifest/manifest';
import type { Shell } from '../../shell/shell';
import type { Fit } from '../decide';

export interface ShellFit {
  readonly item: ProgramEntry | ScriptEntry;
  readonly fit: Fit;
  /** The need names it as the way to do it. */
  readonly isAskedFor?: boolean;
}

/** What a need is held against in the terminal. */
export interface ShellScope {
  readonly shell: Shell;
  readonly scripts: readonly ScriptEntry[];
  readonly agents: readonly Agent[];
}

/** A whole command line as the entry of the program that it starts with. */
export function commandEntry(command: string, folder: string | undefined, scope: ShellScope): ProgramEntry {
  const [name = '', ...args] = command.split(' ');
  const entry = programEntry(name, scope.shell, scope.agents, folder);
  return { ...entry, description: '', command: [entry.command, ...args].join(' '), folder };
}
