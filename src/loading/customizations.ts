import type { Problem } from '../problem';

export const HARNESS_TITLES = { local: 'Local', copilot: 'Copilot' } as const;

export type AgentId = keyof typeof HARNESS_TITLES;

export const HARNESS_IDS = Object.keys(HARNESS_TITLES) as readonly AgentId[];

export type ByAgent<T> = Readonly<Partial<Record<AgentId, T>>>;

export type FileKind = 'skill' | 'agent' | 'instructions' | 'prompt' | 'hook' | 'plugin';

/** Whether something reaches the model in each harness; null where that cannot be known. */
export type Loads = Readonly<Record<AgentId, boolean | null>>;

/** How a file that loads gets to the model. */
export type Delivery = 'always' | 'for-matching-files' | 'on-request' | 'on-event';

/** A mechanical repair: new text for a file, a new path, or both. */
export interface QuickFix {
  readonly title: string;
  /** Replaces the lines from `from` up to but not including `to`, counted from 1. `text` ends with a line end. */
  readonly edit?: { readonly from: number; readonly to: number; readonly text: string };
  /** Saves the file as UTF-8 without a byte order mark. */
  readonly reencode?: boolean;
  /** An absolute path. */
  readonly moveTo?: string;
  /** What moves, where it is not the file alone: a skill's folder. */
  readonly moveFrom?: string;
}

export interface AgentProblem extends Problem {
  /** The harnesses that it concerns. */
  readonly harnesses: readonly AgentId[];
  /** Whether it keeps the file or server from loading in them. */
  readonly blocks?: boolean;
  /** The editor's own validator lists this in the Problems panel while the file is open. */
  readonly editorReports?: boolean;
  /** Holds lines of the file, so it is for applying and never for showing. */
  readonly quickFix?: QuickFix;
}

export interface Checked {
  readonly name: string;
  /** As people write it: see `displayPath`. */
  readonly path: string;
  /** The absolute path. */
  readonly file: string;
  readonly scope: 'workspace' | 'user' | 'extension' | 'plugin';
  /** The id of the extension or the name of the plugin that brings it. */
  readonly provider?: string;
  readonly loads: Loads;
  /** The harnesses whose verdict rests on their documentation, because it could not be observed. */
  readonly documentedOnly: readonly AgentId[];
  /** Explains each `false` in `loads`, unless the person silenced the finding. */
  readonly problems: readonly AgentProblem[];
}

export interface CheckedFile extends Checked {
  readonly kind: FileKind;
  readonly description: string;
  readonly delivery: ByAgent<Delivery>;
  /** What it adds to every prompt: its whole text, or its entry in a list. For counting, not for showing. */
  readonly promptText: ByAgent<string>;
  /** The globs that an instructions file applies to. */
  readonly patterns: readonly string[];
  /** False for an agent, skill or prompt that is hidden from the person's menus. */
  readonly userInvocable: boolean;
  /** False for an agent or skill that only the person may start. */
  readonly modelInvocable: boolean;
}

/** Something that a server or tool cannot work without. It never holds a value. */
export interface Requirement {
  readonly kind: 'env' | 'input' | 'envFile' | 'command';
  readonly name: string;
  /** Null where that cannot be known, as for an input that the editor asks for. */
  readonly set: boolean | null;
}

export interface CheckedServer extends Checked {
  readonly line: number;
  readonly transport: 'stdio' | 'http';
  /** Words that tell what it is, such as its program, package, host or URL scheme. Never a secret. */
  readonly hints: readonly string[];
  readonly needs: readonly Requirement[];
}

export interface CheckedServerFile extends Checked {
  readonly kind: 'server';
}

export interface Customizations {
  /** Includes near misses, and MCP files that have a problem of their own (`kind` is then `server`). */
  readonly files: readonly (CheckedFile | CheckedServerFile)[];
  readonly servers: readonly CheckedServer[];
}
