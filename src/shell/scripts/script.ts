import type { ProjectFiles } from '../project-files';

/** A command that the project defines for itself. Its texts are the project's own, and may hold a secret. */
export interface Script {
  readonly name: string;
  /** Its comment or description; empty if it has none. */
  readonly description: string;
  /** The shell commands that it consists of. */
  readonly body: string;
  /** The line that runs it from the project's folder. Undefined for a task that only the editor can run. */
  readonly command?: string;
  /** The workspace package or subproject that it belongs to, if it is not the project's own. */
  readonly package?: string;
  /** It is a file of its own, which may be only a helper of other scripts. */
  readonly isFile?: boolean;
  /** The absolute path of the file that defines it. */
  readonly file: string;
  readonly line: number;
}

/** A command of a subproject, or of one of several workspace folders, needs the name of the folder that it is run in. */
export type InFolder<T> = T & { readonly folder?: string };

export type ScriptReader = (project: ProjectFiles) => Promise<Script[]>;

/** The comment lines right above the line at `index`, as one text. Lines that match `skipped` may stand between. */
export function commentAbove(lines: readonly string[], index: number, skipped?: RegExp): string {
  const above = lines.slice(Math.max(0, index - 10), index).filter((line) => !skipped?.test(line));
  const start = above.findLastIndex((line) => !/^\s*#(?!!)/.test(line)) + 1;
  return above
    .slice(start)
    .map((line) => line.replace(/^[\s#]+|[-=#*]{3,}/g, ''))
    .join(' ')
    .trim();
}

/** The indented lines that follow the line at `index`. */
export function indentedBelow(lines: readonly string[], index: number): string[] {
  const body: string[] = [];
  for (let at = index + 1; /^(\s|$)/.test(lines[at] ?? 'end'); at += 1) body.push(lines[at]?.trim() ?? '');
  return body.filter((line) => line && !/^#(?!!)/.test(line)).map((line) => line.replace(/^[@+-]+/, ''));
}
