import path from 'node:path';
import * as z from 'zod';
import type { Installation } from '../../installation/installation';
import { Disk } from '../../loading/disk';
import { copilotCache, copilotHome } from './home';

const localSource = z.object({ source: z.object({ path: z.string() }) });
const settingsSchema = z.object({
  extraKnownMarketplaces: z.record(z.string(), localSource.optional().catch(undefined)),
});

/** The marketplaces that Copilot has cloned, and the folders that its settings name. */
export async function marketplaces(installation: Installation): Promise<string[]> {
  const disk = new Disk();
  const cache = path.join(copilotCache(installation), 'marketplaces');
  const [clones, settings] = await Promise.all([
    disk.list(cache),
    disk.json(path.join(copilotHome(installation), 'settings.json')),
  ]);
  const named = Object.values(settingsSchema.safeParse(settings).data?.extraKnownMarketplaces ?? {})
    .flatMap((marketplace) => marketplace?.source.path ?? [])
    .filter((folder) => path.isAbsolute(folder));
  return [...clones.folders.map((name) => path.join(cache, name)), ...named];
}
