import type { AgentId } from '../../loading/customizations';
import type { LastRun } from '../../logs/last-runs';
import type { Described } from '../../lookup/described';
import type { Obstacle } from '../../manifest/manifest';
import type { ShownApproval } from '../approval';
import type { ShownFile, ShownServer } from '../shown';
import type { Mentions } from './question';
import type { Applying } from './source-file';

export interface Why extends Partial<Applying> {
  /** What was asked; with `applying`, the path of that file. */
  readonly name: string;
  /** The agents in play. */
  readonly harnesses: readonly AgentId[];
  /** The customization files and servers that were asked about. */
  readonly files: readonly (ShownFile & InUse)[];
  readonly servers: readonly (ShownServer & InUse)[];
  readonly how?: Mentions<unknown>['how'];
  /** With `applying`: whether the file is there. */
  readonly exists?: boolean;
  /** A tool, extension, command or setting that was asked about. */
  readonly described?: Described;
  /** For a question about a shell command. */
  readonly approval?: ShownApproval;
  /** Names that are close, when nothing has this one. */
  readonly near: readonly string[];
}

/** How something that loads fares. */
export interface InUse {
  /** Each run's `log` is a path as people write it. */
  readonly runs: readonly LastRun[];
  /** The agents that list a skill to their model without its description. */
  readonly byNameIn?: readonly AgentId[];
  /** What keeps it from being used, where none of its problems and runs says that. */
  readonly obstacle?: Obstacle;
}
