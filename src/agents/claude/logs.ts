import path from 'node:path';
import * as z from 'zod';
import { parseJsonc } from '../../files/jsonc';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import type { CheckedServer } from '../../loading/customizations';
import { eventsOf } from '../../loading/json/hook-file';
import { asJson } from '../../loading/json/json-file';
import type { LogContext, LogReader, Run } from '../../logs/run';
import { readTail } from '../../logs/tail';
import { asFolderName } from './home';
import { foldersFor, recordsOf } from './record';

const serverLineSchema = z.object({
  timestamp: z.string(),
  event: z.string().optional(),
  error: z.string().optional(),
  debug: z.string().optional(),
});
const hookRowSchema = z.object({
  timestamp: z.string(),
  attachment: z.object({
    type: z.literal('hook_non_blocking_error'),
    hookEvent: z.string(),
    command: z.string(),
    stderr: z.string(),
    exitCode: z.number().optional(),
  }),
});

export const claudeLogs: LogReader = async (context) => {
  const { installation, disk, servers, hooks } = context;
  const mayReadRecords = hooks.length > 0 && installation.settings['session.enabled'];
  const ofRoots = installation.places.roots.map(async ({ path: root }) => {
    const folders = await foldersFor(root, logsFolder(installation), disk);
    const started = servers.filter(({ loads }) => loads.claude !== false);
    const starts = folders.flatMap((folder) => started.map((server) => lastStarts(server, folder, context)));
    return (await Promise.all([...starts, mayReadRecords ? hookFailures(root, context) : []])).flat();
  });
  return (await Promise.all(ofRoots)).flat();
};

function logsFolder(installation: Installation): string {
  const { app, places } = installation;
  const name = 'claude-cli-nodejs';
  if (app.platform === 'darwin') return path.join(places.home, 'Library', 'Caches', name);
  if (app.platform !== 'win32')
    return path.join(getEnv('XDG_CACHE_HOME', installation) || path.join(places.home, '.cache'), name);
  return path.join(getEnv('LOCALAPPDATA', installation) || path.join(places.home, 'AppData', 'Local'), name, 'Cache');
}

/** Each process writes a log of its own for each server, named by the time. The newest may not show an outcome yet. */
async function lastStarts(of: CheckedServer, folder: string, { disk }: LogContext): Promise<Run[]> {
  const logs = await disk.find(path.join(folder, `mcp-logs-${asFolderName(of.name)}`), /\.jsonl$/);
  return (await Promise.all(logs.slice(-2).map((log) => lastStartIn(log, of)))).flat();
}

async function lastStartIn(log: string, of: CheckedServer): Promise<Run[]> {
  const all = (await readTail(log)).flatMap((line) => serverLineSchema.safeParse(parseJsonc(line).value).data ?? []);
  const lines = all.slice(all.findLastIndex(({ event }) => event === 'dial_start') + 1);
  const end = lines.findLast(
    ({ event, debug }) => event === 'dial_failed' || debug?.startsWith('Successfully connected'),
  );
  if (!end) return [];
  const stderr = lines.flatMap(({ event, error = '' }) =>
    event === 'server_stderr' ? error.replace(/^Server stderr: /, '') : [],
  );
  const failure = end.error === undefined ? undefined : { output: stderr.join('\n') || end.error };
  return [{ of, at: new Date(end.timestamp), failure, log }];
}

/** A hook that succeeds in silence leaves no trace, so only the failures of the newest chat still hold. */
async function hookFailures(root: string, { installation, disk, hooks }: LogContext): Promise<Run[]> {
  const [log] = await recordsOf(root, installation, disk);
  if (!log) return [];
  const rows = (await readTail(log, 2 ** 20))
    .filter((line) => line.includes('"hook_non_blocking_error"'))
    .flatMap((line) => hookRowSchema.safeParse(parseJsonc(line).value).data ?? []);
  const ofFiles = hooks.map(async (of) => {
    const text = await disk.read(of.file);
    const events = new Map('text' in text ? eventsOf(asJson(text)) : []);
    return rows
      .filter(({ attachment }) =>
        JSON.stringify(events.get(attachment.hookEvent) ?? []).includes(JSON.stringify(attachment.command)),
      )
      .map(({ timestamp, attachment: { hookEvent, stderr, exitCode } }) => ({
        of,
        hook: hookEvent,
        at: new Date(timestamp),
        failure: { exitCode, output: stderr.replace(/^Failed with non-blocking status code: /, '') },
        log,
      }));
  });
  return (await Promise.all(ofFiles)).flat();
}
