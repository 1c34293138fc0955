import path from 'node:path';
import * as z from 'zod';
import { parseJsonc } from '../../files/jsonc';
import { isInside } from '../../files/paths';
import type { EditorLogs, Places } from '../../installation/installation';
import type { CheckedFile, CheckedServer } from '../../loading/customizations';
import { hookSummary } from '../../loading/hooks/entries';
import type { LogReader, Run } from '../../logs/run';
import { readTail } from '../../logs/tail';

interface LogEntry {
  readonly at: Date;
  readonly text: string;
}

const HOOKS_LOG = path.join('GitHub.copilot-chat', 'GitHub Copilot Chat Hooks.log');
const STDERR = '[server stderr] ';
/** The editor translates the words "Connection state", and none of the others. */
const SERVER_ERROR = /Connection state: Error |Process exited with code|spawn \S+ E[A-Z]+|^Server exited before/;

const runningSchema = z.object({ command: z.string() });

export const localLogs: LogReader = async ({ installation: { editorLogs, places }, servers, hooks }) => {
  if (!editorLogs) return [];
  const runs = await Promise.all([
    ...servers.map((server) => serverRuns(server, editorLogs, places)),
    hooks.length > 0 ? hookRuns(hooks, path.join(editorLogs.extensionsFolder, HOOKS_LOG)) : [],
  ]);
  return runs.flat();
};

async function serverRuns(server: CheckedServer, logs: EditorLogs, places: Places): Promise<Run[]> {
  const found = await Promise.all(serverIds(server, places).map((id) => logs.ofWindow(`mcpServer.${id}`)));
  return found.flatMap((log) => {
    const runs: Run[] = [];
    let output: string[] = [];
    let hasFailed = false;
    for (const { at, text } of entriesOf(log?.lines ?? [])) {
      const run = { of: server, at, log: log?.location ?? '' };
      if (text.startsWith(STDERR)) output.push(text.slice(STDERR.length));
      else if (text.startsWith('Starting server')) [output, hasFailed] = [[], false];
      else if (/^Discovered \d+ tools/.test(text)) {
        runs.push(run);
        [output, hasFailed] = [[], false];
      } else if (SERVER_ERROR.test(text) && !hasFailed) {
        hasFailed = true;
        const code = /exited with code (\d+)/.exec(text)?.[1];
        const said = output.length > 0 && code ? output : [...output, text.replace(/^Connection state: Error /, '')];
        runs.push({ ...run, failure: { exitCode: code ? Number(code) : undefined, output: said.join('\n') } });
      }
    }
    return runs;
  });
}

/** The ids that the editor may have given a server, which follow from the file that defines it. */
function serverIds({ file, name }: CheckedServer, { roots, profile }: Places): string[] {
  if (profile && file === path.join(profile, 'mcp.json')) {
    return [`mcp.config.usrlocal.${name}`, `mcp.config.usrremote.${name}`];
  }
  return roots.flatMap((root, index) => {
    if (!isInside(root.path, file)) return [];
    if (file === path.join(root.path, '.mcp.json')) return `workspace-dot-mcp.${index}.${name}`;
    return file === path.join(root.path, '.vscode', 'mcp.json') ? `mcp.config.ws${index}.${name}` : [];
  });
}

/** The log names a hook by its event and command, and not by its file. */
async function hookRuns(files: readonly CheckedFile[], log: string): Promise<Run[]> {
  const entries = entriesOf(await readTail(log)).flatMap(({ at, text }) => {
    const [, request, event, message] = /^\[#(\d+)\] \[(\w+)\] (.*)/s.exec(text) ?? [];
    return event && message ? { at, request, event, message } : [];
  });
  return entries.flatMap(({ event, request, message }, index) => {
    if (!message.startsWith('Running: ')) return [];
    const { command } = runningSchema.safeParse(parseJsonc(message.slice('Running: '.length)).value).data ?? {};
    // Its input, its end and its output follow, perhaps between those of another request.
    const [, end, next] = entries.slice(index + 1, index + 50).filter((entry) => entry.request === request);
    if (!command || !end?.message.startsWith('Completed')) return [];
    const ran = hookSummary({ event, command, line: 1, matcherLine: 1 });
    const output = /^Output: (.*)/s.exec(next?.message ?? '')?.[1] ?? '';
    // The outcome `Error` is exit code 2, by which a hook blocks on purpose.
    const failure = end.message.includes('(NonBlockingError)') ? { output } : undefined;
    return files
      .filter(({ hooks = [], loads }) => loads.local !== false && hooks.some((hook) => hook.command === ran.command))
      .map((of) => ({ of, hook: `${event} (${ran.command ?? ''})`, at: end.at, failure, log }));
  });
}

/** An entry starts with the local time and a level, and may go on for several lines. */
function entriesOf(lines: readonly string[]): LogEntry[] {
  return lines
    .join('\n')
    .split(/\n(?=\d{4}-\d\d-\d\d [\d:.]+ \[)/)
    .flatMap((entry) => {
      const [, day, time, text] = /^(\S+) ([\d:.]+) \[\w+\] (.*)/s.exec(entry) ?? [];
      return day && time && text ? { at: new Date(`${day}T${time}`), text } : [];
    });
}
