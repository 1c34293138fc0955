import type { Root } from '../files/paths';
import type { LocatedProblem } from '../problem';
import type { Declaration } from './declaration';
import type { Settings } from './settings';

/** What a host read at one moment. It is plain data, and all else is derived from it and the files it points to. */
export interface Installation {
  readonly app: App;
  readonly places: Places;
  readonly trusted: boolean;
  /** Judge as if the person had told every agent to trust the workspace, whatever the agent's own list says. */
  readonly assumesTrust?: boolean;
  /** Holds secrets: say whether a variable is set, never what to. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly settings: Settings;
  /** The editor's effective value of a setting; undefined where it is unknown. Outside the editor, the workspace's. */
  readonly editorSetting: (id: string) => unknown;
  /** Absent outside the editor. */
  readonly editorLogs?: EditorLogs;
  readonly tools: readonly ToolInfo[];
  /** Where `tools` came from. `given` is the caller's whole list; under `unseen` it holds only this product's own. */
  readonly toolView: 'registry' | 'given' | 'unseen';
  /** Empty outside the editor. */
  readonly extensions: readonly Extension[];
  /** Bad input met while reading. */
  readonly problems: readonly LocatedProblem[];
  /** What this host cannot see, a plain sentence each. */
  readonly blindSpots: readonly string[];
}

export interface App {
  readonly surface: 'editor' | 'terminal';
  /** The editor's name and version; absent in a terminal. */
  readonly editor?: {
    readonly name: string;
    readonly version: string;
    readonly remote?: string;
    readonly isInBrowser?: boolean;
  };
  /** This product's version. */
  readonly version: string;
  /** The platform that files are read on. In a remote window the keyboard may be on another. */
  readonly platform: NodeJS.Platform;
}

export interface EditorLogs {
  /** The folder that holds each extension's folder of logs. */
  readonly extensionsFolder: string;
  /** The end of one of the window's own logs, by its channel's id; undefined where it cannot be read. */
  ofWindow(id: string): Promise<{ readonly location: string; readonly lines: readonly string[] } | undefined>;
}

/** Absolute paths. */
export interface Places {
  /** The workspace's folders that are on disk. */
  readonly roots: readonly Root[];
  readonly home: string;
  /** The editor profile's folder, with its `mcp.json`, `keybindings.json` and `prompts`. */
  readonly profile?: string;
  /** Where this product is installed, with its `README.md` and `docs`. */
  readonly product: string;
  /** For what can be rebuilt. It may be missing or unwritable. */
  readonly cache: string;
  /** For what must be kept. */
  readonly storage: string;
  /** Folders that replace every other docs source. */
  readonly onlyDocs?: readonly string[];
}

export interface ToolInfo {
  readonly name: string;
  readonly description: string;
  readonly inputSchema?: object;
  readonly tags: readonly string[];
  /** The name that prompt files use, such as `my-notes/find_note`, where it is known. */
  readonly referenceName?: string;
  /** The key of the MCP server that provides it, where it is known. */
  readonly server?: string;
}

export interface Extension {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly path: string;
  readonly builtin: boolean;
  /** False when it is on disk but the editor has not loaded it. */
  readonly enabled: boolean;
  /** Its `package.json`, as written by others: validate each part where it is used. */
  readonly packageJson: Readonly<Record<string, unknown>>;
  readonly declaration: Declaration;
}
