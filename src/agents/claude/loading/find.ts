import path from 'node:path';
import { posixRelative } from '../../../files/paths';
import type { Disk } from '../../../loading/disk';
import { finding } from '../../../loading/findings/finding';
import type { FileSource, Origin } from '../../../loading/rules';
import { judgeSkill } from './markdown';

const RESERVED_NAME = finding('invalid-name', {
  message: 'Its folder’s name is reserved for the skills of the signed-in account.',
  fix: 'Rename the folder.',
});

/** The skills one level below `folder`, each named after its own folder. `prefix` is a plugin's, with its colon. */
export function skillsIn(folder: string, origin: Origin, disk: Disk, prefix = ''): FileSource {
  const files = disk.find(folder, /^SKILL\.md$/, { depth: 1 });
  return {
    ...origin,
    kind: 'skill',
    folder,
    files: files.then((all) => all.filter((file) => path.dirname(file) !== folder)),
    judge(file) {
      const name = prefix + path.basename(path.dirname(file.file));
      return name === 'synced' ? { findings: [RESERVED_NAME] } : judgeSkill(file, name);
    },
  };
}

/** Commands lie at any depth, and are named by their path. A folder with a `SKILL.md` is one command. */
export function commandsIn(folder: string, origin: Origin, disk: Disk, prefix = ''): FileSource {
  const isAlone = (file: string, _: number, all: readonly string[]): boolean =>
    path.basename(file) === 'SKILL.md' || !all.includes(path.join(file, '../SKILL.md'));
  const nameOf = (file: string): string =>
    posixRelative(folder, file)
      .replace(/(\/SKILL)?\.md$/, '')
      .replaceAll('/', ':');
  return {
    ...origin,
    kind: 'skill',
    files: disk.find(folder, /^[^.].*\.md$/, {}).then((all) => all.filter(isAlone)),
    judge: (file) => judgeSkill(file, prefix + nameOf(file.file), true),
  };
}

/** Of two subagents with one name in one folder, the later file wins. */
export async function findAgents(folder: string, disk: Disk): Promise<string[]> {
  return (await disk.find(folder, /\.md$/, {})).reverse();
}
