import type * as z from 'zod';

/** An optional field of another program's file. A value of the wrong type counts as absent, and spoils no other field. */
export function lenient<T extends z.ZodType>(type: T): z.ZodCatch<z.ZodOptional<T>> {
  return type.optional().catch(undefined);
}
