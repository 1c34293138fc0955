import * as z from 'zod';
import { Call, type Caller } from '../../call/call';
import type { Host } from '../../call/host';
import type { ToolInfo } from '../../installation/installation';
import { isRecord } from '../../is-record';
import { describeIssue, InputError } from '../../problem';
import { plain } from '../../text/markdown';
import type { Citation, Report, Tool } from '../tool';
import { fitToBudget, type Budget } from './budget';

/** Validates the input and runs the report on the installation as it is now. */
export async function ask<Result extends object>(
  report: Report<z.ZodObject, Result>,
  input: unknown,
  host: Host,
  caller: Caller,
): Promise<Result> {
  const parsed = report.input.safeParse(withoutNulls(input), {
    error: (issue) => (issue.input === undefined ? 'is missing' : undefined),
  });
  if (!parsed.success) throw new InputError(`Invalid input: ${describeIssue(parsed.error)}.`);
  const result = await report.run(parsed.data, await Call.start(host, caller));
  caller.signal.throwIfAborted();
  return result;
}

export interface Answer {
  readonly markdown: string;
  readonly citations: readonly Citation[];
  /** True when the request itself was wrong, and `markdown` says how. */
  readonly refused: boolean;
}

/** A report's answer for a chat, where a wrong request is something to read and correct, not a failure. */
export async function wholeAnswer(report: Report, input: unknown, host: Host, caller: Caller): Promise<Answer> {
  try {
    const result = await ask(report, input, host, caller);
    return { markdown: report.render(result), citations: report.cite?.(result) ?? [], refused: false };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { markdown: plain(error.message), citations: [], refused: true };
  }
}

/** Every tool takes this input. The note of a cut answer explains it, so the schemas need not. */
const continuation = z.object({ offset: z.coerce.number().int().nonnegative() });

/** A tool's answer for a model, cut to what the model can be given. */
export async function answer(
  tool: Report & Partial<Pick<Tool, 'whenCut'>>,
  input: unknown,
  host: Host,
  caller: Caller,
  budget?: Budget,
): Promise<Answer> {
  const whole = await wholeAnswer(tool, input, host, caller);
  const rest = whole.refused ? {} : { whenCut: tool.whenCut, ...continuation.safeParse(input).data };
  return { ...whole, markdown: await fitToBudget(whole.markdown, { ...rest, budget }) };
}

/** A tool as a model is told of it. */
export function definitionOf({ name, description, input }: Tool): ToolInfo & { readonly inputSchema: object } {
  const inputSchema = z.toJSONSchema(input, { io: 'input' });
  delete inputSchema.$schema;
  // A strict client drops an input that the schema does not name.
  inputSchema.properties = { ...inputSchema.properties, offset: { type: 'number' } };
  return { name, description, inputSchema, tags: [] };
}

/** Models often send null for an input that they mean to leave out. */
function withoutNulls(input: unknown): unknown {
  if (!isRecord(input)) return input ?? {};
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}
