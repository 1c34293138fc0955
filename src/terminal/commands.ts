import { markSeenReport } from '../tools/changes';
import type { Report } from '../tools/tool';

/** A report as a command. Its argument and flags become the report's inputs of the same names. */
export interface TerminalCommand<Result extends object = object> {
  readonly name: string;
  readonly summary: string;
  readonly report: Report<Report['input'], Result>;
  /** `<name>` if it is required, `[name]` if not. */
  readonly argument?: `<${string}>` | `[${string}]`;
  /** Help texts by flag. */
  readonly flags?: Readonly<Record<string, string>>;
  /** The result's shape with nothing in it. A command that has one answers standard input line by line for `-`. */
  readonly empty?: object;
  /** Text for a terminal, where it reads better than the report's Markdown. */
  print?(result: Result): string;
  /** Whether to exit with 1. */
  failed?(result: Result): boolean;
}

export const commands: readonly TerminalCommand[] = [
  { name: 'mark-seen', summary: 'Count changes to the manifest from now on', report: markSeenReport },
];
