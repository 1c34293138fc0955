import { displayPath } from '../../files/paths';
import type { Places } from '../../installation/installation';
import type { FileSource, ServerSource } from '../rules';
import { finding, type Finding } from './finding';

/** A fault in an agent's settings on which it refuses to start. */
export interface StartFault {
  /** The absolute path. */
  readonly file: string;
  readonly cause: Finding;
}

export function doesNotStart({ file, cause }: StartFault, places: Places): Finding {
  const data = { path: displayPath(file, places), line: cause.line ?? 1, cause: cause.message };
  return finding('agent-does-not-start', { data, fix: `In ${data.path}: ${cause.fix}` });
}

/** The sources of an agent that works in one folder: each of the workspace's is judged as if a chat started there. */
export async function startedInEachRoot(
  places: Places,
  start: (cwd: string | undefined) => Promise<{ fault?: StartFault; sources: readonly (FileSource | ServerSource)[] }>,
): Promise<(FileSource | ServerSource)[]> {
  const folders = places.roots.length > 0 ? places.roots.map(({ path }) => path) : [undefined];
  const chats = await Promise.all(folders.map(start));
  return chats.flatMap(({ fault, sources }) => stoppedBy(fault, sources, places));
}

/** The sources of an agent that does not start. The faulty file gets the cause, and all others point to it. */
export function stoppedBy(
  fault: StartFault | undefined,
  sources: readonly (FileSource | ServerSource)[],
  places: Places,
): readonly (FileSource | ServerSource)[] {
  if (!fault) return sources;
  const own = { ...fault.cause, message: `${fault.cause.message} The agent does not start.` };
  const stopped = doesNotStart(fault, places);
  return sources.map((source) =>
    source.kind === 'server'
      ? {
          ...source,
          findings: [],
          judgeFile: ({ file }) => (file === fault.file ? [own] : []),
          judgeServer: ({ file }) => (file.file === fault.file ? [] : [stopped]),
        }
      : { ...source, findings: [stopped] },
  );
}
