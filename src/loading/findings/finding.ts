import type { QuickFix } from '../customizations';

/** Every finding's code. People silence findings by these, so none is ever renamed. */
export const FINDING_CODES = [
  'wrong-folder',
  'wrong-file-name',
  'nested-too-deep',
  'inside-another-skill',
  'subfolder-instructions',
  'other-product',
  'prompt-file',
  'unreadable-file',
  'wrong-encoding',
  'byte-order-mark',
  'empty-file',
  'missing-front-matter',
  'unclosed-front-matter',
  'invalid-yaml',
  'duplicate-key',
  'wrong-type',
  'missing-description',
  'description-too-long',
  'invalid-name',
  'duplicate-name',
  'skill-list-full',
  'model-invocation-off',
  'excluded-agent',
  'ignored-pattern',
  'no-pattern',
  'unknown-tool',
  'renamed-tool',
  'switched-off',
  'not-installed',
  'untrusted-workspace',
  'invalid-json',
  'wrong-top-key',
  'unknown-event',
  'invalid-hook',
  'invalid-server',
  'wrong-variable-syntax',
  'needs-input',
  'unset-variable',
  'missing-command',
  'missing-env-file',
  'secret-in-file',
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];

/** What one harness makes of something. Verdicts follow from these, so none lacks its reason. */
export interface Finding {
  readonly code: FindingCode;
  /** It keeps the file out, lets it in other than meant, or leaves the verdict unknown. */
  readonly effect: 'blocks' | 'degrades' | 'obscures';
  /** A sentence that names no harness, so that two harnesses with one cause give one finding. */
  readonly cause: string;
  readonly fix: string;
  readonly line?: number;
  /** Probably on purpose. */
  readonly deliberate?: boolean;
  readonly editorReports?: boolean;
  readonly quickFix?: QuickFix;
}

type Details = Omit<Finding, 'code' | 'effect' | 'cause' | 'fix'>;

const findingThat =
  (effect: Finding['effect']) =>
  (code: FindingCode, cause: string, fix: string, details?: Details): Finding => ({
    code,
    effect,
    cause,
    fix,
    ...details,
  });

export const blocks = findingThat('blocks');
export const degrades = findingThat('degrades');
export const obscures = findingThat('obscures');

export function switchedOff(setting: string, fix = `Turn on ${setting}.`): Finding {
  return blocks('switched-off', `It is switched off by ${setting}.`, fix, { deliberate: true });
}

export function compact<T>(...items: readonly (T | false | undefined)[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}
