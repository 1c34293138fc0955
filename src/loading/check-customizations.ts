import { displayPath } from '../files/paths';
import type { Installation } from '../installation/installation';
import type { Customizations } from './customizations';
import { Disk } from './disk';
import { checkFiles } from './engine/check-files';
import { checkServers } from './engine/check-servers';
import { findNearMisses } from './placement/near-misses';
import type { Lineup, LoadingContext } from './rules';

/**
 * Says of every customization file and MCP server whether each agent loads it, and why not. It only reads.
 * Another `disk` shows it the files as they would be: with unsaved edits, or after a fix.
 * `focus` is a file whose folders are searched for instructions however deep or far off they lie.
 * `kinds` narrows it to a quick check: see `LoadingContext`.
 */
export async function checkCustomizations(
  installation: Installation,
  lineup: Lineup,
  disk = new Disk(),
  focus?: string,
  kinds?: LoadingContext['kinds'],
): Promise<Customizations> {
  const context = { installation, lineup, disk, focus, kinds };
  const [nearMisses, ...searches] = await Promise.all([
    kinds ? [] : findNearMisses(context),
    ...lineup.reported.map(async (agent) => ({
      agent,
      sources: (await agent.loading.sources(context)).filter(({ kind }) => kinds?.includes(kind) ?? true),
    })),
  ]);
  const { servers, files: serverFiles } = await checkServers(
    searches.map(({ agent, sources }) => ({ agent, sources: sources.filter((source) => source.kind === 'server') })),
    nearMisses,
    context,
  );
  const files = await checkFiles(
    searches.map(({ agent, sources }) => ({ agent, sources: sources.filter((source) => source.kind !== 'server') })),
    nearMisses,
    servers.map(({ name }) => name),
    context,
  );
  const notSearched = [...context.disk.gaps].map(([folder, reason]) => {
    const shown = displayPath(folder, installation.places);
    return `${shown === '.' ? 'The workspace' : `The folder ${shown}`} ${reason}.`;
  });
  return {
    files: [...files, ...serverFiles].sort((a, b) => (a.path < b.path ? -1 : 1)),
    servers,
    notSearched: notSearched.sort(),
  };
}
