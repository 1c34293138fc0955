import path from 'node:path';
import * as z from 'zod';
import { parseJsonc } from '../../files/jsonc';
import { rootOf } from '../../files/paths';
import type { CheckedFile, CheckedServer, HookSummary } from '../../loading/customizations';
import type { Failure, LogContext, LogReader, Run } from '../../logs/run';
import { readTail } from '../../logs/tail';
import { chatFolder } from './chat-folder';
import { copilotHome } from './home';

/** One chat in this workspace, with what its process logged while it was the newest chat there. */
interface LoggedChat {
  readonly folder: string;
  readonly log: string;
  readonly lines: readonly string[];
}

const MAX_PROCESS_LOGS = 10;
const MAX_CHATS = 3;
/** The servers of one start all answer within this time, so a connection after it belongs to a later start. */
const START_MS = 60_000;

const connectionSchema = z.object({
  server_name: z.string(),
  raw_error: z.string(),
  stderr_detail: z.string().catch(''),
});
const hookEndSchema = z.object({
  timestamp: z.string(),
  data: z.object({
    hookInvocationId: z.string(),
    hookType: z.string(),
    error: z.object({ message: z.string(), source: z.string() }).optional(),
  }),
});

export const copilotLogs: LogReader = async (context) => {
  const { servers, hooks, installation } = context;
  const chats = await newestChats(context);
  const mayReadRecords = hooks.length > 0 && installation.settings['session.enabled'];
  const ofHooks = mayReadRecords ? await hookRuns(hooks, chats) : [];
  // No line names a server that started, so only the newest chat's failures still hold.
  return [...(chats[0] ? serverFailures(servers, chats[0]) : []), ...ofHooks];
};

async function newestChats({ installation, disk }: LogContext): Promise<LoggedChat[]> {
  const home = copilotHome(installation);
  const logs = await disk.find(path.join(home, 'logs'), /^process-\d+-\d+\.log$/);
  const chats: LoggedChat[] = [];
  for (const log of logs.slice(-MAX_PROCESS_LOGS).reverse()) {
    const parts = (await readTail(log)).join('\n').split(/^(?=.* Workspace initialized: )/m);
    for (const part of parts.reverse()) {
      const id = /^.* Workspace initialized: ([\w-]+)/.exec(part)?.[1];
      if (!id) continue;
      const folder = path.join(home, 'session-state', id);
      const cwd = await chatFolder(folder, disk);
      const isNew = !chats.some((chat) => chat.folder === folder);
      if (cwd && rootOf(cwd, installation.places) && isNew) chats.push({ folder, log, lines: part.split('\n') });
      if (chats.length === MAX_CHATS) return chats;
    }
  }
  return chats;
}

function serverFailures(servers: readonly CheckedServer[], { lines, log }: LoggedChat): Run[] {
  const timeOf = (line = ''): Date => new Date(line.slice(0, line.indexOf(' ')));
  const lastConnection = timeOf(lines.findLast((line) => line.includes('] Service initialized as client')));
  return lines.flatMap((line) => {
    const json = /\] MCP server connection failed (\{.*)/.exec(line)?.[1];
    const { data } = connectionSchema.safeParse(json && parseJsonc(json).value);
    const at = timeOf(line);
    if (!data || lastConnection.getTime() - at.getTime() > START_MS) return [];
    const failure = failureOf(data.raw_error, data.stderr_detail);
    const named = servers.filter(({ name, loads }) => name === data.server_name && loads.copilot !== false);
    return named.map((of) => ({ of, at, failure, log }));
  });
}

/** A chat's record names the file of a hook that failed, and otherwise only says that an event's hooks went well. */
async function hookRuns(files: readonly CheckedFile[], newestFirst: readonly LoggedChat[]): Promise<Run[]> {
  const runs: Run[] = [];
  for (const { folder } of newestFirst.toReversed()) {
    const log = path.join(folder, 'events.jsonl');
    const lines = await readTail(log);
    const starts = lines.filter((line) => line.startsWith('{"type":"hook.start"'));
    for (const line of lines.filter((each) => each.startsWith('{"type":"hook.end"'))) {
      const { data: end } = hookEndSchema.safeParse(parseJsonc(line).value);
      if (!end) continue;
      const { hookInvocationId, hookType, error } = end.data;
      const start = starts.find((each) => each.includes(hookInvocationId));
      const tool = /"(?:toolName|name)":"([\w-]+)"/.exec(start ?? '')?.[1];
      for (const of of files) {
        const own = (of.hooks ?? []).filter((hook) => isOfType(hook, hookType));
        // A hook with a matcher runs for some tools only, so another tool's call says nothing of it.
        const isForAll = own.every(({ matcher }) => !matcher);
        const hook = `${own[0]?.event ?? hookType}${isForAll || !tool ? '' : ` (for ${tool})`}`;
        const run = { of, hook, at: new Date(end.timestamp), log };
        if (error && of.file.replaceAll('\\', '/').endsWith(error.source.replaceAll('\\', '/').replace(/^~/, ''))) {
          const [cause = '', stderr = ''] = error.message.split(/\nStderr: (.*)/s);
          runs.push({ ...run, failure: failureOf(cause, stderr) });
        } else if (!error && own.length > 0 && of.loads.copilot !== false) {
          if (isForAll || runs.some((earlier) => earlier.of === of && earlier.hook === hook)) runs.push(run);
        }
      }
    }
  }
  return runs;
}

/** A file may name an event as the record does, or as the editor does: `Stop` for `agentStop`. */
function isOfType({ event }: HookSummary, hookType: string): boolean {
  const bare = (name: string): string => name.toLowerCase().replace(/^agent|ted$/, '');
  return bare(event) === bare(hookType);
}

function failureOf(cause: string, stderr: string): Failure {
  const code = /\bcode (\d+)/.exec(cause)?.[1];
  return { exitCode: code ? Number(code) : undefined, output: stderr.trim() || cause };
}
