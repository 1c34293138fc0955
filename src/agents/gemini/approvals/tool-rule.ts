import type { DeadRule, WrittenRule } from '../../../approvals/approval';

export interface ToolRule {
  /** The names of the tools that it is about, with the wildcards `*`, `mcp_*` and `mcp_SERVER_*`. */
  readonly tools: readonly string[];
  readonly decision: 'allow' | 'ask' | 'deny';
  /** The tier before the point, and the priority within it behind. */
  readonly rank: number;
  /** Absent for a rule about every command. */
  readonly matches?: (command: string) => boolean;
  readonly modes?: readonly string[];
  readonly allowsRedirection?: boolean;
  readonly allowsSubstitution?: boolean;
  /** Absent for a rule that comes with the agent. */
  readonly written?: WrittenRule;
  /** Why it decides, where the rule's own text does not show that. */
  readonly reason?: string;
}

export interface ToolRules {
  /** In the order that they are tried. */
  readonly rules: readonly ToolRule[];
  readonly dead: readonly DeadRule[];
}

export const SHELL = 'run_shell_command';

export function isForShell(tools: readonly string[]): boolean {
  return tools.includes(SHELL) || tools.includes('*');
}
