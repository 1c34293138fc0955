import * as z from 'zod';
import { titlesOf } from '../agents/roster';
import { deadRuleProblems } from '../approvals/dead-rules';
import { agentIds } from '../loading/by-agent';
import type { AgentId } from '../loading/customizations';
import { inertInLog } from '../text/ci-log';
import { counted, oneLine, plain } from '../text/markdown';
import type { Report } from '../tools/tool';
import {
  locatedProblems,
  shownFile,
  shownServer,
  totals,
  withRuleFiles,
  type ShownFile,
  type ShownRuleFile,
  type ShownServer,
} from './shown';

export interface Check {
  /** The agents in play. */
  readonly harnesses: readonly AgentId[];
  readonly files: readonly (ShownFile | ShownRuleFile)[];
  readonly servers: readonly ShownServer[];
  /** The folders that could not be searched to their end, a sentence each. */
  readonly notSearched: readonly string[];
}

const NOTHING_FOUND = 'If there should be some, run this in the repository’s root or pass --workspace.';

const MAX_ALIKE = 10;

const input = z.object({});

export const check: Report<typeof input, Check> = {
  input,
  async run(_, call) {
    const { files: all, servers, notSearched } = await call.customizations();
    // An agent's own files are not the person's to mend.
    const files = all.filter(({ scope }) => scope !== 'agent');
    return {
      harnesses: agentIds(call.roster.inPlay),
      files: withRuleFiles(files.map(shownFile), await deadRuleProblems(call.roster.inPlay, call.installation), call),
      servers: servers.map(shownServer),
      notSearched,
    };
  },
  render: (result) =>
    checkLines(result)
      .map((line) => plain(line))
      .join('  \n'),
};

/** Messages led by `file:line`, which terminals and CI logs turn into links. */
export function printCheck(result: Check): string {
  return checkLines(result).map(inertInLog).join('\n');
}

export function foundError({ files, servers }: Check): boolean {
  return [...files, ...servers].some(({ problems }) => problems.some(({ severity }) => severity === 'error'));
}

function checkLines(result: Check): string[] {
  const findings = locatedProblems([...result.files, ...result.servers]).sort(
    (a, b) => a.path.localeCompare(b.path) || a.line - b.line,
  );
  const checked = `${counted(result.files.length, 'file')} and ${counted(result.servers.length, 'server')}`;
  return [
    ...findingLines(findings),
    ...(findings.length > 0 ? [''] : []),
    `Checked ${checked} for ${titlesOf(result.harnesses)}: ${totals(findings)}.`,
    ...result.notSearched.map((sentence) => oneLine(sentence)),
    ...(result.files.length + result.servers.length === 0 ? [NOTHING_FOUND] : []),
  ];
}

/** A collection of skills can give one note hundreds of times, which would bury the errors. */
function findingLines(findings: ReturnType<typeof locatedProblems>): string[] {
  const alike = new Map<string, number>();
  const lines = findings.flatMap(({ path, line, severity, message, code, fix }) => {
    const count = severity === 'info' ? (alike.get(message) ?? 0) + 1 : 1;
    alike.set(message, count);
    return count > MAX_ALIKE
      ? []
      : [oneLine(`${path}:${line}: ${severity}: ${message} [${code}]`), `  Fix: ${oneLine(fix)}`];
  });
  const rest = [...alike].filter(([, count]) => count > MAX_ALIKE);
  return [
    ...lines,
    ...rest.map(([message, count]) =>
      oneLine(`${counted(count - MAX_ALIKE, 'more note')}, which --json lists: ${message}`),
    ),
  ];
}
