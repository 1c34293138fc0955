// Codex's interactive chats and its app server log to a database. `codex exec` logs nothing there.
import path from 'node:path';
import * as z from 'zod';
import { queryRows } from '../../files/sqlite';
import type { CheckedServer } from '../../loading/customizations';
import type { LogReader, Run } from '../../logs/run';
import { codexHome } from './home';

const CHATS_IN_FOLDERS = `SELECT id FROM threads WHERE cwd IN (SELECT value FROM json_each(?))
  ORDER BY updated_at DESC LIMIT 20`;
/** A line on a server names no chat, so it is taken from the processes of these chats. The log can grow to gigabytes. */
const SERVER_LINES = `SELECT ts * 1000 + ts_nanos / 1000000 AS ms, process_uuid AS process, feedback_log_body AS body FROM logs
  WHERE id > (SELECT max(id) FROM logs) - 20000
    AND target IN ('rmcp::service', 'codex_mcp::rmcp_client', 'codex_rmcp_client::stdio_server_launcher')
    AND process_uuid IN (SELECT process_uuid FROM logs WHERE thread_id IN (SELECT value ->> 'id' FROM json_each(?)))
  ORDER BY id`;

const CONNECTED = /\{server_name=([^}]+)\}\S* Service initialized as client/;
const FAILED = /MCP server startup failed server_name="([^"]+)" error=([^]*)/;
const STDERR = /^MCP server stderr \((.+?)\): ([^]*)/;

const lineSchema = z.object({ ms: z.number(), process: z.string(), body: z.string() });
const definitionSchema = z.object({ command: z.string() });

export const codexLogs: LogReader = ({ installation, servers }) => {
  const home = codexHome(installation);
  const log = path.join(home, 'logs_2.sqlite');
  const roots = installation.places.roots.map((root) => root.path);
  const chats = queryRows(path.join(home, 'state_5.sqlite'), CHATS_IN_FOLDERS, JSON.stringify(roots));
  const lines = queryRows(log, SERVER_LINES, JSON.stringify(chats));
  const started = servers.filter(({ loads }) => loads.codex !== false);
  return Promise.resolve(serverRuns(lines, started, log));
};

export function serverRuns(
  lines: readonly unknown[],
  servers: readonly Pick<CheckedServer, 'file' | 'name' | 'definition'>[],
  log: string,
): Run[] {
  const programOf = ({ definition }: (typeof servers)[number]): string | undefined =>
    definitionSchema.safeParse(definition).data?.command;
  const stderr = new Map<string, string>();
  return lines.flatMap((line): Run[] => {
    const { ms = 0, process = '', body = '' } = lineSchema.safeParse(line).data ?? {};
    const [, program, printed] = STDERR.exec(body) ?? [];
    if (printed !== undefined) {
      const key = `${process} ${program ?? ''}`;
      stderr.set(key, `${stderr.get(key) ?? ''}${printed}\n`);
      return [];
    }
    const [, name, error] = FAILED.exec(body) ?? CONNECTED.exec(body) ?? [];
    const of = servers.find((server) => server.name === name);
    if (!of) return [];
    // Error output is logged under the program's name, so that of two servers on `npx` cannot be told apart.
    const isOwn = servers.every((other) => other === of || programOf(other) !== programOf(of));
    const key = `${process} ${programOf(of) ?? ''}`;
    const output = isOwn ? stderr.get(key) : undefined;
    stderr.delete(key);
    return [{ of, at: new Date(ms), failure: error === undefined ? undefined : { output: output ?? error }, log }];
  });
}
