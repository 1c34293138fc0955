import { stat } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Installation } from '../installation/installation';
import type { AgentId, Checked, Customizations } from '../loading/customizations';
import { Disk } from '../loading/disk';
import type { ChatOrigin } from '../session/session';
import { oneLine } from '../text/markdown';
import { maskSecrets } from '../text/secrets';
import { knownSecrets } from './known-secrets';
import type { Failure, LogReader, Run } from './run';

/** The latest run of one server or hook in one agent. Its text is masked. */
export interface LastRun extends Omit<Run, 'at' | 'failure'> {
  readonly agent: AgentId;
  /** In ISO 8601. */
  readonly at: string;
  readonly failure?: Pick<Failure, 'exitCode'> & {
    /** The lines of its error output that say most, the best first. */
    readonly lines: readonly string[];
    /** How many runs in a row have failed, as far back as the log was read. */
    readonly times: number;
    /** Its file was saved after this run, so the failure may be mended. */
    readonly isOutdated: boolean;
  };
}

interface LoggingAgent {
  readonly id: AgentId;
  readonly logs?: LogReader;
}

const MAX_OUTPUT_LENGTH = 20_000;
const MAX_LINES = 3;
const MAX_LINE_LENGTH = 200;
const STACK_FRAME = /^at |^File ".*", line \d|^node:|^throw |^[\^~{}[\] ]*$|^Node\.js v|^Traceback /;
const NAMES_A_CAUSE = /error|exception|fatal|panic|denied|cannot|not.found|no such|missing|refused|invalid|required/i;

export async function readLastRuns(
  { inPlay, asking }: { readonly inPlay: readonly LoggingAgent[]; readonly asking?: LoggingAgent },
  { files, servers: allServers }: Customizations,
  installation: Installation,
  chat: ChatOrigin | undefined,
): Promise<LastRun[]> {
  const disk = new Disk();
  const byAgent = inPlay.map(async ({ id, logs }) => {
    const isMeant = ({ audience }: Checked): boolean => audience.includes(id);
    const servers = allServers.filter(isMeant);
    const hooks = files.flatMap((file) => (file.kind === 'hook' && isMeant(file) ? file : []));
    if (!logs || servers.length + hooks.length === 0) return [];
    const runs = await logs({ installation, disk, chat: asking?.id === id ? chat : undefined, servers, hooks });
    const histories = new Map<string, [Run, ...Run[]]>();
    for (const run of runs.toSorted((a, b) => a.at.getTime() - b.at.getTime())) {
      const key = JSON.stringify([run.of.file, run.of.name, run.hook]);
      if (!Number.isNaN(run.at.getTime())) histories.set(key, [run, ...(histories.get(key) ?? [])]);
    }
    return Promise.all([...histories.values()].map((newestFirst) => lastRun(id, newestFirst, installation, disk)));
  });
  return (await Promise.all(byAgent)).flat(2);
}

async function lastRun(
  agent: AgentId,
  newestFirst: readonly [Run, ...Run[]],
  installation: Installation,
  disk: Disk,
): Promise<LastRun[]> {
  const [{ of, hook, at, failure, log }] = newestFirst;
  const shownHook = hook && oneLine(maskSecrets(hook), MAX_LINE_LENGTH);
  const run = { agent, of: { file: of.file, name: of.name }, hook: shownHook, at: at.toISOString(), log };
  const saved = await stat(of.file).catch(() => undefined);
  const isOutdated = saved !== undefined && saved.mtime > at;
  // A success of what the file held earlier says nothing of what it holds now.
  if (!failure) return isOutdated ? [] : [run];
  const lastSuccess = newestFirst.findIndex((each) => !each.failure);
  const output = stripVTControlCharacters(failure.output.slice(-MAX_OUTPUT_LENGTH));
  const lines = tellingLines(maskSecrets(output, await knownSecrets(of, installation, disk)));
  const times = lastSuccess === -1 ? newestFirst.length : lastSuccess;
  return [{ ...run, failure: { exitCode: failure.exitCode, lines, times, isOutdated } }];
}

/** The first lines that name a cause, or else the last lines. */
function tellingLines(output: string): string[] {
  const lines = output
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !STACK_FRAME.test(line));
  const causes = [...new Set(lines.filter((line) => NAMES_A_CAUSE.test(line)))];
  const telling = causes.length > 0 ? causes.slice(0, MAX_LINES) : lines.slice(-MAX_LINES);
  return telling.map((line) => oneLine(line, MAX_LINE_LENGTH));
}
