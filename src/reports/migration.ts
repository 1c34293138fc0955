import * as z from 'zod';
import { commandButton, type Action } from '../action';
import type { Call } from '../call/call';
import { DEFAULT_AGENTS, MIGRATION_TITLE } from '../compatibility';
import { planFixes, type Leftover, type PlannedFix } from '../fixes/plan';
import { trialOf, type Trial } from '../fixes/trial';
import { agentTitles } from '../loading/by-agent';
import type { Disk } from '../loading/disk';
import { bullets, code, counted, joinBlocks, plain } from '../text/markdown';
import { MODEL } from '../text/reader';
import type { Report } from '../tools/tool';

const SKILL_CAVEAT = 'Add `disable-model-invocation: true` to a skill that only you should start.';

const input = z.object({ file: z.string().optional() });

interface Migration {
  /** The one file that was asked about, if one was. */
  readonly file?: string;
  /** The title of the agent that the files move to. */
  readonly target: string;
  readonly fixes: readonly PlannedFix[];
  readonly leftovers: readonly Leftover[];
}

/** The move is between the same two agents, whichever the person has put in play. */
export function migrationTrial(call: Call, disk?: Disk): Trial {
  return trialOf(call.forAgents(DEFAULT_AGENTS), disk);
}

export function showMigration(file?: string): Action {
  return { show: { title: MIGRATION_TITLE, report: 'migration', input: { file } } };
}

/** What stands between the files and the agent that replaces the editor's own: what a fix can do, and what not. */
export const migrationReport: Report<typeof input, Migration> = {
  input,
  async run({ file }, call) {
    const trial = migrationTrial(call);
    const isAsked = (item: { file: string }): boolean => item.file === (file ?? item.file);
    const { fixes, leftovers } = await planFixes(trial, isAsked);
    const target = agentTitles(trial.context.lineup.inPlay.filter(({ replacedBy }) => !replacedBy));
    return { file, target, fixes, leftovers: leftovers.filter(isAsked) };
  },

  render({ file, target, fixes, leftovers }, reader = MODEL) {
    const place = (item: PlannedFix | Leftover, line = 1): string =>
      `${item.kind} ${code(item.name)} in ${reader.link(code(item.path), { open: { file: item.file, line } })}`;
    const byHand = leftovers.map((each) =>
      [
        place(each, each.line),
        `**Why:** ${plain(each.message)}`,
        `**What to do:** ${plain(each.fix)}`,
        ...(each.withheld ? [`**Not done for you:** ${plain(each.withheld)}`] : []),
      ].join('  \n  '),
    );
    const fixable = fixes.map((each) =>
      [place(each), `**Why:** ${plain(each.cause)}`, `**Fix:** ${plain(each.steps.join('. '))}.`].join('  \n  '),
    );
    return joinBlocks(
      `# ${MIGRATION_TITLE}`,
      fixes.length + leftovers.length === 0 &&
        `Nothing is left to do: the check finds no fault that keeps ${file ? 'this file' : 'a file or server'} out of ${target}. Loading is not working, so try a usual task in a new ${target} chat.`,
      fixable.length > 0 && `## ${counted(fixable.length, 'fix', 'fixes')} to review\n\n${bullets(fixable)}`,
      fixes.some(({ kind }) => kind === 'prompt') && SKILL_CAVEAT,
      byHand.length > 0 && `## Needs a hand\n\n${bullets(byHand)}`,
    );
  },

  buttons: ({ file, fixes }) =>
    fixes.length > 0
      ? [{ label: 'Review and apply', action: { ...commandButton('migrate').action, argument: file } }]
      : [],
};
