// Checked files and servers as they may be shown: without their text, and with each problem at its place.
import type { CheckedFile, CheckedServer, CheckedServerFile } from '../loading/customizations';
import { withoutFileText, type LocatedProblem, type Problem, type Severity } from '../problem';
import { counted } from '../text/markdown';

export type ShownFile = Omit<CheckedFile, 'promptText'> | CheckedServerFile;
export type ShownServer = Omit<CheckedServer, 'hints'>;

export function shownFile(file: CheckedFile | CheckedServerFile): ShownFile {
  const shown = { ...file, problems: file.problems.map(withoutFileText), promptText: undefined };
  delete shown.promptText;
  return shown;
}

export function shownServer(server: CheckedServer): ShownServer {
  const shown = { ...server, problems: server.problems.map(withoutFileText), hints: undefined };
  delete shown.hints;
  return shown;
}

/** Each problem once, though a broken file gives the same one to every server in it. */
export function locatedProblems(
  items: readonly (ShownFile | ShownServer)[],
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
