// People share one file between agents with symbolic links, which Git for Windows checks out as small text files.
import path from 'node:path';
import { displayPath } from '../../files/paths';
import { oneLine } from '../../text/markdown';
import { maskSecrets } from '../../text/secrets';
import type { AgentId } from '../customizations';
import type { Disk, TextFile } from '../disk';
import { finding, isBlocked, type Finding } from '../findings/finding';
import type { LoadingContext } from '../rules';
import type { JudgedFile } from './name-clashes';

/** The finding for a file that holds nothing but the path of another. */
export async function linkAsText({ file, text }: TextFile, disk: Disk): Promise<Finding | undefined> {
  const [, written] = /^(?=.*[./])([\w.][\w ./-]{0,250}\w\/?)\n?$/.exec(text) ?? [];
  if (written === undefined || !(await disk.exists(path.resolve(path.dirname(file), written)))) return undefined;
  return finding('link-as-text', { data: { target: oneLine(maskSecrets(written)) } });
}

/** The files that are one file on disk, in groups. */
export async function linkedGroups(judged: readonly JudgedFile[], disk: Disk): Promise<JudgedFile[][]> {
  const groups = new Map<string, JudgedFile[]>();
  const realPaths = await Promise.all(judged.map(({ file }) => disk.realPath(file)));
  for (const [index, each] of judged.entries()) {
    const key = `${each.kind} ${realPaths[index]}`;
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()].filter(({ length }) => length > 1);
}

/** Gives all paths of one file the verdict of the path that the agent loads, which alone keeps the cost and warnings. */
export function shareVerdict(group: readonly JudgedFile[], id: AgentId, { installation }: LoadingContext): void {
  const found = group
    .filter(({ results }) => results[id])
    .sort((a, b) => (a.claims[id]?.rank ?? 0) - (b.claims[id]?.rank ?? 0));
  const first = found.find(({ findings }) => !isBlocked(findings[id])) ?? found[0];
  const result = first?.results[id];
  if (!first || !result) return;
  for (const other of group.filter((each) => each !== first && each.findings[id])) {
    if (other.results[id] && other.results[id].name !== result.name) continue;
    other.results[id] = { ...result, identity: undefined, promptText: undefined };
    other.findings[id] = first.findings[id]?.filter(({ effect }) => effect !== 'degrades');
    other.sameAs[id] = displayPath(first.file, installation.places);
  }
}
