export type SourceKind = 'manual' | 'guide' | 'workspace' | 'folder' | 'agent' | 'library' | 'extension';

/** A folder that docs are read from. It is plain data, so that it can be sent to the worker. */
export interface DocsSource {
  /** The first part of every id in this source. Only the folders of the agent's docs share a name. */
  readonly name: string;
  readonly kind: SourceKind;
  /** The name that people know it by. */
  readonly title: string;
  /** The absolute folder that page paths are relative to. */
  readonly folder: string;
  /** The files and folders in it that are docs. A workspace's docs are found by their usual names instead. */
  readonly include: readonly string[];
  /** Globs to leave out, in any letter case. */
  readonly exclude: readonly string[];
  /** What the scores of its hits are multiplied by. */
  readonly weight: number;
  /** Globs that the editor hides. */
  readonly hidden?: readonly string[];
  /** Routes that its owner declared: topic names with paths relative to `folder`. */
  readonly topics?: Readonly<Record<string, string>>;
  /** What each hit says of where it is from, such as "tidepool 3.4.1". */
  readonly origin?: string;
  /** Each of its sections answers one question, and so is a topic. */
  readonly isFaq?: boolean;
  /** Its pages were downloaded, and end in a note of where from and when. */
  readonly isDownloaded?: boolean;
}

/** The weight of each kind of docs. Nearly every README has an "Installation", and the project's is usually meant. */
export const WEIGHTS = {
  project: 1,
  agentGuide: 0.9,
  officialDocs: 0.65,
  thirdParty: 0.6,
  agentHelp: 0.5,
  manual: 0.6,
} as const;

/** Whether the person or their team wrote it. */
export function isProjectSource({ kind }: DocsSource): boolean {
  return kind === 'workspace' || kind === 'guide' || kind === 'folder';
}
