import type { Disk, WalkOptions } from '../../../loading/disk';

export const VISIBLE: WalkOptions = { enters: (name) => !name.startsWith('.') };

/** Skills lie at any depth, but a folder with a `SKILL.md` is one skill, whatever else is below it. */
export function findSkills(folder: string, disk: Disk): Promise<string[]> {
  const enters: WalkOptions['enters'] = (name, parent) => !name.startsWith('.') && !parent.files.includes('SKILL.md');
  return disk.find(folder, /^SKILL\.md$/, { enters });
}

/** `a.agent.md` wins over `a.md`. */
export async function findAgents(folder: string, disk: Disk): Promise<string[]> {
  const files = await disk.find(folder, /^[^.].*\.md$/, VISIBLE);
  return files.sort((a, b) => Number(b.endsWith('.agent.md')) - Number(a.endsWith('.agent.md')));
}

/** Another letter case counts only where the exact name is missing. */
export async function bestCase(file: string, disk: Disk): Promise<string[]> {
  const files = await disk.inAnyCase(file);
  return files.includes(file) ? [file] : files.slice(0, 1);
}
