import path from 'node:path';
import * as z from 'zod';
import { isInside } from '../../files/paths';
import type { Installation } from '../../installation/installation';
import type { Disk } from '../../loading/disk';
import type { StartFault } from '../../loading/findings/start-fault';
import { asJson } from '../../loading/json/json-file';
import { ancestors, repositoryRoot } from '../../loading/parent-folders';
import { MAX_STATE_BYTES, stateFile } from './home';
import { jsonFault, readSettings, type SettingsFile } from './settings';

/** What Claude Code reads when it is started in one folder. */
export interface Project extends ProjectState {
  /** Undefined where no folder is open, so that only the person's own files count. */
  readonly folder: string | undefined;
  readonly repository: string | undefined;
  /** The repository's root, or else the folder: what the person's choices for the project are kept under. */
  readonly top: string | undefined;
  readonly isTrusted: boolean;
  /** Claude Code does not start while its `.claude.json` is damaged. */
  readonly startFault: StartFault | undefined;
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
  const state = await readState(installation, disk);
  const projects = stateSchema.safeParse(state.value).data?.projects ?? {};
  const trusting = folder ? ancestors(folder).filter((each) => !repository || isInside(repository, each)) : [];
  return {
    ...(projects[projectKey(top ?? '')] ?? projectState.parse({})),
    folder,
    repository,
    top,
    startFault: state.fault,
    isTrusted: trusting.some((each) => projects[projectKey(each)]?.hasTrustDialogAccepted),
    settings: await readSettings({ folder, top }, installation, disk),
  };
}

async function readState(installation: Installation, disk: Disk): Promise<{ value?: unknown; fault?: StartFault }> {
  const file = stateFile(installation);
  const read = await disk.read(file, MAX_STATE_BYTES);
  if ('failure' in read) return {};
  try {
    // The parser that knows lines is many times slower, so it is asked only for the fault.
    return { value: JSON.parse(read.text) };
  } catch {
    const cause = jsonFault(asJson(read));
    return { fault: cause && { file, cause } };
  }
}

/** A folder's key under `projects` in `.claude.json`, which has forward slashes on Windows too. */
export function projectKey(folder: string): string {
  return folder.split(path.sep).join('/');
}
