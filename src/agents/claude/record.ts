// Claude Code keeps one file of JSON lines for each chat, in a folder for each project.
import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { Installation } from '../../installation/installation';
import type { Disk } from '../../loading/disk';
import { asFolderName, claudeHome } from './home';

/** A longer name is cut to this length and given a hash. */
const MAX_FOLDER_NAME = 200;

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

export async function subagentRecords(record: string, disk: Disk): Promise<string[]> {
  return newestFirst(await disk.find(path.join(record.replace(/\.jsonl$/, ''), 'subagents'), /\.jsonl$/));
}

async function newestFirst(files: readonly string[]): Promise<string[]> {
  const timed = files.map(async (file) => ({ file, time: (await stat(file).catch(() => undefined))?.mtimeMs ?? 0 }));
  return (await Promise.all(timed)).sort((a, b) => b.time - a.time).map(({ file }) => file);
}
