import type { Capability } from '../capabilities/vocabulary';
import type { LocatedProblem } from '../problem';
import type { Candidate } from './candidate';
import type { Verdict } from './verdict';

export interface Found {
  readonly verdict: Verdict;
  /** Best first. Under `none`, the near misses. */
  readonly candidates: readonly Candidate[];
  /** The capabilities that the need asks for and nothing provides. */
  readonly gaps: readonly Capability[];
  /** Why there may be an answer that is not listed, a plain sentence each. */
  readonly unseen: readonly string[];
  /** True when nothing that can be seen fits, and only the partial view keeps the verdict from `none`. */
  readonly nothingVisible: boolean;
  /** What the person can search the Extensions view for, when nothing fits. */
  readonly search?: string;
  /** Catalogs that could not be read. */
  readonly problems: readonly LocatedProblem[];
}
