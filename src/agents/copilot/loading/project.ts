// Which folders Copilot takes for the project when it starts in a subfolder, and the settings that it reads there.
import path from 'node:path';
import * as z from 'zod';
import { displayPath, isInside } from '../../../files/paths';
import { isRecord } from '../../../is-record';
import { finding, type Finding } from '../../../loading/findings/finding';
import { ancestors, repositoryRoot } from '../../../loading/parent-folders';
import type { LoadingContext } from '../../../loading/rules';

export interface Project {
  /** The workspace folder. */
  readonly start: string;
  /** From there up to the repository's root. */
  readonly folders: readonly string[];
  readonly top: string;
  /** Where hooks and settings are read: the repository's root if Copilot trusts it, or else the workspace folder. */
  readonly trusted: string;
}

const names = z.array(z.string()).catch([]);
const configSchema = z.object({ trustedFolders: names }).catch({ trustedFolders: [] });
const settingsSchema = z.object({
  skillDirectories: names,
  disabledSkills: names,
  disabledMcpServers: names,
  disableAllHooks: z.boolean().catch(false),
  enabledPlugins: z.record(z.string(), z.boolean()).catch({}),
});

export type CopilotSettings = z.output<typeof settingsSchema> & { readonly file: string; readonly shown: string };

export const OWN_SETTINGS = ['.github/copilot/settings.json', '.github/copilot/settings.local.json'];
export const CLAUDE_SETTINGS = ['.claude/settings.json', '.claude/settings.local.json'];

export async function readProjects({ installation, disk }: LoadingContext, home: string): Promise<Project[]> {
  const { trustedFolders } = configSchema.parse(await disk.json(path.join(home, 'config.json')));
  const projects = installation.places.roots.map(async ({ path: start }) => {
    const top = (await repositoryRoot(start, disk)) ?? start;
    const folders = ancestors(start).filter((folder) => isInside(top, folder));
    return { start, folders, top, trusted: trustedFolders.some((folder) => isInside(folder, top)) ? top : start };
  });
  return Promise.all(projects);
}

export async function readSettings(file: string, { installation, disk }: LoadingContext): Promise<CopilotSettings> {
  const written = await disk.json(file);
  const shown = displayPath(file, installation.places);
  return { ...settingsSchema.parse(isRecord(written) ? written : {}), file, shown };
}

/** Why hooks or servers above the workspace folder do not run. */
export function ifAboveTrusted({ trusted }: Project, folder: string): Finding[] {
  if (isInside(trusted, folder)) return [];
  return [
    finding('above-workspace', {
      message: 'It lies above the workspace folder, and the repository’s root is not among the trusted folders.',
      fix: 'Start copilot once in the repository’s root, and trust that folder for future sessions.',
    }),
  ];
}

/** Why the hooks of a subfolder do not run. */
export function ifBelowTrusted({ trusted }: Project, folder: string): Finding[] {
  if (isInside(folder, trusted)) return [];
  return [
    finding('wrong-folder', {
      message: 'In a trusted repository, hooks are read at its root only.',
      fix: 'Move it to the repository’s root.',
      isTentative: true,
    }),
  ];
}
