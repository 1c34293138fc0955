// Claude Code keeps one file of JSON lines for each chat, in a folder for each project.
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import { Disk } from '../../loading/disk';
import { readTail } from '../../logs/tail';
import { hasOpenCall, isChatId } from '../../session/record-file';
import type { ChatOrigin, HostedRecords } from '../../session/session';
import { recordIdOf } from '../agent-host';
import { asFolderName, claudeHome } from './home';

/** A longer name is cut to this length and given a hash. */
const MAX_FOLDER_NAME = 200;
/** Claude Code writes its record in batches, about 100 ms apart. */
const POLL_MS = 60;
const MAX_WAIT_MS = 3000;
/** How many of a project's newest chats, and of a chat's newest subagents, are searched for a call. */
const MAX_RECORDS = 4;

/** The editor hands its tools over as an MCP server named `client`. */
export const EDITOR_TOOL_PREFIX = 'mcp__client__';

export const hostedRecords: HostedRecords = {
  async records(chat, installation) {
    const id = recordIdOf(chat, 'sdkSessionId');
    if (id === undefined) return [];
    const disk = new Disk();
    // The chat may run in a worktree. On a Copilot model it is started without the person's CLAUDE_CONFIG_DIR.
    const homes = new Set([claudeHome(installation), path.join(installation.places.home, '.claude')]);
    const inHomes = [...homes].map(async (home) => {
      const { folders } = await disk.list(path.join(home, 'projects'));
      return disk.existing(...folders.map((folder) => path.join(home, 'projects', folder, `${id}.jsonl`)));
    });
    return withSubagents((await Promise.all(inHomes)).flat(), disk);
  },
  waitsFor: (tool, tail) =>
    hasOpenCall(tail, RegExp(`"id":"([\\w-]+)","name":"${EDITOR_TOOL_PREFIX}${tool}`), (id) =>
      RegExp(`"tool_use_id":"${id}"`),
    ),
};

/** The record of the chat or subagent that is calling, as soon as it shows the call. */
export async function recordOfCall(
  chat: ChatOrigin,
  installation: Installation,
  signal?: AbortSignal,
): Promise<string | { unread: string }> {
  const id = chat.via === 'mcp' ? chat.meta?.['claudecode/toolUseId'] : recordIdOf(chat, 'sdkSessionId');
  if (typeof id !== 'string' || !isChatId(id)) return { unread: "The chat's record cannot be identified." };
  // The editor gives no id for the call, so a call of any of its tools is taken for it.
  const showsCall = (tail: readonly string[]): boolean =>
    chat.via === 'mcp' ? tail.some((line) => line.includes(`"id":"${id}"`)) : hostedRecords.waitsFor('', tail);
  const deadline = Date.now() + MAX_WAIT_MS;
  while (Date.now() < deadline) {
    const records = chat.via === 'mcp' ? newestRecords(installation) : hostedRecords.records(chat, installation);
    for (const record of await records) if (showsCall(await readTail(record))) return record;
    await sleep(POLL_MS, undefined, { signal });
  }
  return { unread: "The chat's record does not show this call." };
}

/** A server outlives `/clear` and serves subagents too, so the chat's id in its environment may not be the caller's. */
async function newestRecords(installation: Installation): Promise<string[]> {
  const project = getEnv('CLAUDE_PROJECT_DIR', installation) ?? installation.places.roots[0]?.path ?? '';
  const disk = new Disk();
  return withSubagents((await recordsOf(project, installation, disk)).slice(0, MAX_RECORDS), disk);
}

/** The folders below `parent` that are named after the folder that a chat started in. */
export async function foldersFor(project: string, parent: string, disk: Disk): Promise<string[]> {
  const name = asFolderName(project);
  if (name.length <= MAX_FOLDER_NAME) return [path.join(parent, name)];
  const { folders } = await disk.list(parent);
  return folders
    .filter((each) => each.startsWith(name.slice(0, MAX_FOLDER_NAME)))
    .map((each) => path.join(parent, each));
}

/** The records of the chats that started in `project`, the one written last first. */
export async function recordsOf(project: string, installation: Installation, disk: Disk): Promise<string[]> {
  const folders = await foldersFor(project, path.join(claudeHome(installation), 'projects'), disk);
  return newestFirst((await Promise.all(folders.map((folder) => disk.find(folder, /\.jsonl$/)))).flat());
}

async function withSubagents(records: readonly string[], disk: Disk): Promise<string[]> {
  const ofChats = records.map(async (record) => {
    const subagents = await disk.find(path.join(record.replace(/\.jsonl$/, ''), 'subagents'), /\.jsonl$/);
    return [record, ...(await newestFirst(subagents)).slice(0, MAX_RECORDS)];
  });
  return (await Promise.all(ofChats)).flat();
}

async function newestFirst(files: readonly string[]): Promise<string[]> {
  const timed = files.map(async (file) => ({ file, time: (await stat(file).catch(() => undefined))?.mtimeMs ?? 0 }));
  return (await Promise.all(timed)).sort((a, b) => b.time - a.time).map(({ file }) => file);
}
