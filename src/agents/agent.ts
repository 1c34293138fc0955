import type { ApprovalContext, ApprovalPlaces, ApprovalReader, WrittenRule } from '../approvals/approval';
import type { Capability } from '../capabilities/vocabulary';
import type { Installation, ToolInfo } from '../installation/installation';
import type { LoadingAgent } from '../loading/rules';
import type { LogReader } from '../logs/run';
import type { ChatOrigin, SessionRules } from '../session/session';
import type { AgentDocs } from './docs';
import type { McpLink, PluginSupport } from './plugin';

/**
 * All that the product knows of one coding agent. An optional part that is missing means "not exposed": the answer
 * says that it cannot tell. `LoadingAgent` has its id, title, home and loading rules.
 */
export interface Agent extends LoadingAgent {
  /** The program and version that all of this was observed on. */
  readonly observedOn: string;
  /** Whether a call comes from this agent. It reads no file. */
  recognize(chat: ChatOrigin): boolean;
  /** What the agent calls itself, where that is not its title. Undefined where it cannot run. */
  identity?(installation: Installation): { readonly name: string; readonly version?: string } | undefined;
  /** About how many tokens its own system prompt takes, with its built-in skills and subagents, on its default model. */
  readonly promptTokens?: number;
  readonly tools?: AgentTools;
  readonly editor?: EditorLink;
  readonly mcp?: McpLink;
  readonly plugin?: PluginSupport;
  readonly session?: SessionRules;
  readonly approvals?: ApprovalReader;
  readonly approvalPlaces?: ApprovalPlaces;
  readonly logs?: LogReader;
  modes?(installation: Installation): Promise<Modes>;
  /** The folders of the plugin marketplaces that it has been told of. */
  marketplaces?(installation: Installation): Promise<readonly string[]>;
  readonly commands?: AgentCommands;
  readonly docs?: AgentDocs;
}

export interface AgentTools {
  /** The conformance suite compares these with the tools that the real agent sends to its model. */
  readonly builtIn: readonly BuiltInTool[];
  /** `builtIn` as the agent's settings and the chat's model change it. It never throws on a bad file. */
  configured?(context: ApprovalContext): Promise<readonly BuiltInTool[]>;
  /** Its modes in which the model may change nothing, as its session record names them. */
  readonly readOnlyModes?: readonly string[];
  /** What it may have tools for that cannot be observed, and a sentence that says so. */
  readonly unlisted?: { readonly capabilities: readonly Capability[]; readonly note: string };
}

/** A tool that comes with the agent. */
export interface BuiltInTool {
  /** The name that the model is offered. */
  readonly name: string;
  /** What it does, in one sentence. */
  readonly description: string;
  readonly capabilities: readonly Capability[];
  /** About how many tokens its definition takes in a request, where that was measured. */
  readonly tokens?: number;
  /** The setting or rule that takes it away. */
  readonly removedBy?: WrittenRule;
  /** The model gets its definition only once it searches for it. */
  readonly isDeferred?: boolean;
  /** When it is offered, if not always, as a phrase that follows "only": "when you are online". */
  readonly only?: string;
  /** That condition often fails, so no answer counts on the tool. */
  readonly isRare?: boolean;
  /** Its name in the editor's registry, where that differs. */
  readonly registryName?: string;
  /** It is offered though the editor's tools picker does not list it. */
  readonly isUnlisted?: boolean;
  /** Its name on Windows, where that differs. */
  readonly windowsName?: string;
  /** The other names that a custom agent's `tools` list may give it by. */
  readonly aliases?: readonly string[];
}

/** How an agent stands to the editor, when it runs in one. */
export interface EditorLink {
  /** Whether something of the editor's reaches it; null where that cannot be known. */
  receives(part: EditorPart): boolean | null;
  /** The name that its model gets one of the editor's tools under, if that is not the tool's `name`. */
  toolName?(tool: Pick<ToolInfo, 'name' | 'referenceName'>): string | undefined;
  /** Whether it runs in the editor although it calls from a process of ours outside it, such as the MCP server. */
  hostsCaller?(installation: Installation): boolean;
  /** Why it cannot run in this editor, as a phrase; undefined if it can. */
  whyUnavailable?(installation: Installation): string | undefined;
  /** The settings that list which extension tools its restricted modes, such as Plan, may use. */
  readonly modeToolSettings?: readonly string[];
}

export type EditorPart =
  | {
      readonly kind: 'built-in tool';
      /** The name that follows `#` in chat. */
      readonly name: string;
      /** Null for a tool that the picker does not list. */
      readonly offered: true | null;
    }
  | { readonly kind: 'extension' | 'extension tool' | 'server' | 'participant' };

export interface Modes {
  readonly builtIn: readonly BuiltInMode[];
  /** How the person switches mode when the agent runs in a terminal. */
  readonly switchInTerminal?: { readonly key: string; readonly command: string };
}

/** A mode or subagent that comes with the agent. */
export interface BuiltInMode {
  readonly name: string;
  /** The person can switch to it. */
  readonly isMode: boolean;
  /** The model can delegate to it. */
  readonly isSubagent: boolean;
}

/** The agent's own commands, for advice. A shell command is a list of words, which the caller quotes. */
export interface AgentCommands {
  addServer(name: string, server: ServerToAdd): readonly string[];
  /** What the person types in a chat to see the state of its MCP servers. */
  readonly listServers: string;
  /** The file that holds the person's own MCP servers. */
  serverFile(installation: Installation): string;
  readonly plugins?: {
    addMarketplace(folder: string): readonly string[];
    install(plugin: string, marketplace: string): readonly string[];
  };
}

export type ServerToAdd =
  | { readonly command: string; readonly args: readonly string[] }
  | { readonly type: 'http' | 'sse'; readonly url: string };
