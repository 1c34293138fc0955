import type { Requirement } from '../installation/requirements';
import type { Problem } from '../problem';

export type AgentId = string;

export type ByAgent<T> = Readonly<Partial<Record<AgentId, T>>>;

export type FileKind = 'skill' | 'agent' | 'instructions' | 'prompt' | 'hook' | 'plugin';

/** Whether something reaches the model in each agent; null where that cannot be known. */
export type Loads = Readonly<Record<AgentId, boolean | null>>;

/** How a file that loads gets to the model. */
export type Delivery = 'always' | 'for-matching-files' | 'on-request' | 'on-event';

export interface Checked {
  readonly name: string;
  /** The path as people write it: see `displayPath`. */
  readonly path: string;
  /** The absolute path. */
  readonly file: string;
  /** What has the scope `agent` comes with the agent, or is written by it. */
  readonly scope: 'workspace' | 'user' | 'extension' | 'plugin' | 'agent';
  /** The id of the extension or the name of the plugin that brings it. */
  readonly provider?: string;
  readonly loads: Loads;
  /** The agents that it is meant for. The others do not load it, and that is no problem. */
  readonly audience: readonly AgentId[];
  /** The agents whose verdict rests on their documentation, because it could not be observed. */
  readonly documentedOnly: readonly AgentId[];
  /** Explains each `false` in `loads` for an agent in play and in the audience, unless the person silenced it. */
  readonly problems: readonly Problem[];
}

export interface CheckedFile extends Checked {
  readonly kind: FileKind;
  readonly description: string;
  readonly delivery: ByAgent<Delivery>;
  /** What it adds to every prompt: its whole text, or its entry in a list. For counting, not for showing. */
  readonly promptText: ByAgent<string>;
  /** The globs that an instructions file applies to. */
  readonly patterns: readonly string[];
  /** What follows `/` to run a skill or prompt, in the agents that give it a name. */
  readonly slashNames: ByAgent<string>;
  /** False for an agent, skill or prompt that is hidden from the person's menus. */
  readonly userInvocable: boolean;
  /** False for an agent or skill that only the person may start. */
  readonly modelInvocable: boolean;
  /** What a hook file holds. */
  readonly hooks?: readonly HookSummary[];
  /** The `tools` of a custom agent or prompt, or the `allowed-tools` of a skill. Absent where it sets no list. */
  readonly tools?: readonly string[];
  /** The path of another entry that is this very file, by way of a symbolic link. That entry has the warnings. */
  readonly sameAs?: string;
  /** The paths of the instructions that import it. */
  readonly importedBy?: readonly string[];
}

/** One hook, with whatever could be a secret masked. */
export interface HookSummary {
  readonly event: string;
  readonly matcher?: string;
  /** Its command line on this platform. Absent for a hook of another type. */
  readonly command?: string;
  /** The files that the command runs, as they are written. */
  readonly scripts: readonly string[];
  readonly line: number;
}

export interface CheckedServer extends Checked {
  readonly line: number;
  readonly transport: 'stdio' | 'http';
  /** Words that tell what it is, such as its program, package, host or URL scheme. Never a secret. */
  readonly hints: readonly string[];
  readonly needs: readonly Requirement[];
  /** Its configuration, with whatever could be a secret masked. */
  readonly definition: unknown;
}

export interface CheckedServerFile extends Checked {
  readonly kind: 'server';
}

export interface Customizations {
  /** Includes near misses, and MCP files that have a problem of their own (`kind` is then `server`). */
  readonly files: readonly (CheckedFile | CheckedServerFile)[];
  readonly servers: readonly CheckedServer[];
  /** The folders that could not be searched to their end, a sentence each. */
  readonly notSearched: readonly string[];
}
