import * as z from 'zod';
import { deadRuleProblems } from '../approvals/dead-rules';
import { isLost, LOST_HEADING, lostField, lostItems, type LostField } from '../compatibility';
import { displayPath } from '../files/paths';
import type { Checked } from '../loading/customizations';
import { isSilenced } from '../loading/findings/silence';
import { runFindings } from '../manifest/run-failures';
import { SEVERITIES, type LocatedProblem, type Severity } from '../problem';
import { bullets, code, counted, joinBlocks, plain } from '../text/markdown';
import type { Report } from '../tools/tool';
import { locatedProblems, totals } from './shown';
import { commandButton } from '../action';
import { MODEL, type Reader } from '../text/reader';

/** Something that loads in an agent that is on its way out, and not in the one that replaces it. */
export interface Lost extends Pick<Checked, 'name' | 'path' | 'file'> {
  readonly kind: string;
}

export interface Problems extends LostField<Lost> {
  /** Errors first. */
  readonly findings: readonly (LocatedProblem & { readonly path: string })[];
  readonly checked: { readonly files: number; readonly servers: number };
}

const MAX_LISTED = 50;
const MAX_CITED = 10;

const input = z.object({});

export const problemsReport: Report<typeof input, Problems> = {
  input,
  async run(_, call) {
    const { installation } = call;
    const [all, manifest, deadRules] = await Promise.all([
      call.customizations(),
      call.manifest(),
      deadRuleProblems(call.roster.inPlay, installation),
    ]);
    // What the editor or the agent itself brings is nobody's problem here.
    const builtin = new Set(installation.extensions.filter((each) => each.builtin).map(({ id }) => id));
    const files = all.files.filter(
      ({ scope, provider = '' }) => scope !== 'agent' && (scope !== 'extension' || !builtin.has(provider)),
    );
    const servers = all.servers.map((server) => ({ ...server, kind: 'server' }));

    const elsewhere = [
      ...new Map([...installation.problems, ...manifest.problems].map((each) => [JSON.stringify(each), each])).values(),
    ]
      .filter((problem) => !isSilenced(problem.code, problem.file, installation))
      .map((problem) => ({ ...problem, path: displayPath(problem.file, installation.places), harnesses: [] }));
    const failedRuns = manifest.entries.flatMap((entry) =>
      runFindings(entry).map((problem) => {
        const lead = entry.kind === 'server' ? `Server ${entry.name}: ` : '';
        return { ...problem, file: entry.file ?? '', message: lead + problem.message };
      }),
    );
    const inUse = [...failedRuns, ...deadRules]
      .filter((problem) => !isSilenced(problem.code, problem.file, installation))
      .map((problem) => ({ ...problem, path: displayPath(problem.file, installation.places) }));
    const findings = [...inUse, ...locatedProblems([...files, ...servers]), ...elsewhere].sort(
      (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
    );
    const isMoving = call.roster.inPlay.some(({ replacedBy }) => replacedBy);
    const lost = (isMoving ? [...files, ...servers] : [])
      .filter(isLost)
      .map(({ kind, name, path, file }) => ({ kind, name, path, file }));
    return { findings, ...lostField(lost), checked: { files: files.length, servers: servers.length } };
  },
  render(result, reader = MODEL) {
    const { findings, checked } = result;
    const scope = `${counted(checked.files, 'customization file')} and ${counted(checked.servers, 'MCP server')}`;
    if (findings.length === 0 && lostItems(result).length === 0) return `No problems in ${scope}.`;
    const ofSeverity = (wanted: Severity): string[] =>
      findings.filter(({ severity }) => severity === wanted).map((each) => findingLine(each, reader));
    const lost = lostItems(result).map(
      ({ kind, name, path, file }) =>
        `${kind} ${code(name)} in ${reader.link(code(path), { open: { file, line: 1 } })}`,
    );
    return joinBlocks(
      `**${totals(findings)}** in ${scope}.`,
      section('Errors', ofSeverity('error')),
      section(LOST_HEADING, lost),
      section('Warnings', ofSeverity('warning')),
      section('Probably on purpose', ofSeverity('info')),
    );
  },
  buttons: (result) => (lostItems(result).length > 0 ? [commandButton('migrate')] : []),
  cite: ({ findings }) => findings.slice(0, MAX_CITED).map(({ path, file, line }) => ({ label: path, file, line })),
};

function findingLine(
  { path, file, line, message, fix, code: id }: Problems['findings'][number],
  reader: Reader,
): string {
  return `${reader.link(code(`${path}:${line}`), { open: { file, line } })} ${plain(message)} Fix: ${plain(fix)} (${code(id)})`;
}

function section(title: string, items: readonly string[]): string | undefined {
  if (items.length === 0) return undefined;
  const rest = items.length - MAX_LISTED;
  const more = rest > 0 && `${rest} more. The Problems panel and the command line's ${code('check')} list all.`;
  return joinBlocks(`## ${title}`, bullets([...items.slice(0, MAX_LISTED), more]));
}
