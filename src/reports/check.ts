import { z } from 'zod';
import {
  HARNESS_IDS,
  type CheckedFile,
  type CheckedServer,
  type CheckedServerFile,
  type AgentProblem,
  type AgentId,
} from '../loading/customizations';
import { titlesOf } from '../loading/engine/conclude';
import type { Problem, Severity } from '../problem';
import { counted, oneLine, plain } from '../text/markdown';
import type { Report } from '../tools/tool';

export type ShownFinding = Problem & Pick<AgentProblem, 'harnesses'>;

type Shown<Item> = Omit<Item, 'problems' | 'promptText' | 'hints'> & { readonly problems: readonly ShownFinding[] };

export type ShownFile = Shown<CheckedFile> | Shown<CheckedServerFile>;
export type ShownServer = Shown<CheckedServer>;

export interface Check {
  /** The harnesses that the findings concern. */
  readonly harnesses: readonly AgentId[];
  readonly files: readonly ShownFile[];
  readonly servers: readonly ShownServer[];
}

const NOTHING_FOUND = 'If there should be some, run this in the repository’s root or pass --workspace.';

const input = z.object({ harness: z.enum(HARNESS_IDS).optional() });

export const check: Report<typeof input, Check> = {
  input,
  async run({ harness }, call) {
    const { files, servers } = await call.customizations();
    return {
      harnesses: harness ? [harness] : HARNESS_IDS,
      files: files.map((file) => shownFile(file, harness)),
      servers: servers.map((server) => shownServer(server, harness)),
    };
  },
  render: (result) =>
    checkLines(result)
      .map((line) => plain(line))
      .join('  \n'),
};

/** Messages led by `file:line`, which terminals and CI logs turn into links. */
export function printCheck(result: Check): string {
  return checkLines(result).join('\n');
}

export function foundError({ files, servers }: Check): boolean {
  return [...files, ...servers].some(({ problems }) => problems.some(({ severity }) => severity === 'error'));
}

/** A file without the text that it holds. */
export function shownFile(file: CheckedFile | CheckedServerFile, only?: AgentId): ShownFile {
  const shown = { ...file, problems: shownFindings(file.problems, only), promptText: undefined };
  delete shown.promptText;
  return shown;
}

export function shownServer(server: CheckedServer, only?: AgentId): ShownServer {
  const shown = { ...server, problems: shownFindings(server.problems, only), hints: undefined };
  delete shown.hints;
  return shown;
}

/** Judged by one harness alone, whatever it drops against the author's intent is an error. */
function shownFindings(findings: readonly AgentProblem[], only: AgentId | undefined): ShownFinding[] {
  return findings
    .filter(({ harnesses }) => !only || harnesses.includes(only))
    .map(({ code, severity, line, message, fix, harnesses, blocks }) => {
      const judged = only && blocks && severity === 'warning' ? 'error' : severity;
      return { code, severity: judged, line, message, fix, harnesses };
    });
}

export interface PlacedFinding extends ShownFinding {
  readonly path: string;
  readonly file: string;
}

/** Each finding once, though a broken file gives the same one to every server in it. */
export function placedFindings({ files, servers }: Pick<Check, 'files' | 'servers'>): PlacedFinding[] {
  const placed = new Map<string, PlacedFinding>();
  for (const item of [...files, ...servers]) {
    for (const finding of item.problems) {
      const key = (message: string): string => [item.file, finding.line, message].join('\n');
      const isOwn = 'needs' in item && !placed.has(key(finding.message));
      const message = isOwn ? `Server ${item.name}: ${finding.message}` : finding.message;
      placed.set(key(message), { ...finding, message, path: item.path, file: item.file });
    }
  }
  return [...placed.values()];
}

export function totals(findings: readonly Problem[]): string {
  const count = (wanted: Severity): number => findings.filter(({ severity }) => severity === wanted).length;
  return `${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}, ${counted(count('info'), 'note')}`;
}

function checkLines(result: Check): string[] {
  const findings = placedFindings(result).sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  const checked = `${counted(result.files.length, 'file')} and ${counted(result.servers.length, 'server')}`;
  return [
    ...findings.flatMap(({ path, line, severity, message, code, fix }) => [
      oneLine(`${path}:${line}: ${severity}: ${message} [${code}]`),
      `  Fix: ${oneLine(fix)}`,
    ]),
    ...(findings.length > 0 ? [''] : []),
    `Checked ${checked} for ${titlesOf(result.harnesses)}: ${totals(findings)}.`,
    ...(result.files.length + result.servers.length === 0 ? [NOTHING_FOUND] : []),
  ];
}
