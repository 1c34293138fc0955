import type { Installation } from '../installation/installation';
import type { Checked, Delivery, FileKind, AgentId } from './customizations';
import type { Disk, TextFile } from './disk';
import type { Finding } from './findings/finding';
import type { ParsedJsonFile } from './json/json-file';
import type { ServerConfig } from './servers/server-file';

/** One agent's loading rules. */
export interface Harness {
  readonly id: AgentId;
  /** The program and version that the rules were observed on. */
  readonly observedOn: string;
  /** Everywhere that it looks. Of two entries with one identity, the earlier wins. */
  sources(context: LoadingContext): Promise<readonly (FileSource | ServerSource)[]>;
  /** Of the skills that load, those that its prompt has no room to describe. */
  crowdedOut?<Skill extends ListedSkill>(skills: readonly Skill[], installation: Installation): Skill[];
}

export interface ListedSkill extends Origin {
  readonly verdict: LoadResult;
}

export interface LoadingContext {
  readonly installation: Installation;
  readonly disk: Disk;
}

export type Origin = Pick<Checked, 'scope' | 'provider'>;

export interface SourceBase extends Origin {
  /** Absolute paths. */
  readonly files: Promise<readonly string[]>;
  /** What holds for every file here, such as a switch that is off. */
  readonly findings?: readonly Finding[];
  readonly documentedOnly?: boolean;
}

export interface FileSource extends SourceBase {
  readonly kind: FileKind;
  /** The folder that is searched, if one is. */
  readonly folder?: string;
  /** Undefined for a file that is no customization at all, such as settings without hooks. */
  readonly judge: (file: TextFile) => LoadResult | undefined;
}

export interface LoadResult {
  readonly findings: readonly Finding[];
  readonly name?: string;
  /** What makes two files of one kind the same to this harness. A file without one displaces no other. */
  readonly identity?: string;
  /** Its name is kept apart by its plugin's, so it can be displaced but displaces nothing. */
  readonly namespaced?: boolean;
  readonly delivery?: Delivery;
  readonly patterns?: readonly string[];
  readonly promptText?: string;
}

export interface ServerSource extends SourceBase, ServerFormat {
  readonly kind: 'server';
  /** The folder that relative paths start from. */
  readonly base?: string;
}

export interface ServerFormat {
  /** Whether a server fails to start without the file that its `envFile` names. */
  readonly needsEnvFile?: boolean;
  readonly judgeFile: (file: ParsedJsonFile) => readonly Finding[];
  readonly judgeServer: (server: ServerConfig) => readonly Finding[];
}
