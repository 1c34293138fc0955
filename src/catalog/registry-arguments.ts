import * as z from 'zod';

const optionalText = z.string().optional().catch(undefined);

/** An item of `packageArguments` in the MCP Registry's format. */
export const argumentSchema = z.object({
  type: optionalText,
  name: optionalText,
  value: optionalText,
  default: optionalText,
  valueHint: optionalText,
  format: optionalText,
  isRequired: z.boolean().catch(false),
});

/** These words go into a command that the person may run, in any shell. */
const SAFE_WORD = /^[\w@./:=,+-]{1,200}$/;

/** The words that an argument adds to the command. A placeholder in capitals stands for what the person must give. */
export function argumentWords(argument: z.output<typeof argumentSchema>): string[] {
  const { type, name = '', valueHint, format, isRequired } = argument;
  if (argument.value === undefined && !isRequired) return [];
  const flag = type === 'named' && SAFE_WORD.test(name) ? [name] : [];
  const value = (argument.value ?? argument.default)?.replace(/\{(\w+)\}/g, (_, variable: string) =>
    placeholder(variable),
  );
  if (value === undefined && format === 'boolean') return flag;
  return [...flag, value !== undefined && SAFE_WORD.test(value) ? value : placeholder(valueHint ?? name)];
}

function placeholder(hint: string): string {
  return ['YOUR', ...(hint.slice(0, 60).match(/[a-z\d]+/gi) ?? ['VALUE'])].join('_').toUpperCase();
}
