import { cp, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { description, displayName, version } from '../../package.json';
import { AGENTS } from '../agents';
import type { OwnPlugin } from '../agents/plugin';
import type { Installation } from '../installation/installation';
import { findProgram } from '../installation/find-program';
import { InputError, messageOf } from '../problem';
import { HELP_SKILL, SERVER_NAME } from '../profile/prompt';
import { shellLine } from '../shell/quote';
import { installLauncher } from './install-launcher';

export interface WrittenPlugin {
  readonly folder: string;
  readonly agents: readonly {
    readonly id: string;
    readonly title: string;
    /** Whether its program is on the PATH. */
    readonly isInstalled: boolean;
    /** The command lines that install the plugin in it. */
    readonly commands: readonly string[];
  }[];
}

/** Of the extension's skills, those that hold outside the editor too. */
const SHARED_SKILLS = ['extension-advice'];

/** Writes the one plugin for all agents beside the launcher, where an update leaves both alone. It installs nothing. */
export async function writePlugin(installation: Installation): Promise<WrittenPlugin> {
  const { storage, product } = installation.places;
  const folder = path.join(storage, 'plugin');
  const server = await installLauncher(installation);
  const plugin: OwnPlugin = { folder, name: SERVER_NAME, version, description, author: displayName, server };
  const manifests = AGENTS.flatMap((agent) => Object.entries(agent.plugin?.manifests(plugin) ?? {}));
  const files = new Map([
    ...manifests.map(([name, value]) => [name, `${JSON.stringify(value, undefined, 2)}\n`] as const),
    [HELP_SKILL.file, HELP_SKILL.text],
  ]);
  try {
    for (const [name, text] of files) {
      await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
      await writeFile(path.join(folder, name), text);
    }
    for (const name of SHARED_SKILLS) {
      await cp(path.join(product, 'media', 'skills', name), path.join(folder, 'skills', name), { recursive: true });
    }
  } catch (error) {
    throw new InputError(`The plugin could not be written to ${folder}: ${messageOf(error)}`);
  }
  const agents = AGENTS.flatMap(({ id, title, plugin: support }) => {
    const commands = support?.install(plugin) ?? [];
    if (!commands[0]) return [];
    const isInstalled = findProgram(commands[0][0], installation) !== undefined;
    return { id, title, isInstalled, commands: commands.map((words) => shellLine(words, installation.app)) };
  });
  return { folder, agents };
}
