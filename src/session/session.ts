import type { AgentId } from '../loading/customizations';

/**
 * When a fact was true. Local saves a chat only now and then, so a turn that was running at `the last save`, or a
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
  readonly harness: Fact<AgentId | 'other'>;
  /** What another MCP client calls itself. */
  readonly client?: string;
  readonly mode: Fact<string>;
  readonly model: Fact<string>;
  readonly approval: Fact<string>;
  readonly context: Fact<ContextUse>;
  /** When the chat's record was last saved, in ISO 8601, where that may be long before the call. */
  readonly savedAt?: string;
  /** Why the chat's record gave nothing, in a plain sentence. */
  readonly unread?: string;
}

/** What a chat's record holds, or why it gave nothing. */
export type Recorded = Partial<Omit<Session, 'harness' | 'client'>>;

/** What a surface knows of the calling chat without reading its record. */
export type ChatOrigin =
  | {
      readonly via: 'editor';
      /** The chat's resource, such as `vscode-chat-session://local/…`, where the call carries one. */
      readonly resource?: string;
      /** The folder of Local's chat records for this window. */
      readonly recordsFolder?: string;
      /** What a request to `@agent` says of itself. */
      readonly request?: { readonly model: string; readonly approval?: string };
    }
  | { readonly via: 'mcp'; readonly client?: string }
  | { readonly via: 'no-chat' };

export function factOf<T>(value: T | undefined, asOf: AsOf): Fact<T> | undefined {
  return value === undefined ? undefined : { value, asOf };
}
