import * as z from 'zod';
import { titlesOf } from '../agents/roster';
import type { Decision } from '../approvals/approval';
import { decideApproval } from '../approvals/decide';
import type { Call } from '../call/call';
import { displayPath } from '../files/paths';
import type { AgentId } from '../loading/customizations';
import { Disk } from '../loading/disk';
import { bullets, code, joinBlocks, oneLine, plain } from '../text/markdown';
import { MODEL } from '../text/reader';
import { maskSecrets } from '../text/secrets';
import { queryText, type Report } from '../tools/tool';

export interface ShownApproval {
  readonly command: string;
  /** The agent whose rules were applied; null for a client that is not recognized. */
  readonly harness: AgentId | null;
  readonly decision: Decision;
  /** The deciding rule as it was written; null when a default decides. */
  readonly rule: string | null;
  readonly path: string | null;
  readonly line: number | null;
  /** The absolute path of the rule's file. */
  readonly file?: string;
  readonly reason: string;
  readonly change?: string;
  readonly notes: readonly string[];
}

const MAX_COMMAND_LENGTH = 200;
const MAX_SENTENCE_LENGTH = 700;

const HEADLINES: Record<Decision, (agent: string, command: string) => string> = {
  allow: (agent, command) => `${agent} runs ${command} without asking.`,
  ask: (agent, command) => `${agent} asks before it runs ${command}.`,
  deny: (agent, command) => `${agent} refuses to run ${command}.`,
  unknown: (agent, command) => `It cannot be told from here whether ${agent} asks before it runs ${command}.`,
};

const input = z.object({ command: queryText });

export const approvalReport: Report<typeof input, ShownApproval> = {
  input,
  async run({ command }, call) {
    const { decision, rule, reason, change, notes = [] } = await call.approval(command);
    return {
      command: maskSecrets(command),
      harness: call.roster.subject?.id ?? null,
      decision,
      rule: rule ? maskSecrets(rule.text) : null,
      path: rule?.file ? displayPath(rule.file, call.installation.places) : null,
      line: rule?.line ?? null,
      file: rule?.file,
      reason: maskSecrets(reason),
      change: change && maskSecrets(change),
      notes: [...notes, ...(await inOtherAgents(command, call))].map((note) => maskSecrets(note)),
    };
  },
  render({ command, harness, decision, rule, path, line, file, reason, change, notes }, reader = MODEL) {
    const agent = harness ? titlesOf([harness]) : 'this client';
    const open = file === undefined ? undefined : { open: { file, line: line ?? 1 } };
    const place = path ? `, in ${reader.link(code(line ? `${path}:${line}` : path), open)}` : '';
    return joinBlocks(
      `**${decision}**: ${HEADLINES[decision](agent, code(oneLine(command, MAX_COMMAND_LENGTH)))}`,
      bullets([
        `Why: ${plain(reason, MAX_SENTENCE_LENGTH)}`,
        rule !== null && `Rule: ${code(oneLine(rule, MAX_SENTENCE_LENGTH))}${place}`,
        change && `${reader.say('For the person to change it', 'To change it')}: ${plain(change, MAX_SENTENCE_LENGTH)}`,
        ...notes.map((note) => plain(note, MAX_SENTENCE_LENGTH)),
      ]),
    );
  },
  cite: ({ path, file, line }) => (path && file ? [{ label: path, file, line: line ?? 1 }] : []),
};

/** When no agent asks, the person may mean any that is in play. */
async function inOtherAgents(command: string, { roster, installation }: Call): Promise<string[]> {
  const others =
    roster.asking || roster.isUnrecognized ? [] : roster.inPlay.filter((agent) => agent !== roster.subject);
  const disk = new Disk();
  const sentences = others.map(async ({ title, approvals }) => {
    const { decision, reason } = decideApproval(command, await approvals?.({ installation, disk }));
    return `In ${title} the decision is ${decision}. ${reason}`;
  });
  return Promise.all(sentences);
}
