import type { Installation } from '../installation/installation';
import type { Disk } from '../loading/disk';
import type { Session } from '../session/session';
import type { ShellLine } from './shell-line';

/** From the strictest to the most lenient. `unknown`: something that cannot be seen from here decides. */
const DECISIONS = ['deny', 'ask', 'unknown', 'allow'] as const;

export type Decision = (typeof DECISIONS)[number];

/** Whether an agent runs a command line without asking. All its text is plain, and is masked before it is shown. */
export interface Approval {
  readonly decision: Decision;
  /** Absent when a default decides. */
  readonly rule?: WrittenRule;
  /** Why, in a sentence or two that name the part of the line that decides. The answer names `rule` by itself. */
  readonly reason: string;
  /** The smallest change by which the person would get another decision, as a sentence with the rule and its file. */
  readonly change?: string;
  /** What else could change the outcome, a sentence each: a flag that cannot be seen, a rule that nearly matches. */
  readonly notes?: readonly string[];
}

export interface WrittenRule {
  /** The rule as it was written. */
  readonly text: string;
  /** The absolute path of its file; absent where that cannot be read. */
  readonly file?: string;
  readonly line?: number;
}

/** Reads one agent's approval rules for shell commands. It never throws on a bad file, and never changes a rule. */
export type ApprovalReader = (context: ApprovalContext) => Promise<ApprovalPolicy>;

/** Where an agent keeps all that decides what it may do unasked, for any tool. The Changes view watches these. */
export type ApprovalPlaces = (context: ApprovalContext) => Promise<readonly ApprovalPlace[]>;

export type ApprovalPlace =
  | { readonly setting: string }
  | {
      /** An absolute path. The file need not exist. */
      readonly file: string;
      /** The paths to the values that count, in a file of JSON or TOML. Without them its whole text counts. */
      readonly keys?: readonly (readonly string[])[];
    };

export interface ApprovalContext {
  readonly installation: Installation;
  readonly disk: Disk;
  /** The calling chat, if this agent runs it: its `approval` level may overrule the files. */
  readonly session?: Session;
}

export interface ApprovalPolicy {
  /** The line has no syntax error, and at least one command unless `takesBareSyntax` is set. */
  decide(line: ShellLine): Approval;
  /** The rule that denies the agent's own tools a file, where rules can. `file` starts at the workspace's folder. */
  fileDeniedBy?(action: 'read' | 'write', file: string): WrittenRule | undefined;
  /** It also decides a line that runs no program, such as `[[ -f a ]]` or `A=1`. */
  readonly takesBareSyntax?: boolean;
  readonly deadRules: readonly DeadRule[];
}

/** A rule, or a file of rules, that can never decide anything. `check` warns of it. */
export interface DeadRule {
  /** The absolute path. */
  readonly file: string;
  readonly line: number;
  /** Names the rule, and says why it never matches. */
  readonly message: string;
  readonly fix: string;
}

/** What the commands of one line come to: the strictest decision, and of equals the first that a rule made. */
export function strictest(approvals: readonly Approval[]): Approval {
  const rank = ({ decision, rule }: Approval): number => DECISIONS.indexOf(decision) * 2 + (rule ? 0 : 1);
  return approvals.reduce((first, other) => (rank(other) < rank(first) ? other : first));
}
