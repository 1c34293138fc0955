import type { Installation } from '../installation/installation';
import type { Checked, CheckedFile, CheckedServer } from '../loading/customizations';
import type { Disk } from '../loading/disk';
import type { ChatOrigin } from '../session/session';

/** One start of an MCP server, or one run of a hook, as an agent logged it. */
export interface Run {
  /** The server or hook file, out of those in the context. */
  readonly of: Pick<Checked, 'file' | 'name'>;
  /** Which hook of a file ran, such as its event and command. A success clears only failures of the same one. */
  readonly hook?: string;
  readonly at: Date;
  /** Absent for a success. A hook that blocks a call on purpose has not failed. */
  readonly failure?: Failure;
  /** The absolute path of the log that tells of it, or a phrase for one that is no file. */
  readonly log: string;
}

export interface Failure {
  readonly exitCode?: number;
  /** The error output as logged. The engine picks the telling lines, and masks them. */
  readonly output: string;
}

/** Reads the runs in one agent's logs, in any order. It never throws: a log in another format gives no runs. */
export type LogReader = (context: LogContext) => Promise<readonly Run[]>;

export interface LogContext {
  readonly installation: Installation;
  readonly disk: Disk;
  /** The calling chat, if this agent runs it. */
  readonly chat?: ChatOrigin;
  /** The servers and hook files that are meant for this agent. They are never both empty. */
  readonly servers: readonly CheckedServer[];
  readonly hooks: readonly CheckedFile[];
}
