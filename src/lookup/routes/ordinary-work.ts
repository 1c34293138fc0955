import { CueTable } from '../../capabilities/cues';
import { ALL_CHORES, CHORES } from '../../shell/chores';
import { KNOWN_PROGRAMS } from '../../shell/known-programs';
import { isFraming, phrasingOf } from '../phrasing';

const JOBS = [...ALL_CHORES.map((chore) => CHORES[chore]), ...KNOWN_PROGRAMS];
const CUES = new CueTable(JOBS, ({ cues = [] }) => cues);
/** An agent has changes to undo and folders to work in too. */
const MAY_BE_AGENTS = /\b(your?|changes?|edits?|diff|work|worktrees?|folders?|director(y|ies))\b/i;

/** Whether a question asks for no more than a usual chore or a well-known program's job: "how do I run the tests". */
export function isOrdinaryWork(question: string): boolean {
  const { words } = phrasingOf(question);
  const isWhole = ({ meaning }: { meaning: (typeof JOBS)[number] }): boolean =>
    words.every((word) => word === 'run' || isFraming(word) || CUES.mentions(meaning, word));
  return !MAY_BE_AGENTS.test(question) && CUES.hits(words).some(isWhole);
}
