// What other extensions get from `extensions.getExtension(id).activate()`. This file stands alone, so it can be copied.

export interface SelfKnowledgeApi {
  /** Within a version, fields are only ever added. */
  readonly version: 1;
  /** What the installation can do, as of this call. */
  manifest(): Promise<ApiManifest>;
  /** The chat that is calling your tool. Pass the options that its `invoke` was given. */
  session(options: { readonly toolInvocationToken: unknown }): Promise<ApiSession>;
}

export interface ApiManifest {
  readonly hash: string;
  readonly entries: readonly ApiEntry[];
  /** The capabilities that nothing provides, such as `db.query`. */
  readonly gaps: readonly string[];
}

export interface ApiEntry {
  readonly kind: string;
  readonly name: string;
  readonly description: string;
  readonly source: { readonly type: string; readonly name: string; readonly id?: string };
  readonly state: 'on' | 'off';
  /** Why it is off, and how to mend that. */
  readonly reason?: string;
  readonly fix?: string;
  readonly capabilities: readonly { readonly id: string; readonly known: 'declared' | 'inferred' }[];
}

export interface ApiSession {
  readonly harness: ApiFact<string>;
  readonly mode: ApiFact<string>;
  readonly model: ApiFact<string>;
  readonly approval: ApiFact<string>;
  readonly context: ApiFact<{ readonly usedTokens: number; readonly maxTokens: number | null }>;
}

export type ApiFact<T> =
  | { readonly value: T; readonly asOf: 'now' | 'the last save' | 'an earlier turn' }
  | { readonly value: null; readonly notExposed: string };
