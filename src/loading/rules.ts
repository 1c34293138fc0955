import type { Installation } from '../installation/installation';
import type { Requirement } from '../installation/requirements';
import type { AgentId, Checked, Delivery, FileKind } from './customizations';
import type { Disk, TextFile } from './disk';
import type { Finding } from './findings/finding';
import type { MatchedHook } from './hooks/entries';
import type { ParsedJsonFile } from './json/json-file';
import type { Mention } from './markdown/mentions';
import type { ProjectServerFile } from './servers/portable-server';
import type { ServerConfig } from './servers/server-file';

/** The part of an agent that the loading engine uses. */
export interface LoadingAgent {
  /** The value of `--harness`, and the agent's key in JSON. */
  readonly id: AgentId;
  readonly title: string;
  /** It is the editor's own loop: the editor's registry is its list of tools, and the editor validates its files. */
  readonly isEditorNative?: boolean;
  /** The agent that takes its place. What fails only in an agent on its way out is no error. */
  readonly replacedBy?: AgentId;
  /** Its folder in the person's home, or wherever its own variable has moved that. */
  home(installation: Installation): string;
  readonly loading: LoadingRules;
}

/** Whom a check is for. */
export interface Lineup<Agent extends LoadingAgent = LoadingAgent> {
  /** The agents whose findings count. */
  readonly inPlay: readonly Agent[];
  /** The agents that get a verdict: those in play, and those that released JSON always has. */
  readonly reported: readonly Agent[];
  /** The question comes from one of the editor's chats. */
  readonly isEditorChat?: boolean;
  /** Every product whose files are recognized. Of two that own a file, the later is taken for its owner. */
  readonly products: readonly Product[];
}

export interface LoadingRules {
  /** Agents of one product share an audience: a file that one of them finds is meant for all of them. */
  readonly product: Product;
  /** Everywhere that it looks. Of two entries with one identity, the earlier wins. */
  sources(context: LoadingContext): Promise<readonly (FileSource | ServerSource)[]>;
  /** The absolute path at which it would find the file, or undefined if it reads nothing of that kind. */
  usualPath(file: FileToPlace, installation: Installation): string | undefined;
  /** A sentence on where to define an MCP server, in the workspace folder `root` or else for the person. */
  howToDefineServer(root: string | undefined, installation: Installation): string;
  /** Where a quick fix adds another agent's server. */
  readonly projectServers?: ProjectServerFile;
  /** A sentence on how to make it search the folders above the workspace, where a setting does that. */
  readonly howToSearchParents?: string;
  /** What it does with an `AGENTS.md` or its like below the root. */
  readonly belowRoot?: BelowRoot;
  /** The front matter keys that it reads in each kind of file. A key that narrowly misses one is reported. */
  readonly frontMatterKeys?: Partial<Record<FileKind, readonly string[]>>;
  /** Why a hook's matcher does not work as it is written, often by way of `deadMatcher`. */
  readonly judgeMatcher?: (hook: MatchedHook) => Finding | undefined;
  /** It sets the executable bit of a script whose plain path starts a hook's command. */
  readonly marksScriptsExecutable?: boolean;
  /** Of the skills that load, those that its prompt has no room to describe. */
  crowdedOut?<Skill extends ListedSkill>(skills: readonly Skill[], installation: Installation): Skill[];
  /** Prepares the check of `tools:` lists in agent and prompt files, where tools can be seen. */
  readonly toolListJudge?: (
    context: LoadingContext,
    serverNames: readonly string[],
  ) => Promise<ToolListJudge | undefined>;
}

/** What marks a file as written for a product, whether or not it loads. */
export interface Product {
  readonly title: string;
  /** Its hidden folders in a workspace's root, the main one first. */
  readonly folders: readonly string[];
  /** Its instructions files that go by a fixed name. */
  readonly instructions: readonly string[];
  /** Other paths that are meant for it. */
  readonly patterns?: readonly PathPattern[];
}

export interface PathPattern {
  /** Matches a path from the workspace's root, with a leading `/`. */
  readonly path: RegExp;
  readonly kind: FileKind | 'server';
  /** The path is weak evidence, so the file counts only if its text looks like its kind too. */
  readonly byFolderOnly?: boolean;
}

export interface FileToPlace {
  readonly kind: FileKind;
  readonly file: string;
  /** Its name, without the suffix of its kind. */
  readonly name: string;
  /** It is `AGENTS.md` or its like. */
  readonly hasFixedName: boolean;
  /** The workspace folder that it is in; undefined for one of the person's own. */
  readonly root: string | undefined;
}

export interface BelowRoot extends Pick<Finding, 'message' | 'fix'> {
  /** The file names that it adds to a chat once it reads a file in or below their folder. */
  readonly addedOnRead?: RegExp;
}

export type ToolListJudge = (file: string, text: string) => readonly Finding[];

export interface ListedSkill extends Origin {
  readonly result: LoadResult;
}

export interface LoadingContext {
  readonly installation: Installation;
  readonly disk: Disk;
  readonly lineup: Lineup;
  /** A file that the question is about. The folders on the way to it are searched past any limit. */
  readonly focus?: string;
  /** For a quick check of whether files of these kinds load. It finds no near miss, and no fault in what loads. */
  readonly kinds?: readonly (FileKind | 'server')[];
}

export type Origin = Pick<Checked, 'scope' | 'provider'>;

export interface SourceBase extends Origin {
  /** Absolute paths. */
  readonly files: Promise<readonly string[]>;
  /** The folder that relative paths start from, such as a plugin's. By default it is the workspace folder. */
  readonly base?: string;
  /** What holds for every file here, such as a switch that is off. */
  readonly findings?: readonly Finding[];
  /** The rule comes from the agent's documentation, because it could not be observed. */
  readonly documentedOnly?: boolean;
}

export interface FileSource extends SourceBase {
  readonly kind: FileKind;
  /** The folder that is searched, if one is. */
  readonly folder?: string;
  /** The agent reads its files in no fixed order, so either of two with one name may win. */
  readonly isUnordered?: boolean;
  /** Absent where the agent takes `@path` in these files for plain text. */
  readonly imports?: ImportRules;
  /** Undefined for a file that is no customization at all, such as settings without hooks. */
  readonly judge: (file: TextFile) => LoadResult | undefined;
}

/** How an agent follows imports in instructions. A path starts at the importer's folder, or at the home with `~/`. */
export interface ImportRules {
  /** How many imports in a row it follows. */
  readonly maxDepth: number;
  /** The imports in a text, where the agent's syntax is not that of `atMentions`. */
  readonly find?: (text: string) => readonly Mention[];
  /** Why it does not follow an import of a file that exists, usually `import-refused`. Paths are absolute. */
  readonly refuse?: (target: { written: string; file: string; importer: string }) => Finding | undefined;
}

/** What one agent makes of one file, seen alone. */
export interface LoadResult {
  readonly findings: readonly Finding[];
  readonly name?: string;
  /** What follows `/` to run a skill or prompt, where that is not its name. One that starts with `$` needs no `/`. */
  readonly slashName?: string;
  /** A custom agent that only the model can start: the person cannot switch a chat to it. */
  readonly isSubagentOnly?: boolean;
  /** For a file that has no front matter to give one. */
  readonly description?: string;
  /** What makes two files of one kind the same to this agent. A file without one displaces no other. */
  readonly identity?: string;
  /** Its name is kept apart by its plugin's, so it can be displaced but displaces nothing. */
  readonly namespaced?: boolean;
  readonly delivery?: Delivery;
  readonly patterns?: readonly string[];
  readonly promptText?: string;
}

export interface ServerSource extends SourceBase, ServerFormat {
  readonly kind: 'server';
}

export interface ServerFormat {
  /** Whether a server fails to start without the file that its `envFile` names. */
  readonly needsEnvFile?: boolean;
  /** Whether a server fails to start without the folder that its `cwd` names. */
  readonly needsCwd?: boolean;
  /** The kinds of need that prove no fault when unmet, such as `env` where it expands no variable or reads `.env` too. */
  readonly ignoredNeeds?: readonly Requirement['kind'][];
  /** The file holds other settings too, so it is no fault that it has no server. */
  readonly holdsMore?: boolean;
  /** The size up to which the file is read, where it usually outgrows the limit of other files. */
  readonly maxBytes?: number;
  /** Finds the servers, in a file that does not keep them under one of the usual keys at its top. */
  readonly serversIn?: (file: ParsedJsonFile) => readonly ServerConfig[];
  readonly judgeFile: (file: ParsedJsonFile) => readonly Finding[];
  readonly judgeServer: (server: ServerConfig) => readonly Finding[];
}
