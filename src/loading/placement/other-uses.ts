// A file that no agent finds is no mistake if something else in the project uses it.
import path from 'node:path';
import { displayPath, isInside, posixRelative } from '../../files/paths';
import { isRecord } from '../../is-record';
import type { Disk } from '../disk';
import { finding, type Finding } from '../findings/finding';
import { ancestors } from '../parent-folders';
import type { LoadingContext } from '../rules';
import { fixedNames } from './audience';

export async function usedElsewhere(
  file: string,
  root: string,
  { disk, lineup, installation: { places } }: LoadingContext,
): Promise<Finding | undefined> {
  const manifest = await shippingManifest(file, root, disk);
  if (manifest) return finding('shipped-file', { data: { manifest: displayPath(manifest, places) } });
  const relative = posixRelative(root, file);
  const workflows = await disk.walk(path.join(root, '.github', 'workflows'), { depth: 0 });
  const workflow = await firstNaming(relative, workflows, disk);
  if (workflow) {
    return finding('shipped-file', {
      message: `It is not where agents look, but ${displayPath(workflow, places)} names it, so a workflow may pass it on.`,
      fix: 'Nothing needs to change, unless chats should have it too.',
    });
  }
  const standing = fixedNames(lineup.products).map((name) => path.join(root, name));
  const instructions = await firstNaming(relative, standing, disk);
  if (!instructions) return undefined;
  return finding('shipped-file', {
    message: `It is not where agents look, but ${displayPath(instructions, places)} names it, so the model may read it.`,
    fix: 'Nothing needs to change, unless it should load by itself.',
  });
}

/** The `package.json` of an editor extension that contributes the file. */
async function shippingManifest(file: string, root: string, disk: Disk): Promise<string | undefined> {
  for (const folder of ancestors(path.dirname(file)).filter((each) => isInside(root, each))) {
    const manifest = path.join(folder, 'package.json');
    const read = await disk.read(manifest);
    if ('failure' in read || !read.text.includes(`${posixRelative(folder, file)}"`)) continue;
    const value = await disk.json(manifest);
    if (isRecord(value) && value.contributes) return manifest;
  }
  return undefined;
}

async function firstNaming(relative: string, files: readonly string[], disk: Disk): Promise<string | undefined> {
  // A bare name such as `agents.md` is too common to show anything.
  if (!relative.includes('/')) return undefined;
  for (const file of files) {
    const read = await disk.read(file);
    if ('text' in read && read.text.includes(relative)) return file;
  }
  return undefined;
}
