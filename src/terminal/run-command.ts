import { createInterface } from 'node:readline';
import type { Host } from '../call/host';
import { InputError } from '../problem';
import { oneLine, printable } from '../text/markdown';
import { ask } from '../tools/run/ask';
import type { TerminalCommand } from './commands';

export interface Invocation {
  /** The command's argument, with its words joined. */
  readonly text?: string;
  readonly flags: { readonly json?: boolean; readonly limit?: number; readonly harness?: readonly string[] };
}

/** Prints the command's answer, or one answer for each line of standard input. Resolves to the exit code. */
export async function runCommand(command: TerminalCommand, { text, flags }: Invocation, host: Host): Promise<number> {
  const caller = { signal: new AbortController().signal, limit: flags.limit, harnesses: flags.harness };
  const field = command.argument?.slice(1, -1);
  const askFor = (value?: string): Promise<object> =>
    ask(command.report, field ? { ...flags, [field]: value } : flags, host, caller);
  const print = (result: object, indent?: number): void => {
    const output = flags.json ? toJson(result, indent) : (command.print?.(result) ?? command.report.render(result));
    process.stdout.write(`${printable(output)}\n`);
  };

  if (text !== '-' || !command.empty) {
    const result = await askFor(text);
    print(result, 2);
    return command.failed?.(result) ? 1 : 0;
  }

  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    try {
      print(await askFor(line));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (flags.json) print({ ...command.empty, error: error.message });
      else process.stderr.write(`${oneLine(error.message)}\n`);
    }
  }
  return 0;
}

/** JSON that a terminal shows as it is, and that stays on one line for any reader of lines. */
function toJson(value: object, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
