import { displayPath, posixRelative, isInside } from '../../files/paths';
import type { Unreadable } from '../../files/read-text';
import type { Installation } from '../../installation/installation';
import type { Severity } from '../../problem';
import { HARNESS_IDS, HARNESS_TITLES, type Checked, type Finding, type HarnessId, type Loads } from '../customizations';
import { blocks, obscures, type Flaw } from '../findings/finding';
import type { Origin } from '../rules';
import { globMatcher } from '../patterns';

export type Flaws = Readonly<Record<HarnessId, readonly Flaw[]>>;

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

export function forEachHarness<T>(compute: (id: HarnessId) => T): Record<HarnessId, T> {
  return Object.fromEntries(HARNESS_IDS.map((id) => [id, compute(id)])) as Record<HarnessId, T>;
}

export function titlesOf(harnesses: readonly HarnessId[], joiner = ' and '): string {
  return harnesses.map((id) => HARNESS_TITLES[id]).join(joiner);
}

export function unreadable({ failure, reason }: Unreadable): Flaw {
  if (failure === 'missing')
    return blocks('unreadable-file', `The file ${reason}.`, 'Restore it, or mend what points to it.');
  return obscures(
    'unreadable-file',
    `The file ${reason}, so it is not checked.`,
    'Replace it with a readable text file.',
  );
}

/** What the flaws of a file or server come to. `line` is where a flaw without one of its own is shown. */
export function conclude(
  flaws: Flaws,
  { file, scope, provider, line = 1 }: Origin & { readonly file: string; readonly line?: number },
  installation: Installation,
): Omit<Checked, 'name' | 'documentedOnly'> {
  const path = displayPath(file, installation.places);
  const merged = new Map<string, { flaw: Flaw; harnesses: Set<HarnessId> }>();
  for (const id of HARNESS_IDS) {
    for (const flaw of flaws[id]) {
      const key = [flaw.effect, flaw.code, flaw.line, flaw.cause, flaw.fix].join('\n');
      const entry = merged.get(key) ?? { flaw, harnesses: new Set() };
      merged.set(key, entry);
      entry.harnesses.add(id);
    }
  }
  // What an extension, a plugin or another product brings is not for this one to edit.
  const isForeign = [...merged.values()].some(({ flaw }) => flaw.code === 'other-product');
  const isOwn = (scope === 'workspace' || scope === 'user') && !isForeign;
  const problems = [...merged.values()]
    .map(({ flaw, harnesses }) => {
      const own = isOwn ? flaw : { ...flaw, quickFix: undefined, deliberate: flaw.deliberate ?? scope === 'extension' };
      return toFinding(own, [...harnesses], line);
    })
    .filter(({ code }) => !isSilenced(code, file, installation))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || a.line - b.line);
  return { path, file, scope, provider, loads: loadsOf(flaws), problems };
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

function loadsOf(flaws: Flaws): Loads {
  return forEachHarness((id) => {
    const effects = flaws[id].map(({ effect }) => effect);
    return effects.includes('blocks') ? false : effects.includes('obscures') ? null : true;
  });
}

function toFinding(flaw: Flaw, harnesses: HarnessId[], line: number): Finding {
  const { code, effect, cause, fix, deliberate, editorReports = false, quickFix } = flaw;
  const isBlocking = effect === 'blocks';
  const where = harnesses.length < HARNESS_IDS.length ? `In ${titlesOf(harnesses)}: ` : '';
  const message = (isBlocking ? `Not loaded in ${titlesOf(harnesses, ' or ')}. ` : where) + cause;
  const severity = deliberate ? 'info' : isBlocking && harnesses.includes('copilot') ? 'error' : 'warning';
  return {
    code,
    severity,
    line: flaw.line ?? line,
    message,
    fix,
    harnesses,
    blocks: isBlocking,
    editorReports,
    quickFix,
  };
}
