import { z } from 'zod';
import { displayPath } from '../files/paths';
import type { Checked } from '../loading/customizations';
import { isSilenced, SEVERITIES } from '../loading/engine/conclude';
import type { Severity } from '../problem';
import { joinBlocks, bullets, code, counted, plain } from '../text/markdown';
import { placedFindings, shownFile, shownServer, totals, type PlacedFinding } from './check';
import type { Report } from '../tools/tool';

/** Something that works in Local and not in Copilot. */
export interface Lost extends Pick<Checked, 'name' | 'path' | 'file'> {
  readonly kind: string;
}

export interface Problems {
  /** Errors first. */
  readonly findings: readonly PlacedFinding[];
  readonly lostInCopilot: readonly Lost[];
  readonly checked: { readonly files: number; readonly servers: number };
}

const MAX_LISTED = 50;
const MAX_CITED = 10;

const input = z.object({});

export const problemsReport: Report<typeof input, Problems> = {
  input,
  async run(_, call) {
    const { installation } = call;
    const [all, manifest] = await Promise.all([call.customizations(), call.manifest()]);
    // What the editor itself brings is nobody's problem here.
    const builtin = new Set(installation.extensions.filter((each) => each.builtin).map(({ id }) => id));
    const files = all.files.filter(({ scope, provider = '' }) => scope !== 'extension' || !builtin.has(provider));
    const servers = all.servers.map((server) => ({ ...server, kind: 'server' }));

    const elsewhere = [
      ...new Map([...installation.problems, ...manifest.problems].map((each) => [JSON.stringify(each), each])).values(),
    ]
      .filter((problem) => !isSilenced(problem.code, problem.file, installation))
      .map((problem) => ({ ...problem, path: displayPath(problem.file, installation.places), harnesses: [] }));
    const findings = [
      ...placedFindings({
        files: files.map((file) => shownFile(file)),
        servers: all.servers.map((server) => shownServer(server)),
      }),
      ...elsewhere,
    ].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    const lostInCopilot = [...files, ...servers]
      .filter(isLostInCopilot)
      .map(({ kind, name, path, file }) => ({ kind, name, path, file }));
    return { findings, lostInCopilot, checked: { files: files.length, servers: servers.length } };
  },
  render({ findings, lostInCopilot, checked }) {
    const scope = `${counted(checked.files, 'customization file')} and ${counted(checked.servers, 'MCP server')}`;
    if (findings.length === 0 && lostInCopilot.length === 0) return `No problems in ${scope}.`;
    const ofSeverity = (wanted: Severity): string[] =>
      findings.filter(({ severity }) => severity === wanted).map(findingLine);
    const lost = lostInCopilot.map(({ kind, name, path }) => `${kind} ${code(name)} in ${code(path)}`);
    return joinBlocks(
      `**${totals(findings)}** in ${scope}.`,
      section('Errors', ofSeverity('error')),
      section('Works in Local, lost in Copilot', lost),
      section('Warnings', ofSeverity('warning')),
      section('Probably on purpose', ofSeverity('info')),
    );
  },
  cite: ({ findings }) => findings.slice(0, MAX_CITED).map(({ path, file, line }) => ({ label: path, file, line })),
};

function isLostInCopilot({ loads }: Pick<Checked, 'loads'>): boolean {
  return loads.local === true && loads.copilot === false;
}

function findingLine({ path, line, message, fix, code: id }: PlacedFinding): string {
  return `${code(`${path}:${line}`)} ${plain(message)} Fix: ${plain(fix)} (${code(id)})`;
}

function section(title: string, items: readonly string[]): string | undefined {
  if (items.length === 0) return undefined;
  const rest = items.length - MAX_LISTED;
  const more = rest > 0 && `${rest} more: ${code('self-knowledge check')} lists all.`;
  return joinBlocks(`## ${title}`, bullets([...items.slice(0, MAX_LISTED), more]));
}
