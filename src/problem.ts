import type * as z from 'zod';

/** From the most severe to the least. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** A mechanical repair: new text for a file, a new path, or both. */
export interface QuickFix {
  readonly title: string;
  /** Replaces the lines from `from` up to but not including `to`, counted from 1. `text` ends with a line end. */
  readonly edit?: { readonly from: number; readonly to: number; readonly text: string };
  /** What the person must judge first, as a sentence. Such a fix is offered alone, and never applied with the rest. */
  readonly caution?: string;
  /** Saves the file as UTF-8 without a byte order mark. */
  readonly reencode?: boolean;
  /** An absolute path. */
  readonly moveTo?: string;
  /** What moves, where it is not the file alone: a skill's folder. */
  readonly moveFrom?: string;
}

/** Something wrong in a file. `message` and `fix` are plain text, and `line` counts from 1. */
export interface Problem {
  readonly code: string;
  readonly severity: Severity;
  readonly line: number;
  readonly message: string;
  readonly fix: string;
  /** The ids of the agents that it concerns, where it comes from their loading rules. */
  readonly harnesses?: readonly string[];
  /** Whether it keeps the file or server from loading in those agents. */
  readonly blocks?: boolean;
  /** The editor's own validator lists it in the Problems panel while the file is open. */
  readonly editorReports?: boolean;
  /** It holds lines of the file, which may hold a secret: see `withoutFileText`. */
  readonly quickFix?: QuickFix;
}

/** The fields of a problem that may be shown or stored. */
export function withoutFileText({ code, severity, line, message, fix, harnesses, blocks }: Problem): Problem {
  return { code, severity, line, message, fix, harnesses, blocks };
}

/** A problem that names its own file, for a list of problems in several files. */
export interface LocatedProblem extends Problem {
  /** The absolute path of the file. */
  readonly file: string;
}

/** A request that cannot be served as asked. The message is one plain line for the caller, never a stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The first thing that a schema found wrong, as a phrase. */
export function describeIssue({ issues: [issue] }: z.ZodError): string {
  if (!issue) return 'invalid';
  const cause = issue.message
    .replace(/^Invalid (input|option): /, '')
    .replace(/^[A-Z]/, (first) => first.toLowerCase());
  if (issue.path.length === 0) return cause;
  const where = issue.path.join('.').replace(/^\d+/, (index) => `item ${Number(index) + 1}`);
  return `${where}${cause.startsWith('is ') ? '' : ':'} ${cause}`;
}
