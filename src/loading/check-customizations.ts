import type { Installation } from '../installation/installation';
import { checkFiles } from './engine/check-files';
import { copilot } from '../agents/copilot/loading/sources';
import type { Customizations, AgentId } from './customizations';
import { Disk } from './disk';
import { forEachHarness } from './engine/conclude';
import type { Harness } from './rules';
import { local } from '../agents/local/loading/sources';
import { findNearMisses } from './placement/near-misses';
import { checkServers } from './engine/check-servers';
import { knownTools } from './tool-lists/known-tools';

export const HARNESSES: Readonly<Record<AgentId, Harness>> = { local, copilot };

export interface CheckOptions {
  /** The text of open editors by absolute path, judged in place of what is on disk. */
  readonly unsaved?: ReadonlyMap<string, string>;
}

/** Says of every customization file and MCP server whether each harness loads it, and why not. It only reads. */
export async function checkCustomizations(
  installation: Installation,
  { unsaved }: CheckOptions = {},
): Promise<Customizations> {
  const { roots, home } = installation.places;
  const context = { installation, disk: new Disk([...roots.map((root) => root.path), home], unsaved) };
  const [lookalikes, ...found] = await Promise.all([
    findNearMisses(context),
    ...Object.values(HARNESSES).map(async (harness) => ({ id: harness.id, sources: await harness.sources(context) })),
  ]);
  const sources = forEachHarness((id) => found.find((each) => each.id === id)?.sources ?? []);
  const serverSources = forEachHarness((id) => sources[id].filter((source) => source.kind === 'server'));
  const fileSources = forEachHarness((id) => sources[id].filter((source) => source.kind !== 'server'));

  const { servers, files: serverFiles } = await checkServers(serverSources, lookalikes, context);
  const tools = await knownTools(
    context,
    servers.map(({ name }) => name),
  );
  const files = await checkFiles(HARNESSES, fileSources, lookalikes, tools, context);
  return { files: [...files, ...serverFiles].sort((a, b) => (a.path < b.path ? -1 : 1)), servers };
}
