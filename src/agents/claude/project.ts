import path from 'node:path';
import { z } from 'zod';
import { readJsonc } from '../../files/jsonc';
import { isInside } from '../../files/paths';
import type { Installation } from '../../installation/installation';
import type { Disk } from '../../loading/disk';
import { ancestors, repositoryRoot } from '../../loading/parent-folders';
import { stateFile } from './home';
import { readSettings, type SettingsFile } from './settings';

/** What Claude Code reads when it is started in one folder. */
export interface Project extends ProjectState {
  /** Undefined where no folder is open, so that only the person's own files count. */
  readonly folder: string | undefined;
  readonly repository: string | undefined;
  /** The repository's root, or else the folder: what the person's choices for the project are kept under. */
  readonly top: string | undefined;
  readonly isTrusted: boolean;
  /** The strongest first. */
  readonly settings: readonly SettingsFile[];
}

const names = z.array(z.string()).catch([]);
const flag = z.boolean().catch(false);
const projectState = z.object({
  hasTrustDialogAccepted: flag,
  hasClaudeMdExternalIncludesApproved: flag,
  disabledMcpServers: names,
  disabledMcpjsonServers: names,
});
const stateSchema = z.object({ projects: z.record(z.string(), projectState.optional().catch(undefined)) });

type ProjectState = Omit<z.output<typeof projectState>, 'hasTrustDialogAccepted'>;

export async function readProject(
  folder: string | undefined,
  installation: Installation,
  disk: Disk,
): Promise<Project> {
  const repository = folder && (await repositoryRoot(folder, disk));
  const top = repository ?? folder;
  // The file grows with use, past the size that `disk` reads.
  const projects = stateSchema.safeParse((await readJsonc(stateFile(installation))).value).data?.projects ?? {};
  const trusting = folder ? ancestors(folder).filter((each) => !repository || isInside(repository, each)) : [];
  return {
    ...(projects[projectKey(top ?? '')] ?? projectState.parse({})),
    folder,
    repository,
    top,
    isTrusted: trusting.some((each) => projects[projectKey(each)]?.hasTrustDialogAccepted),
    settings: await readSettings({ folder, top }, installation, disk),
  };
}

/** A folder's key under `projects` in `.claude.json`, which has forward slashes on Windows too. */
export function projectKey(folder: string): string {
  return folder.split(path.sep).join('/');
}
