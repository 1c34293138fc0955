import { runInNewContext } from 'node:vm';
import type { Approval, ApprovalPolicy } from './approval';
import { parseShellLine } from './shell-line';

const TIME_LIMIT_MS = 2000;

/** The decision for a command line, under a policy that is undefined where the agent's rules are not known. */
export function decideApproval(command: string, policy: ApprovalPolicy | undefined): Approval {
  const line = parseShellLine(command);
  if (!policy) return { decision: 'unknown', reason: 'This agent’s approval rules are not exposed.' };
  if (line.features.has('syntax error') || (line.commands.length === 0 && !policy.takesBareSyntax)) {
    return { decision: 'unknown', reason: 'It is not a whole command line in the syntax of Bash.' };
  }
  try {
    // A rule may be a regular expression that backtracks for hours, which only this can interrupt.
    return runInNewContext('run()', { run: () => policy.decide(line) }, { timeout: TIME_LIMIT_MS }) as Approval;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return { decision: 'unknown', reason: 'A regular expression among the rules takes too long on this line.' };
  }
}
