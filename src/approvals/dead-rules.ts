import type { Installation } from '../installation/installation';
import type { AgentId } from '../loading/customizations';
import { Disk } from '../loading/disk';
import { isSilenced } from '../loading/findings/silence';
import type { LocatedProblem } from '../problem';
import { oneLine } from '../text/markdown';
import { maskSecrets } from '../text/secrets';
import type { ApprovalReader } from './approval';

const CODE = 'dead-approval-rule';
const MAX_SENTENCE_LENGTH = 400;

/** A warning for each approval rule of these agents that can never decide. */
export async function deadRuleProblems(
  agents: readonly { readonly id: AgentId; readonly approvals?: ApprovalReader }[],
  installation: Installation,
): Promise<LocatedProblem[]> {
  const disk = new Disk();
  const shown = (text: string): string => oneLine(maskSecrets(text), MAX_SENTENCE_LENGTH);
  const byAgent = agents.map(async ({ id, approvals }) =>
    ((await approvals?.({ installation, disk }))?.deadRules ?? []).map(
      ({ file, line, message, fix }): LocatedProblem => {
        return {
          file,
          line,
          code: CODE,
          severity: 'warning',
          message: shown(message),
          fix: shown(fix),
          harnesses: [id],
        };
      },
    ),
  );
  return (await Promise.all(byAgent)).flat().filter(({ file }) => !isSilenced(CODE, file, installation));
}
