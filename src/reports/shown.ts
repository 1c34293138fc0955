// Checked files and servers as they may be shown: without their text, and with each problem at its place.
import type { Call } from '../call/call';
import { displayPath } from '../files/paths';
import { byAgent } from '../loading/by-agent';
import type { Checked, CheckedFile, CheckedServer, CheckedServerFile } from '../loading/customizations';
import { withoutFileText, type LocatedProblem, type Problem, type Severity } from '../problem';
import { counted } from '../text/markdown';

export type ShownFile = Omit<CheckedFile, 'promptText'> | CheckedServerFile;
export type ShownServer = Omit<CheckedServer, 'hints' | 'definition'>;

/** A file that is listed only for its approval rules, which never reach a model. */
export interface ShownRuleFile extends Pick<Checked, 'path' | 'file' | 'loads' | 'problems'> {
  readonly kind: 'approvals';
}

export function shownFile(file: CheckedFile | CheckedServerFile): ShownFile {
  const shown = { ...file, problems: file.problems.map(withoutFileText), promptText: undefined };
  delete shown.promptText;
  return shown;
}

export function shownServer(server: CheckedServer): ShownServer {
  const shown = { ...server, problems: server.problems.map(withoutFileText), hints: undefined };
  delete shown.hints;
  delete shown.definition;
  return shown;
}

/** Adds each problem of an approval rule to its file, which may be listed already for its hooks. */
export function withRuleFiles(
  files: readonly ShownFile[],
  problems: readonly LocatedProblem[],
  { roster, installation }: Call,
): (ShownFile | ShownRuleFile)[] {
  const byFile = new Map<string, ShownFile | ShownRuleFile>();
  for (const { file, ...problem } of problems) {
    const loads = byAgent(roster.reported, () => null);
    const empty = {
      kind: 'approvals',
      path: displayPath(file, installation.places),
      file,
      loads,
      problems: [],
    } as const;
    const shown = byFile.get(file) ?? files.find((each) => each.file === file) ?? empty;
    byFile.set(file, { ...shown, problems: [...shown.problems, problem] });
  }
  return [...files.filter(({ file }) => !byFile.has(file)), ...byFile.values()];
}

/** Each problem once, though a broken file gives the same one to every server in it. */
export function locatedProblems(
  items: readonly (ShownFile | ShownRuleFile | ShownServer)[],
): (LocatedProblem & { readonly path: string })[] {
  const located = new Map<string, LocatedProblem & { readonly path: string }>();
  for (const item of items) {
    for (const problem of item.problems) {
      const key = (message: string): string => [item.file, problem.line, message].join('\n');
      const isOwn = 'needs' in item && !located.has(key(problem.message));
      const message = isOwn ? `Server ${item.name}: ${problem.message}` : problem.message;
      located.set(key(message), { ...withoutFileText(problem), message, path: item.path, file: item.file });
    }
  }
  return [...located.values()];
}

export function totals(problems: readonly Problem[]): string {
  const count = (wanted: Severity): number => problems.filter(({ severity }) => severity === wanted).length;
  return `${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}, ${counted(count('info'), 'note')}`;
}
