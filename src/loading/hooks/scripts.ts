import path from 'node:path';
import { parse, type Command, type Statement } from 'unbash';

/** A file that a command runs. */
export interface ReferencedScript {
  /** As it is written, variables included. */
  readonly path: string;
  /** It is the program itself, not an interpreter's argument, so it must be executable. */
  readonly isProgram: boolean;
}

const MAX_COMMAND_LENGTH = 10_000;
const INTERPRETER =
  /^(node|tsx|ts-node|bun|deno|python[\d.]*|py|uv|(ba|z|da)?sh|pwsh|powershell|ruby|perl|php|java|dotnet)$/i;
/** Programs that run the command in their arguments, from the same folder. */
const WRAPPER = /^(env|exec|npx|bunx|uv|poetry)$/;
const SHELL_BUILT_IN =
  /^(alias|builtin|command|declare|disown|echo|exec|export|false|hash|kill|let|local|mapfile|printf|pwd|read(array|only)?|return|set|shift|shopt|time|trap|true|type|ulimit|umask|unset|wait)$/;
const SCRIPT_FILE = /^[^-].*\.([cm]?[jt]s|py|(ba|z)?sh|ps1|rb|pl|php|jar|dll)$/i;
/** What may stand between an interpreter and its script without changing where the script is looked for. */
const PLAIN_OPTION =
  /^(run|-[ux]|-jar|-File|-No\w+|-ExecutionPolicy|Bypass|--(quiet|script|no-warnings|enable-source-maps|(allow|experimental)-[\w-]+|env-file=.*))$/i;

/** The scripts that a shell command line is sure to run. What follows `&&` or lies in an `if` may never be reached. */
export function scriptsOfLine(line: string): ReferencedScript[] {
  return certainCommands(line).flatMap(([program = '', ...args]) => scriptOf(program, args) ?? []);
}

/** The programs that a shell command line is sure to look for on the PATH. */
export function programsOfLine(line: string): string[] {
  // A line that sets up its own PATH, or that has a way out of a failure, cannot be judged.
  if (/PATH=|\|\||\b(source|eval)\b|(^|[;\s])\. /.test(line)) return [];
  return certainCommands(line)
    .map(([program = '']) => program)
    .filter((program) => /^[a-z][\w-]*$/.test(program) && !SHELL_BUILT_IN.test(program));
}

/** The words of each command that always runs. */
function certainCommands(line: string): string[][] {
  if (line.length > MAX_COMMAND_LENGTH) return [];
  const commands = parse(line).commands.flatMap(({ command }) => firstCommands(command));
  // After a change of folder or a test, it is unknown whether and where a later script runs.
  const open = commands.findIndex((command) => !command || /^(cd|pushd|exit|\[|test)$/.test(command.name?.value ?? ''));
  return commands
    .slice(0, open === -1 ? undefined : open)
    .flatMap((command) => (command?.name ? [[command.name.value, ...command.args.map(valueOf)]] : []));
}

/** The script that a program is, or that it interprets. */
export function scriptOf(program: string, args: readonly string[]): ReferencedScript | undefined {
  const name = path.win32.basename(program, '.exe');
  const [inner = '', ...rest] = args.slice(/^(-y|run)$/.test(args[0] ?? '') ? 1 : 0);
  if (WRAPPER.test(name) && INTERPRETER.test(inner)) return scriptOf(inner, rest);
  if (INTERPRETER.test(name)) {
    const first = args.find((arg) => !PLAIN_OPTION.test(arg));
    return first !== undefined && SCRIPT_FILE.test(first) && !first.includes('://')
      ? { path: first, isProgram: false }
      : undefined;
  }
  return program.includes('/') ? { path: program, isProgram: true } : undefined;
}

/** The commands of a statement that always run. Undefined stands for the rest, which run on a condition. */
function firstCommands(node: Statement['command']): (Command | undefined)[] {
  if (node.type === 'Command') return [node];
  if (node.type === 'Pipeline') return node.commands.flatMap(firstCommands);
  return node.type === 'AndOr' ? [...node.commands.slice(0, 1).flatMap(firstCommands), undefined] : [undefined];
}

function valueOf(argument: Command['args'][number]): string {
  return argument.type === 'Word' ? argument.value : argument.text;
}
