import type { Call } from '../call/call';
import { shellLine } from '../shell/quote';

/** The asking agent's own command that adds an MCP server, with placeholders. */
export function addServerLine({ roster, installation }: Call): string | undefined {
  const words = roster.asking?.commands?.addServer('NAME', { command: 'COMMAND', args: ['ARGS'] });
  return words && shellLine(words, installation.app);
}
