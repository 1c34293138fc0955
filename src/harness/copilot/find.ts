import type { Disk, Walk } from '../disk';

export const VISIBLE: Walk = { enters: (name) => !name.startsWith('.') };

/** Skills lie at any depth, but a folder with a `SKILL.md` is one skill, whatever else is below it. */
export function findSkills(folder: string, disk: Disk): Promise<string[]> {
  const enters: Walk['enters'] = (name, parent) => !name.startsWith('.') && !parent.files.includes('SKILL.md');
  return disk.find(folder, /^SKILL\.md$/, { enters });
}
