// The findings of `check` in the two forms that a code host shows on a pull request.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { displayName, version } from '../../package.json';
import { isInside, posixRelative } from '../files/paths';
import type { FindingRow } from '../loading/findings/row';
import { FINDINGS } from '../loading/findings/table';
import type { LocatedProblem } from '../problem';
import type { Check } from '../reports/check';
import { locatedProblems, totals } from '../reports/shown';
import { oneLine } from '../text/markdown';

type ShownProblem = LocatedProblem & { readonly path: string };

const GITHUB_LEVELS = { error: 'error', warning: 'warning', info: 'notice' };
const SARIF_LEVELS = { error: 'error', warning: 'warning', info: 'note' };
const ROWS: Readonly<Partial<Record<string, FindingRow>>> = FINDINGS;

/** The workflow commands from which GitHub Actions makes annotations. */
export function githubAnnotations({ files, servers }: Check): string {
  const problems = locatedProblems([...files, ...servers]);
  const escaped = (text: string, reserved: RegExp): string => text.replace(reserved, encodeURIComponent);
  const property = (text: string): string => escaped(text, /[%\r\n:,]/g);
  const commands = problems.map((problem) => {
    const file = pathInCheckout(problem);
    const place = file === undefined ? '' : `file=${property(file)},line=${problem.line},`;
    const message = file === undefined ? `${oneLine(problem.path)}: ${textOf(problem)}` : textOf(problem);
    // The runner also acts on `##[name]`, wherever in a line that stands.
    const command = `${place}title=${property(problem.code)}::${escaped(message, /%/g)}`.replaceAll('##[', '## [');
    return `::${GITHUB_LEVELS[problem.severity]} ${command}`;
  });
  return [...commands, `${totals(problems)}.`].join('\n');
}

/** A log in SARIF 2.1.0, which code scanning takes. */
export function sarifLog({ files, servers }: Check): string {
  const problems = locatedProblems([...files, ...servers]);
  const rules = [...new Set(problems.map(({ code }) => code))].map((id) => {
    const row = ROWS[id];
    return { id, ...(row && { shortDescription: { text: row.title }, fullDescription: { text: row.explanation } }) };
  });
  const results = problems.map((problem) => {
    const uri =
      pathInCheckout(problem)?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(problem.file).href;
    return {
      ruleId: problem.code,
      level: SARIF_LEVELS[problem.severity],
      message: { text: textOf(problem) },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: problem.line } } }],
    };
  });
  const runs = [{ tool: { driver: { name: displayName, version, rules } }, results }];
  return JSON.stringify({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs }, null, 2);
}

function textOf({ message, fix }: ShownProblem): string {
  return oneLine(`${message} Fix: ${fix}`);
}

/** A code host counts paths from the repository's root, which may lie above the workspace. */
function pathInCheckout({ file, path: shown }: ShownProblem): string | undefined {
  if (shown.startsWith('~/')) return undefined;
  const checkout = process.env.GITHUB_WORKSPACE ?? process.cwd();
  if (isInside(checkout, file)) return posixRelative(checkout, file);
  return path.isAbsolute(shown) ? undefined : shown;
}
