// How the editor finds files at a configured place, for Local and for what it hands to Copilot.
import path from 'node:path';
import { posixRelative } from '../../../files/paths';
import type { FileKind } from '../../../loading/customizations';
import type { Disk } from '../../../loading/disk';
import { globMatcher } from '../../../loading/patterns';

const INSTRUCTIONS_DEPTH = 5;

/** The files of one kind at a place, which is a folder, a file or a glob. A workspace's root is never searched deeply. */
export async function findFiles(kind: FileKind, place: string, isRoot: boolean, disk: Disk): Promise<string[]> {
  return (await filesAt(kind, place, isRoot, disk)).filter((file) => kindOf(file) === kind);
}

async function filesAt(kind: FileKind, place: string, isRoot: boolean, disk: Disk): Promise<string[]> {
  if (kind === 'skill') {
    return (await disk.walk(place, { depth: 1 })).filter((file) => path.dirname(file) !== place && isSkillFile(file));
  }
  const parts = place.split(path.sep);
  const globAt = kind === 'instructions' || kind === 'prompt' ? parts.findIndex((part) => part.includes('*')) : -1;
  if (globAt !== -1) {
    const [base, matches] = [parts.slice(0, globAt).join(path.sep), globMatcher(parts.slice(globAt).join('/'))];
    const files = await disk.walk(base, { enters: (name) => name !== 'node_modules' && name !== '.git' });
    return files.filter(
      (file) => matches(posixRelative(base, file)) || matches(posixRelative(base, path.dirname(file))),
    );
  }
  const depth = kind === 'instructions' && !isRoot ? INSTRUCTIONS_DEPTH : 0;
  return [...(await disk.existing(place)), ...(await disk.walk(place, { depth }))];
}

/** The editor asks the file system for this name, so its letter case matters only where it does to the file system. */
function isSkillFile(file: string): boolean {
  const name = path.basename(file);
  return process.platform === 'linux' ? name === 'SKILL.md' : name.toUpperCase() === 'SKILL.MD';
}

/** The suffix decides, and failing that the folder. */
function kindOf(file: string): FileKind | undefined {
  const name = path.basename(file);
  const folder = path.dirname(file).replaceAll('\\', '/');
  if (name.endsWith('.prompt.md')) return 'prompt';
  if (name.endsWith('.instructions.md') || name === 'copilot-instructions.md') return 'instructions';
  if (/\.(agent|chatmode)\.md$/.test(name)) return 'agent';
  if (/^skill\.md$/i.test(name)) return 'skill';
  if (/\.json$/i.test(name)) return 'hook';
  if (!name.endsWith('.md') || name === 'README.md') return undefined;
  if (/\/\.(github|claude|copilot)\/agents$/.test(folder)) return 'agent';
  return `${folder}/`.includes('/.claude/rules/') ? 'instructions' : undefined;
}
