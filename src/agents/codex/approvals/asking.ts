// What Codex does where a rule or its default would ask: the approval policy may refuse, or let a model decide.
import * as z from 'zod';
import type { Approval, WrittenRule } from '../../../approvals/approval';
import { fileSetting, type CodexConfig } from '../config';

export interface Asking {
  /** `on-request`, `never`, `granular`, or in a project that is marked so, `untrusted`. */
  readonly policy: string;
  /** The setting that the policy comes from. */
  readonly written?: WrittenRule;
  /** The policy is the only one that `requirements.toml` leaves. */
  readonly isRequired: boolean;
  /** Under `granular`, which kinds of question may be put. The others are refused unasked. */
  readonly granular?: { readonly rules: boolean; readonly sandbox_approval: boolean };
  readonly sandbox: string;
  readonly isReviewedByModel: boolean;
}

export const APPROVAL_KEYS = [
  'approval_policy',
  'approvals_reviewer',
  'sandbox_mode',
  'sandbox_workspace_write',
  'default_permissions',
  'permissions',
];

const granularSchema = z.object({ granular: z.object({ rules: z.boolean(), sandbox_approval: z.boolean() }) });

/** `recorded` is the calling chat's approval level as `session.ts` words it: `never, sandbox read-only`. */
export function askingUnder({ values, trust, files, requirements }: CodexConfig, recorded?: string | null): Asking {
  const granular = granularSchema.safeParse(values.approval_policy).data?.granular;
  const {
    allowed_approval_policies: policies,
    allowed_sandbox_modes: sandboxes,
    allowed_approvals_reviewers,
  } = requirements;
  const isRequired = policies?.length === 1;
  if (recorded) {
    const [policy = '', sandbox = '', review] = recorded.split(', ');
    return {
      policy,
      granular,
      isRequired,
      sandbox: sandbox.replace('sandbox ', ''),
      isReviewedByModel: review !== undefined,
    };
  }
  const named = granular ? 'granular' : z.string().safeParse(values.approval_policy).data;
  const wanted = named ?? (trust === 'untrusted' ? 'untrusted' : 'on-request');
  const policy = within(policies, wanted);
  const sandbox = values.sandbox_mode ?? (trust ? 'workspace-write' : 'read-only');
  const [key, value, file] =
    policy === wanted
      ? ['approval_policy', values.approval_policy, fileSetting(files, ['approval_policy'])]
      : ['allowed_approval_policies', policies, requirements.file];
  return {
    policy,
    written: file && { text: `${key} = ${JSON.stringify(value)}`, file: file.file, line: file.lineOf([key]) },
    isRequired,
    granular,
    sandbox: sandboxes?.includes(sandbox) === false ? 'read-only' : sandbox,
    isReviewedByModel: within(allowed_approvals_reviewers, values.approvals_reviewer ?? 'user') !== 'user',
  };
}

export function whenAsking(
  approval: Approval,
  { policy, written, isRequired, granular, isReviewedByModel }: Asking,
): Approval {
  if (approval.decision !== 'ask') return approval;
  const mayAsk = policy === 'granular' ? granular?.[approval.rule ? 'rules' : 'sandbox_approval'] : policy !== 'never';
  if (mayAsk === false) {
    return {
      decision: 'deny',
      rule: approval.rule ?? written,
      reason: `${approval.reason} Under the approval policy ${policy} it may not ask, so it refuses.`,
      change: isRequired
        ? 'Only an administrator can allow another policy, in requirements.toml.'
        : 'To be asked, set approval_policy = "on-request" in config.toml.',
    };
  }
  const reason = `${approval.reason} A reviewing model then decides in the person’s place.`;
  return isReviewedByModel ? { ...approval, decision: 'unknown', reason } : approval;
}

/** A value that the requirements do not allow gives way to the first that they do. */
function within(allowed: readonly string[] | undefined, wanted: string): string {
  return allowed?.includes(wanted) ? wanted : (allowed?.[0] ?? wanted);
}
