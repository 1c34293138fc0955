import type { HarnessId } from '../harness/customizations';

/** A fact about the chat, with when it was true; or why it is not known and where the person can see it. */
export type Fact<T> =
  | { readonly value: T; readonly asOf: 'now' | 'previous turn' | 'an earlier turn' }
  | { readonly value: null; readonly notExposed: string };

export interface ContextUse {
  readonly usedTokens: number;
  /** Null when the record does not give the model's limit. */
  readonly maxTokens: number | null;
}

/** The calling chat. */
export interface Session {
  readonly harness: Fact<HarnessId | 'other'>;
  /** What another MCP client calls itself. */
  readonly client?: string;
  readonly mode: Fact<string>;
  readonly model: Fact<string>;
  readonly approval: Fact<string>;
  readonly context: Fact<ContextUse>;
}

/** What a surface knows of the calling chat without reading its record. */
export type SessionClue =
  | {
      readonly via: 'editor';
      /** The chat's resource, such as `vscode-chat-session://local/…`, where the call carries one. */
      readonly resource?: string;
      /** The folder of Local's chat records for this window. */
      readonly recordsFolder?: string;
      /** What a request to `@agent` says of itself. */
      readonly request?: { readonly model: string; readonly maxTokens: number; readonly approval?: string };
    }
  | { readonly via: 'mcp'; readonly client?: string }
  | { readonly via: 'no-chat' };
