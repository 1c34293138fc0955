import type { Severity } from '../../problem';

/** What a finding does to its file: keeps it out, lets it in other than meant, or leaves that unknown. */
export type Effect = 'blocks' | 'degrades' | 'obscures';

/** One kind of finding. The rule reference in the manual is generated from these. */
export interface FindingRow {
  /** A few words for the reference's heading. */
  readonly title: string;
  readonly explanation: string;
  /** Its severity for an agent that is asked about alone. */
  readonly severity: Severity;
  readonly effect: Effect;
  /** The usual wording, with `{placeholders}`. It names no agent, so that one cause in two agents gives one problem. */
  readonly message: string;
  readonly fix: string;
  /** A workspace that has this finding, which a test proves. */
  readonly sample: Sample;
}

export interface Sample {
  /** Texts by path. A path that starts with `{home}/` lies in the agent's home folder. */
  readonly files: Readonly<Record<string, string>>;
  /** The subfolder that is open, if not the top one. */
  readonly workspace?: string;
  readonly encoding?: BufferEncoding;
  readonly isUntrusted?: boolean;
  /** The editor has this extension's tools. */
  readonly hasOwnTools?: boolean;
}
