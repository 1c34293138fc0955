import type { Installation } from '../installation/installation';

/**
 * When a fact was true. Some agents save a chat only now and then, so a turn that was running at `the last save`, or a
 * picker's choice at that time, may be this turn's or an earlier one's.
 */
export type AsOf = 'now' | 'the last save' | 'an earlier turn';

/** A fact about the chat, with when it was true; or, in a plain sentence, where the person can see it. */
export type Fact<T> =
  { readonly value: T; readonly asOf: AsOf } | { readonly value: null; readonly notExposed: string };

export interface ContextUse {
  readonly usedTokens: number;
  /** Null when the record does not give the model's limit. */
  readonly maxTokens: number | null;
}

/** The calling chat. */
export interface Session {
  /** An agent's id, or `other` for a client that is not recognized. */
  readonly harness: Fact<string>;
  /** What another MCP client calls itself. */
  readonly client?: string;
  readonly mode: Fact<string>;
  /** The custom agent that the chat runs as, where that is not the mode itself. */
  readonly customAgent?: string;
  readonly model: Fact<string>;
  readonly approval: Fact<string>;
  readonly context: Fact<ContextUse>;
  /** When the chat's record was last saved, in ISO 8601, where that may be long before the call. */
  readonly savedAt?: string;
  /** Why the chat's record gave nothing, in a plain sentence. */
  readonly unread?: string;
  /** The version of the agent that runs the chat. */
  readonly version?: string;
  readonly loaded?: Loaded;
  readonly request?: RequestSize;
}

/** How large the chat's record shows its requests to be. */
export interface RequestSize {
  /** The first request by the model's own count, the person's first message included. */
  readonly firstTokens?: number;
  /** The system prompt, with the instructions and lists that every request repeats, as JSON. */
  readonly promptBytes?: number;
  /** The definitions of all tools, where the record has only their total. */
  readonly tools?: { readonly count: number; readonly tokens: number };
}

/** What the chat's own record says reached the model, which wins over the loading rules. A missing list is not recorded. */
export interface Loaded {
  /** The absolute paths of all the instructions files that the chat started with. */
  readonly instructions?: readonly string[];
  /** The names of all the skills that the model was told of, as `LoadResult.name` gives them. */
  readonly skills?: readonly string[];
  readonly subagents?: readonly string[];
  /** A configured server that is missing here keeps the verdict of the rules. */
  readonly servers?: readonly RecordedServer[];
  /** All the tools on offer, under the names that the model sees. */
  readonly tools?: readonly RecordedTool[];
}

export interface RecordedServer {
  /** Its name in the configuration, in which any character but a letter or digit may stand for any other. */
  readonly name: string;
  /** `absent`: the record lists the connected servers, without this one and without a cause. */
  readonly state: 'connected' | 'connecting' | 'failed' | 'needs sign-in' | 'absent';
}

export interface RecordedTool {
  readonly name: string;
  /** The model gets its definition only once it searches for it. */
  readonly isDeferred: boolean;
  /** The name of its MCP server, as in `RecordedServer`. */
  readonly server?: string;
  /** The size of its definition in a request, as JSON. */
  readonly bytes?: number;
}

/** What a chat's record holds, or why it gave nothing. */
export type Recorded = Partial<Omit<Session, 'harness' | 'client'>>;

/** What a surface knows of the calling chat without reading its record. */
export type ChatOrigin = EditorChat | McpChat;

export interface McpChat {
  readonly via: 'mcp';
  /** The client's name and version, in its own words. */
  readonly client?: string;
  readonly version?: string;
  /** The call's `_meta`, as the client wrote it. */
  readonly meta?: Readonly<Record<string, unknown>>;
}

export interface EditorChat {
  readonly via: 'editor';
  /** The chat's resource, such as `vscode-chat-session://…`, where the call carries one. */
  readonly resource?: string;
  /** The folder in which the editor saves this window's chats. */
  readonly recordsFolder?: string;
  /** What a request to `@self` says of itself. */
  readonly request?: { readonly model: string; readonly approval?: string };
}

/** For each fact, a sentence on where the person can see it. */
export type WhereToSee = Readonly<Record<'mode' | 'model' | 'approval' | 'context', string>>;

/** The records of an agent's chats in the editor's Agent Host. */
export interface HostedRecords {
  /** Those of the chat and of its subagents. They need not exist. */
  records(chat: EditorChat, installation: Installation): Promise<readonly string[]>;
  /** Whether a record's last lines have a call of the editor's `tool` that has no result yet. */
  waitsFor(tool: string, tail: readonly string[]): boolean;
}

/** How one agent's chats are read. */
export interface SessionRules {
  readonly whereToSeeInTerminal?: WhereToSee;
  /** Its record gives `loaded`, so every answer waits for the record. */
  readonly listsLoaded?: boolean;
  readonly hosted?: HostedRecords;
  /** The facts in the calling chat's record. It throws only when `signal` aborts. */
  read(chat: ChatOrigin, installation: Installation, signal?: AbortSignal): Promise<Recorded>;
}

const APPROVALS = new Map(
  Object.entries({ default: 'Default', assisted: 'Assisted', autoApprove: 'Allow all', autopilot: 'Autopilot' }),
);

/** What the editor's permissions picker calls a level. */
export function approvalName(level: string | undefined): string | undefined {
  return level && (APPROVALS.get(level) ?? level);
}

export function factOf<T>(value: T | undefined, asOf: AsOf): Fact<T> | undefined {
  return value === undefined ? undefined : { value, asOf };
}
