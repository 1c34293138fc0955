import path from 'node:path';
import * as z from 'zod';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import type { Disk } from '../../loading/disk';
import { isChatId } from '../../session/record-file';

const projectsSchema = z.object({ projects: z.record(z.string(), z.string()) });

/** `GEMINI_CLI_HOME` stands in for the person's whole home, so it moves `.agents` as well as `.gemini`. */
export function personalFolder(installation: Installation): string {
  return path.resolve(installation.places.home, getEnv('GEMINI_CLI_HOME', installation) ?? '');
}

export function geminiHome(installation: Installation): string {
  return path.join(personalFolder(installation), '.gemini');
}

/** The folder in its home that holds a project's chats and memory, once a chat has started there. */
export async function projectFolder(
  cwd: string | undefined,
  installation: Installation,
  disk: Disk,
): Promise<string | undefined> {
  const home = geminiHome(installation);
  const { data } = projectsSchema.safeParse(await disk.json(path.join(home, 'projects.json')));
  const [, name] =
    Object.entries(data?.projects ?? {}).find(([folder]) => cwd && path.relative(folder, cwd) === '') ?? [];
  return isChatId(name) ? path.join(home, 'tmp', name) : undefined;
}

/** The folder of the settings and policies that an administrator sets for the machine. */
export function systemFolder({ app }: Installation): string {
  if (app.platform === 'win32') return 'C:\\ProgramData\\gemini-cli';
  return app.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';
}
