import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { description, version } from '../../package.json';
import { AGENTS } from '../agents';
import { rosterFor } from '../agents/roster';
import { displayPath } from '../files/paths';
import type { Installation } from '../installation/installation';
import { agentIds } from '../loading/by-agent';
import { InputError, messageOf } from '../problem';
import { oneLine } from '../text/markdown';
import { commands } from './commands';
import { OWN_FAILURE, WRONG_CALL } from './exit-codes';
import { terminalHost, type TerminalHost } from './host';
import { terminalPlaces, type PlaceFlags } from './places';
import { runCommand, type Invocation } from './run-command';

type Flags = PlaceFlags & Invocation['flags'] & { readonly tools?: readonly string[] };

/** Runs the command line, and resolves to its exit code. `product` is the folder that holds `dist` and `docs`. */
export async function runProgram(args: readonly string[], product: string): Promise<number> {
  let exitCode = 0;
  const program = new Command('self-knowledge')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => undefined });

  function add(
    name: string,
    summary: string,
    run: (host: TerminalHost, invocation: Invocation) => Promise<number>,
  ): Command {
    const command = withCommonFlags(program.command(name).description(summary));
    return command.action(async () => {
      const flags = command.opts<Flags>();
      const host = terminalHost(terminalPlaces(flags, product, process.env), flags.tools);
      try {
        // A wrong --tools file or --harness ends the call here, rather than failing each line of standard input.
        const installation = await host.readInstallation();
        const { inPlay } = rosterFor(installation, { harnesses: flags.harness });
        if (
          flags.harness &&
          inPlay.length > 1 &&
          !commands.some((each) => each.name === name && each.takesSeveralAgents)
        )
          throw new InputError(`--harness: ${name} answers for one agent at a time.`);
        warnOf(installation);
        exitCode = await run(host, { text: command.args.length > 0 ? command.args.join(' ') : undefined, flags });
      } finally {
        await host.dispose();
      }
    });
  }

  for (const entry of commands) {
    const command = add(entry.name, entry.summary, (host, invocation) => runCommand(entry, invocation, host));
    const stdinHint = entry.empty && 'or - to answer each line of standard input';
    if (entry.argument) command.argument(entry.argument.replace(/.$/, '...$&'), stdinHint);
    for (const [flag, help] of Object.entries(entry.flags ?? {})) {
      if (flag.startsWith('--limit')) command.option(flag, help, positiveInteger);
      else command.option(flag, help);
    }
  }

  const mcp: Command = add('mcp', 'serve the tools over MCP on standard input and output', async (host, { flags }) => {
    const { serveMcp } = await import('./mcp/server');
    await serveMcp(host, { harnesses: flags.harness, hasWorkspace: mcp.getOptionValueSource('workspace') === 'cli' });
    return 0;
  });

  try {
    if (args.length === 0) throw new InputError('Name a command; self-knowledge --help lists them.');
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    process.stderr.write(`self-knowledge: ${oneLine(messageOf(error).replace(/^error: /, ''), 1000)}\n`);
    return error instanceof InputError || error instanceof CommanderError ? WRONG_CALL : OWN_FAILURE;
  }
}

/** A setting or tool that was ignored may explain the answer. */
function warnOf({ problems, places }: Installation): void {
  for (const { file, line, message } of problems) {
    process.stderr.write(`${oneLine(`${displayPath(file, places)}:${line}: warning: ${message}`)}\n`);
  }
}

function withCommonFlags(command: Command): Command {
  const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];
  return command
    .option('--workspace <dir>', 'the folder to read', '.')
    .option('--docs <dir>', 'search this folder in place of the usual docs (repeatable)', collect)
    .option('--tools <file>', 'use the tools in this JSON file in place of the usual ones (repeatable)', collect)
    .option('--harness <id>', `answer as if this agent asked: ${agentIds(AGENTS).join(', ')}`, collect)
    .option('--json', 'print the typed result in place of Markdown');
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above zero.');
  return Number(text);
}
