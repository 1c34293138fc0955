import type { Capability } from '../capabilities/vocabulary';
import type { LocatedProblem } from '../problem';
import type { Candidate } from './candidate';
import type { Verdict, Via } from './decide';
import type { InventoryGroup } from './inventory';

export interface Found {
  readonly verdict: Verdict;
  /** How the first candidate does it. Null when no candidate is known to be about the need. */
  readonly route: Via | null;
  /** Best first. Those without a `route` are near misses. */
  readonly candidates: readonly Candidate[];
  /** The capabilities that the need asks for and nothing provides. */
  readonly gaps: readonly Capability[];
  /** Why there may be an answer that is not listed, a plain sentence each. */
  readonly unseen: readonly string[];
  /** True when nothing that can be seen fits, and the caller's own tools cannot be seen. */
  readonly nothingVisible: boolean;
  /** What there is, when the words of the need match nothing well. */
  readonly inventory?: readonly InventoryGroup[];
  /** What the person can search for, when nothing fits. */
  readonly search?: string;
  /** Whether the person has the editor's Extensions view to search in. */
  readonly seesEditor?: boolean;
  /** The asking agent's command that adds an MCP server. */
  readonly addServer?: string;
  /** Catalogs that could not be read. */
  readonly problems: readonly LocatedProblem[];
}
