import type { CueTable } from '../../capabilities/cues';
import { isFraming, phrasingOf } from '../phrasing';
import { CHORE_CUES } from './chore-fits';
import { PROGRAM_CUES } from './shell-routes';

/** An agent has changes to undo and folders to work in too. */
const MAY_BE_AGENTS = /\b(your?|changes?|edits?|diff|work|worktrees?|folders?|director(y|ies))\b/i;

/** Whether a question asks for no more than a usual chore or a well-known program's job: "how do I run the tests". */
export function isOrdinaryWork(question: string): boolean {
  const { words } = phrasingOf(question);
  const isWhollyIn = <Meaning>(cues: CueTable<Meaning>): boolean =>
    cues
      .hits(words)
      .some(({ meaning }) => words.every((word) => word === 'run' || isFraming(word) || cues.mentions(meaning, word)));
  return !MAY_BE_AGENTS.test(question) && (isWhollyIn(CHORE_CUES) || isWhollyIn(PROGRAM_CUES));
}
