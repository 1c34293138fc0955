// A file that no agent finds is no mistake if something else in the project uses it.
import path from 'node:path';
import { displayPath, isInside, posixRelative } from '../../files/paths';
import { isRecord } from '../../is-record';
import type { Disk } from '../disk';
import { finding, type Finding } from '../findings/finding';
import { ancestors } from '../parent-folders';
import type { LoadingContext } from '../rules';

export async function usedElsewhere(
  file: string,
  root: string,
  { disk, installation: { places } }: LoadingContext,
): Promise<Finding | undefined> {
  const manifest = await shippingManifest(file, root, disk);
  if (manifest) return finding('shipped-file', { data: { manifest: displayPath(manifest, places) } });
  const workflow = await namingWorkflow(file, root, disk);
  if (!workflow) return undefined;
  return finding('shipped-file', {
    message: `It is not where agents look, but ${displayPath(workflow, places)} names it, so a workflow may pass it on.`,
    fix: 'Nothing needs to change, unless chats should have it too.',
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

async function namingWorkflow(file: string, root: string, disk: Disk): Promise<string | undefined> {
  const relative = posixRelative(root, file);
  // A bare name such as `agents.md` is too common to show anything.
  if (!relative.includes('/')) return undefined;
  for (const workflow of await disk.walk(path.join(root, '.github', 'workflows'), { depth: 0 })) {
    const read = await disk.read(workflow);
    if ('text' in read && read.text.includes(relative)) return workflow;
  }
  return undefined;
}
