import type { z } from 'zod';

export type Severity = 'error' | 'warning' | 'info';

/** Something wrong in a file. `message` and `fix` are plain text, and `line` counts from 1. */
export interface Problem {
  readonly code: string;
  readonly severity: Severity;
  readonly line: number;
  readonly message: string;
  readonly fix: string;
}

/** A problem that travels without its file. */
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
