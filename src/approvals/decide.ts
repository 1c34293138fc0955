import type { Approval, ApprovalPolicy } from './approval';
import { parseShellLine } from './shell-line';

/** The decision for a command line, under a policy that is undefined where the agent's rules are not known. */
export function decide(command: string, policy: ApprovalPolicy | undefined): Approval {
  const line = parseShellLine(command);
  if (!policy) return { decision: 'unknown', reason: 'This agent’s approval rules are not exposed.' };
  if (line.features.has('syntax error') || line.commands.length === 0) {
    return { decision: 'unknown', reason: 'It is not a whole command line in the syntax of Bash.' };
  }
  return policy.decide(line);
}
