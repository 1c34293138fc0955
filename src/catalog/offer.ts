import * as z from 'zod';
import type { AgentCommands } from '../agents/agent';
import type { Installation } from '../installation/installation';
import type { LocatedProblem } from '../problem';

/** Something that the person could install. */
export interface Offer {
  readonly kind: 'extension' | 'plugin' | 'server';
  readonly name: string;
  readonly title?: string;
  readonly description: string;
  /** More that it says of itself: keywords, and its tools' descriptions. */
  readonly keywords: string;
  /** What the person would run, in order: shell commands, or an editor command with what to choose. */
  readonly install: readonly string[];
  /** The environment variables that it needs. */
  readonly needs?: readonly string[];
  /** The absolute path of the file that lists it. */
  readonly file: string;
}

export interface Offers {
  readonly offers: readonly Offer[];
  readonly problems: readonly LocatedProblem[];
}

/** What decides how a command is written. */
export interface Installer extends Pick<Installation['app'], 'platform' | 'surface'> {
  /** The commands of the agent that would install the offer, if it has any. */
  readonly commands?: AgentCommands;
}

/** An offer's name, which goes into a command that the person may run. */
export const safeName = z.string().regex(/^[\w@][\w@./:-]{0,200}$/, 'is not a valid name');

export function joined(parts: readonly Offers[]): Offers {
  return { offers: parts.flatMap(({ offers }) => offers), problems: parts.flatMap(({ problems }) => problems) };
}

export function unusable(file: string, message: string, line = 1): Offers {
  const fix = 'Correct it, or take it out of the catalogs.';
  return { offers: [], problems: [{ file, line, code: 'unreadable-catalog', severity: 'warning', message, fix }] };
}
