import type { Problem } from '../problem';

export type HarnessId = 'local' | 'copilot';

export type FileKind = 'skill' | 'agent' | 'instructions' | 'prompt' | 'hook' | 'plugin';

/** Whether something reaches the model in each harness; null where that cannot be known. */
export type Loads = Readonly<Record<HarnessId, boolean | null>>;

/** How a file that loads gets to the model. */
export type Delivery = 'always' | 'for-matching-files' | 'on-request';

/** A mechanical repair: new text for a file, a new path, or both. */
export interface QuickFix {
  readonly title: string;
  /** Replaces the lines from `from` up to but not including `to`, counted from 1. `text` ends with a line end. */
  readonly edit?: { readonly from: number; readonly to: number; readonly text: string };
  /** Saves the file as UTF-8 without a byte order mark. */
  readonly reencode?: boolean;
  /** An absolute path. */
  readonly moveTo?: string;
}

export interface Finding extends Problem {
  /** The harnesses that it concerns. */
  readonly harnesses: readonly HarnessId[];
  readonly quickFix?: QuickFix;
}

interface Checked {
  readonly name: string;
  /** As people write it: see `displayPath`. */
  readonly path: string;
  /** The absolute path. */
  readonly file: string;
  readonly scope: 'workspace' | 'user' | 'extension' | 'plugin';
  /** The id of the extension or the name of the plugin that brings it. */
  readonly provider?: string;
  readonly loads: Loads;
  /** Explains each `false` in `loads`, unless the person silenced the finding. */
  readonly problems: readonly Finding[];
}

export interface CheckedFile extends Checked {
  readonly kind: FileKind;
  readonly description: string;
  readonly delivery: Readonly<Partial<Record<HarnessId, Delivery>>>;
  /** The globs that an instructions file applies to. */
  readonly patterns: readonly string[];
  /** False for an agent, skill or prompt that is hidden from the person's menus. */
  readonly userInvocable: boolean;
}

/** Something that a server or tool cannot work without. It never holds a value. */
export interface Need {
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
  readonly needs: readonly Need[];
}

export interface Customizations {
  /** Includes near misses, and MCP files that have a problem of their own (`kind` is then `server`). */
  readonly files: readonly (CheckedFile | (Checked & { readonly kind: 'server' }))[];
  readonly servers: readonly CheckedServer[];
}
