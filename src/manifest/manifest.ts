import type { Capability, ProvidedCapability } from '../capabilities/vocabulary';
import type { Requirement } from '../installation/requirements';
import type { ByAgent, Loads } from '../loading/customizations';
import type { LocatedProblem, Problem } from '../problem';
import type { Chore } from '../shell/chores';

export const KINDS = [
  'tool',
  'server',
  'skill',
  'agent',
  'instructions',
  'prompt',
  'hook',
  'command',
  'setting',
  'extension',
  'program',
  'script',
] as const;

export type Kind = (typeof KINDS)[number];

/** What an installation can do. It holds no secret, and all its text is plain and may be somebody else's. */
export interface Manifest {
  readonly entries: readonly Entry[];
  /** The capabilities that no entry which is on provides. */
  readonly gaps: readonly Capability[];
  /** Mistakes in what other extensions contribute. */
  readonly problems: readonly LocatedProblem[];
}

export interface Source {
  readonly type: 'editor' | 'extension' | 'server' | 'plugin' | 'workspace' | 'user' | 'caller' | 'agent' | 'shell';
  /** For people: an extension's display name, a server's key, or a phrase. */
  readonly name: string;
  /** An extension's id. */
  readonly id?: string;
}

/** Why something cannot be used, and how to mend that. Both are sentences. */
export interface Obstacle {
  readonly reason: string;
  readonly fix: string;
}

export type State =
  | { readonly state: 'on'; readonly reason?: undefined; readonly fix?: undefined }
  | ({ readonly state: 'off' } & Obstacle);

interface Common {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly description: string;
  readonly source: Source;
  readonly harnesses: Loads;
  readonly capabilities: readonly ProvidedCapability[];
  readonly needs: readonly Requirement[];
  /** What is wrong with it, whether or not that turns it off. */
  readonly findings: readonly Problem[];
  /** True for a file that is meant for none of the agents in play, which is why it is off. */
  readonly isForOthers?: true;
  /** A condition of its working that cannot be checked, as a sentence. */
  readonly caveat?: string;
  /** The absolute path of the file that defines it. */
  readonly file?: string;
  readonly line?: number;
}

type EntryOf<K extends Kind, Details = unknown> = { readonly kind: K } & Common & State & Details;

export type ToolEntry = EntryOf<
  'tool',
  {
    readonly inputSchema?: object;
    readonly tags: readonly string[];
    /** What follows `#` in chat, and what `tools:` lists in a prompt file. */
    readonly referenceName?: string;
    /** Whether a chat is offered it. Null where that depends on something that cannot be seen, such as the model. */
    readonly offered: boolean | null;
    /** The model gets its definition only once it searches for it. Known only from a chat's record. */
    readonly isDeferred?: boolean;
    /** It comes with the agent or the editor. */
    readonly isBuiltIn?: boolean;
    /** The name that the agent offers it to the model by, where that differs. */
    readonly modelName?: string;
    /** What a built-in tool does, in fewer and plainer words than its description. */
    readonly summary?: string;
    /** The sets and other names by which a custom agent's `tools` list may include it. */
    readonly listedAs?: readonly string[];
  }
>;

export type ServerEntry = EntryOf<
  'server',
  {
    /** Whether its tools are known. Null where a start would not be seen. */
    readonly started: boolean | null;
    /** It is an extension's provider, which may offer any servers or none. Only baselines keep these. */
    readonly isProvider?: true;
    readonly tools: readonly string[];
  }
>;

/** An editor extension, or an agent plugin (its source's type is then not `extension`). */
export type ExtensionEntry = EntryOf<
  'extension',
  {
    readonly builtin: boolean;
    /** What it lets the agent do, counted: "2 tools", "1 skill". Empty if it adds nothing to chat. */
    readonly adds: readonly string[];
    readonly tools: readonly string[];
    /** The lines that it asks to have passed on to the agent. */
    readonly help: readonly string[];
  }
>;

export interface SlashCommand {
  /** Without the slash. */
  readonly name: string;
  readonly description: string;
}

/** A custom agent, or a chat participant such as `@terminal`. */
export type CustomAgentEntry = EntryOf<
  'agent',
  {
    readonly userInvocable: boolean;
    readonly modelInvocable: boolean;
    /** A default participant's commands are typed without its name. */
    readonly participant?: {
      readonly isDefault: boolean;
      readonly commands: readonly SlashCommand[];
      /** The names, with `@`, of the other default participants that this entry stands for. */
      readonly otherNames: readonly string[];
    };
  }
>;

export type FileEntry = EntryOf<
  'skill' | 'instructions' | 'prompt' | 'hook',
  { readonly userInvocable: boolean; readonly modelInvocable: boolean; readonly slashNames: ByAgent<string> }
>;

interface Runnable {
  /** The line to run in a terminal. Absent for a task that only the editor can run. */
  readonly command?: string;
  /** The workspace folder to run it in, where there are several. */
  readonly folder?: string;
}

export type ProgramEntry = EntryOf<'program', Runnable>;

/** A command that the project defines. `body` is what it runs, with secrets masked. */
export type ScriptEntry = EntryOf<
  'script',
  Runnable & {
    readonly body: string;
    readonly isFile?: boolean;
    /** The commands that it comes to, once the scripts that it calls are written out. */
    readonly steps: readonly string[];
    readonly chores: readonly Chore[];
  }
>;

export type Entry =
  ToolEntry | ServerEntry | ExtensionEntry | CustomAgentEntry | FileEntry | ProgramEntry | ScriptEntry;

export function entriesOf<K extends Entry['kind']>(manifest: Manifest, kind: K): (Entry & { readonly kind: K })[] {
  return manifest.entries.filter((entry): entry is Entry & { readonly kind: K } => entry.kind === kind);
}

export function stateOf(obstacle: Obstacle | undefined): State {
  return obstacle ? { state: 'off', reason: obstacle.reason, fix: obstacle.fix } : { state: 'on' };
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
