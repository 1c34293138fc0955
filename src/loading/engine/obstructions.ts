import path from 'node:path';
import { isInside } from '../../files/paths';
import type { Disk } from '../disk';
import type { FileSource } from '../rules';
import { linkAsText } from './links';

/**
 * What stands where a source expects a folder: one that cannot be read, a link that leads nowhere, or a link that was
 * checked out as text. An agent passes over these in silence, so each is listed as a file that says what is wrong.
 */
export async function obstructionsOf(source: FileSource, disk: Disk): Promise<FileSource> {
  const { kind, folder } = source;
  await source.files;
  if (!folder) return { ...source, files: Promise.resolve([]) };
  const [beside, inside] = await Promise.all([disk.list(path.dirname(folder)), disk.list(folder)]);
  const suspects = [
    ...beside.files.filter((name) => name === path.basename(folder)).map(() => folder),
    ...inside.files.filter((name) => kind === 'skill' && !name.startsWith('.')).map((name) => path.join(folder, name)),
  ];
  const files = [...disk.unlisted].filter((each) => isInside(folder, each));
  for (const suspect of suspects) {
    const text = await disk.read(suspect);
    if ('failure' in text ? text.failure === 'missing' : await linkAsText(text, disk)) files.push(suspect);
  }
  return { ...source, files: Promise.resolve(files), judge: () => ({ findings: [] }) };
}
