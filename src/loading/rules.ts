import type { Installation } from '../installation/installation';
import type { Checked, Delivery, FileKind, HarnessId } from './customizations';
import type { Disk, TextFile } from './disk';
import type { Flaw } from './findings/finding';
import type { JsonFile } from './json/json-file';
import type { ServerEntry } from './servers/server-file';

/** One agent's loading rules. */
export interface Harness {
  readonly id: HarnessId;
  /** The program and version that the rules were observed on. */
  readonly observedOn: string;
  /** Everywhere that it looks. Of two entries with one identity, the earlier wins. */
  sources(context: Context): Promise<readonly (FileSource | ServerSource)[]>;
  /** Of the skills that load, those that its prompt has no room to describe. */
  crowdedOut?<Skill extends ListedSkill>(skills: readonly Skill[], installation: Installation): Skill[];
}

export interface ListedSkill extends Origin {
  readonly verdict: Verdict;
}

export interface Context {
  readonly installation: Installation;
  readonly disk: Disk;
}

export type Origin = Pick<Checked, 'scope' | 'provider'>;

export interface Source extends Origin {
  /** Absolute paths. */
  readonly files: Promise<readonly string[]>;
  /** What holds for every file here, such as a switch that is off. */
  readonly flaws?: readonly Flaw[];
  readonly documentedOnly?: boolean;
}

export interface FileSource extends Source {
  readonly kind: FileKind;
  /** The folder that is searched, if one is. */
  readonly folder?: string;
  /** Undefined for a file that is no customization at all, such as settings without hooks. */
  readonly judge: (file: TextFile) => Verdict | undefined;
}

export interface Verdict {
  readonly flaws: readonly Flaw[];
  readonly name?: string;
  /** What makes two files of one kind the same to this harness. A file without one displaces no other. */
  readonly identity?: string;
  /** Its name is kept apart by its plugin's, so it can be displaced but displaces nothing. */
  readonly namespaced?: boolean;
  readonly delivery?: Delivery;
  readonly patterns?: readonly string[];
  readonly promptText?: string;
}

export interface ServerSource extends Source, ServerFormat {
  readonly kind: 'server';
  /** The folder that relative paths start from. */
  readonly base?: string;
}

export interface ServerFormat {
  /** Whether a server fails to start without the file that its `envFile` names. */
  readonly needsEnvFile?: boolean;
  readonly judgeFile: (file: JsonFile) => readonly Flaw[];
  readonly judgeServer: (server: ServerEntry) => readonly Flaw[];
}
