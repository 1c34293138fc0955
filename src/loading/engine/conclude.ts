import { displayPath, posixRelative, isInside } from '../../files/paths';
import type { Unreadable } from '../../files/read-text';
import type { Installation } from '../../installation/installation';
import type { Severity } from '../../problem';
import {
  HARNESS_IDS,
  HARNESS_TITLES,
  type Checked,
  type AgentProblem,
  type AgentId,
  type Loads,
} from '../customizations';
import { blocks, obscures, type Finding } from '../findings/finding';
import type { Origin } from '../rules';
import { globMatcher } from '../patterns';

export type Findings = Readonly<Record<AgentId, readonly Finding[]>>;

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

export function forEachHarness<T>(compute: (id: AgentId) => T): Record<AgentId, T> {
  return Object.fromEntries(HARNESS_IDS.map((id) => [id, compute(id)])) as Record<AgentId, T>;
}

export function titlesOf(harnesses: readonly AgentId[], joiner = ' and '): string {
  return harnesses.map((id) => HARNESS_TITLES[id]).join(joiner);
}

export function unreadableFile({ failure, reason }: Unreadable): Finding {
  if (failure === 'missing')
    return blocks('unreadable-file', `The file ${reason}.`, 'Restore it, or mend what points to it.');
  return obscures(
    'unreadable-file',
    `The file ${reason}, so it is not checked.`,
    'Replace it with a readable text file.',
  );
}

/** What the findings of a file or server come to. `line` is where a finding without one of its own is shown. */
export function conclude(
  findings: Findings,
  { file, scope, provider, line = 1 }: Origin & { readonly file: string; readonly line?: number },
  installation: Installation,
): Omit<Checked, 'name' | 'documentedOnly'> {
  const path = displayPath(file, installation.places);
  const merged = new Map<string, { finding: Finding; harnesses: Set<AgentId> }>();
  for (const id of HARNESS_IDS) {
    for (const finding of findings[id]) {
      const key = [finding.effect, finding.code, finding.line, finding.cause, finding.fix].join('\n');
      const entry = merged.get(key) ?? { finding, harnesses: new Set() };
      merged.set(key, entry);
      entry.harnesses.add(id);
    }
  }
  // What an extension, a plugin or another product brings is not for this one to edit.
  const isForeign = [...merged.values()].some(({ finding }) => finding.code === 'other-product');
  const isOwn = (scope === 'workspace' || scope === 'user') && !isForeign;
  const problems = [...merged.values()]
    .map(({ finding, harnesses }) => {
      const own = isOwn
        ? finding
        : { ...finding, quickFix: undefined, deliberate: finding.deliberate ?? scope === 'extension' };
      return toFinding(own, [...harnesses], line);
    })
    .filter(({ code }) => !isSilenced(code, file, installation))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || a.line - b.line);
  return { path, file, scope, provider, loads: loadsOf(findings), problems };
}

/** Whether the person's `problems.ignore` covers a finding. */
export function isSilenced(code: string, file: string, { settings, places }: Installation): boolean {
  return settings['problems.ignore'].some((rule) => {
    if (rule.code !== undefined && rule.code !== code) return false;
    if (rule.path === undefined) return true;
    const glob = rule.path.replace(/^\.\/|\/$/g, '');
    const inRoots = places.roots
      .filter((root) => isInside(root.path, file))
      .map((root) => posixRelative(root.path, file));
    return [...inRoots, displayPath(file, places)].some(
      (path) => globMatcher(glob)(path) || path.startsWith(`${glob}/`),
    );
  });
}

function loadsOf(findings: Findings): Loads {
  return forEachHarness((id) => {
    const effects = findings[id].map(({ effect }) => effect);
    return effects.includes('blocks') ? false : effects.includes('obscures') ? null : true;
  });
}

function toFinding(finding: Finding, harnesses: AgentId[], line: number): AgentProblem {
  const { code, effect, cause, fix, deliberate, editorReports = false, quickFix } = finding;
  const isBlocking = effect === 'blocks';
  const where = harnesses.length < HARNESS_IDS.length ? `In ${titlesOf(harnesses)}: ` : '';
  const message = (isBlocking ? `Not loaded in ${titlesOf(harnesses, ' or ')}. ` : where) + cause;
  const severity = deliberate ? 'info' : isBlocking && harnesses.includes('copilot') ? 'error' : 'warning';
  return {
    code,
    severity,
    line: finding.line ?? line,
    message,
    fix,
    harnesses,
    blocks: isBlocking,
    editorReports,
    quickFix,
  };
}
