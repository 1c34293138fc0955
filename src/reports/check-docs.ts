import * as z from 'zod';
import type { CheckedDocsFile } from '../docs/results';
import { displayPath, posixRelative } from '../files/paths';
import type { Places } from '../installation/installation';
import type { Severity } from '../problem';
import { joinBlocks, bullets, code, counted, plain } from '../text/markdown';
import type { Report } from '../tools/tool';

export interface DocsCheck {
  /** Every file that was checked. `path` is relative to the workspace, and `file` is absolute. */
  readonly files: readonly (CheckedDocsFile & { readonly path: string })[];
}

const LABELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'hint' };
const input = z.object({});

/** Checks the docs that the user writes: not the manual's, nor those of extensions. */
export const checkDocs: Report<typeof input, DocsCheck> = {
  input,
  async run(_, call) {
    const checked = await call.host.docs.ask('check', {}, call);
    // Sources may overlap. The first that has a file speaks for it.
    const seen = new Set<string>();
    const files = checked.filter(({ file }) => seen.size < seen.add(file).size);
    return { files: files.map((entry) => ({ path: pathOf(entry.file, call.installation.places), ...entry })) };
  },
  render({ files }) {
    const found = files.flatMap(({ path, problems }) => problems.map((problem) => ({ path, ...problem })));
    const groups = Object.entries(LABELS).map(([severity, label]) => ({
      label,
      problems: found.filter((problem) => problem.severity === severity),
    }));
    const counts = groups
      .filter(({ problems }) => problems.length > 0)
      .map(({ label, problems }) => counted(problems.length, label));
    return joinBlocks(
      `Checked ${counted(files.length, 'docs file')}: ${counts.join(', ') || 'no problems'}.`,
      bullets(
        groups.flatMap(({ label, problems }) =>
          problems.map(
            ({ path, line, message, fix }) =>
              `${code(`${path}:${line}`)} ${label}: ${plain(message, 400)} ${plain(fix, 200)}`,
          ),
        ),
      ),
    );
  },
};

function pathOf(file: string, places: Places): string {
  const [root, ...others] = places.roots;
  return root && others.length === 0 ? posixRelative(root.path, file) || '.' : displayPath(file, places);
}
