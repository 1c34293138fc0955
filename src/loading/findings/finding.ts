import type { QuickFix } from '../../problem';
import type { Effect, FindingRow } from './row';
import { FINDINGS, type FindingCode } from './table';

/** What one agent's rules find in a file. Whether the file loads follows from these, so no verdict lacks its reason. */
export interface Finding {
  readonly code: FindingCode;
  readonly effect: Effect;
  readonly message: string;
  readonly fix: string;
  readonly line?: number;
  /** Probably on purpose, which makes it a note. */
  readonly deliberate?: boolean;
  /** It blocks only in this checkout, or in an agent that the file may not be meant for, so it is no error. */
  readonly isTentative?: boolean;
  /** The editor's own validator lists it in the Problems panel while the file is open. */
  readonly editorReports?: boolean;
  readonly quickFix?: QuickFix;
}

interface Particulars extends Partial<Omit<Finding, 'code'>> {
  /** The values of the row's placeholders. */
  readonly data?: Readonly<Record<string, string | number>>;
}

/** A row of the table as it applies to one file. Any of the row's fields may be given a more exact value. */
export function finding(code: FindingCode, { data = {}, ...particulars }: Particulars = {}): Finding {
  const row: FindingRow = FINDINGS[code];
  const filled = (template: string): string =>
    template.replace(/\{(\w+)\}/g, (whole, key: string) => String(data[key] ?? whole));
  return {
    code,
    deliberate: row.severity === 'info' || undefined,
    isTentative: (row.severity === 'warning' && row.effect === 'blocks') || undefined,
    ...particulars,
    effect: particulars.effect ?? row.effect,
    message: particulars.message ?? filled(row.message),
    fix: particulars.fix ?? filled(row.fix),
  };
}

export function switchedOff(setting: string, fix?: string): Finding {
  return finding('switched-off', { data: { setting }, fix });
}

export function isBlocked(findings: readonly Finding[] = []): boolean {
  return findings.some(({ effect }) => effect === 'blocks');
}
