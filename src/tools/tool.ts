import * as z from 'zod';
import type { Button } from '../action';
import type { Call } from '../call/call';
import type { Reader } from '../text/reader';

/** A place that an answer was read from. */
export interface Citation {
  readonly label: string;
  /** An absolute path. */
  readonly file: string;
  readonly line: number;
}

/** A question with a typed answer, which every surface renders the same way. */
export interface Report<Input extends z.ZodObject = z.ZodObject, Result extends object = object> {
  readonly input: Input;
  /** Throws an `InputError` for a request that cannot be served. */
  run(input: z.output<Input>, call: Call): Promise<Result>;
  /** Markdown that leads with the answer, because a token budget cuts from the end. The reader is a model by default. */
  render(result: Result, reader?: Reader): string;
  cite?(result: Result): readonly Citation[];
  /** The next steps that a person is offered under the answer. */
  buttons?(result: Result): readonly Button[];
}

/** A report that models may ask for. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Result extends object = object> extends Report<
  Input,
  Result
> {
  readonly name: string;
  readonly title: string;
  /** A codicon's name. */
  readonly icon: string;
  /** For the model, which pays for it on every request. */
  readonly description: string;
  /** For people: one sentence. */
  readonly summary: string;
  /** How to get what a token budget cut from the answer: one sentence. */
  readonly whenCut: string;
}

export const MAX_QUERY_LENGTH = 10_000;

/** Free text from the caller. The checks are refinements, which cost no tokens in the JSON schema. */
export const queryText = z
  .string()
  .trim()
  .refine((text) => text.length > 0, 'is empty')
  .refine((text) => text.length <= MAX_QUERY_LENGTH, `is longer than the limit of ${MAX_QUERY_LENGTH} characters`);
