import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Roster } from '../agents/roster';
import { displayPath } from '../files/paths';
import { unreadable } from '../files/read-text';
import { type FileSignature, fileSignature, isUnchanged } from '../files/signature';
import type { Installation } from '../installation/installation';
import type { LocatedProblem } from '../problem';
import { readUnpacked, readVsix } from './extension-packages';
import { MARKETPLACE_FILES, readList, readRecommendations } from './lists';
import { joined, unusable, type Installer, type Offers } from './offer';
import { catalogSources, type CatalogSource } from './sources';

export interface Catalog extends Offers {
  /** Its path, as people write it. */
  readonly name: string;
  readonly origin: CatalogSource['origin'];
}

export type CatalogReader = (installation: Installation, roster: Roster) => Promise<Catalog[]>;

/** Reads a file's offers, or gives undefined if there is no such file. */
type FileReader = (file: string, read: (file: string) => Promise<Offers>) => Promise<Offers | undefined>;

const MAX_FOLDER_ITEMS = 2000;
const NOTHING: Offers = { offers: [], problems: [] };

/** Reads every catalog, and opens again only the files that changed since the last time. */
export function catalogReader(): CatalogReader {
  let known = new Map<string, { signature: FileSignature; offers: Offers }>();
  return async (installation, { subject, inPlay }) => {
    // The editor's own agent has no command line, so its plugins are installed with another's.
    const agent = subject && [subject, ...inPlay].find(({ commands }) => commands);
    const installer = { ...installation.app, commands: agent?.commands };
    const seen = new Map<string, { signature: FileSignature; offers: Offers }>();
    const read = async (source: CatalogSource): Promise<Catalog> => {
      const readFile: FileReader = async (file, parse) => {
        const signature = fileSignature(file);
        if (!signature.stats) return undefined;
        const key = [agent?.id, source.origin, file].join();
        const earlier = known.get(key);
        const current = earlier && isUnchanged(earlier.signature) ? earlier : { signature, offers: await parse(file) };
        seen.set(key, current);
        return current.offers;
      };
      const name = displayPath(source.path, installation.places);
      return { name, origin: source.origin, ...(await readSource(source, installer, readFile)) };
    };
    const catalogs = await Promise.all((await catalogSources(installation, agent)).map(read));
    known = seen;
    return catalogs.filter(
      ({ origin, offers, problems }) => origin === 'setting' || offers.length + problems.length > 0,
    );
  };
}

export function problemsOf(catalogs: readonly Catalog[]): LocatedProblem[] {
  return catalogs.flatMap(({ problems }) => problems);
}

async function readSource(source: CatalogSource, installer: Installer, readFile: FileReader): Promise<Offers> {
  if (source.origin === 'recommendations') return (await readFile(source.path, readRecommendations)) ?? NOTHING;
  const parse = (file: string): Promise<Offers> => {
    if (/\.vsix$/i.test(file)) return readVsix(file, installer);
    return path.basename(file) === 'package.json'
      ? readUnpacked(file)
      : readList(file, installer, source.origin === 'agent');
  };
  let names: string[];
  try {
    if (!(await stat(source.path)).isDirectory()) return (await readFile(source.path, parse)) ?? NOTHING;
    names = (await readdir(source.path)).sort();
  } catch (error) {
    return unusable(source.path, `The catalog ${unreadable(error).reason}.`);
  }

  for (const file of MARKETPLACE_FILES) {
    const marketplace = await readFile(path.join(source.path, file), parse);
    if (marketplace) return marketplace;
  }
  if (source.origin !== 'setting') return NOTHING;
  if (names.length > MAX_FOLDER_ITEMS) {
    return unusable(source.path, `The folder has more than the limit of ${MAX_FOLDER_ITEMS} items.`);
  }
  const parts: Offers[] = [];
  // One at a time, since a .vsix is read whole.
  for (const name of names) {
    const file = path.join(source.path, name, /\.vsix$/i.test(name) ? '' : 'package.json');
    parts.push((await readFile(file, parse)) ?? NOTHING);
  }
  const all = joined(parts);
  if (all.offers.length + all.problems.length > 0 || !names.includes('package.json')) return all;
  return (await readFile(path.join(source.path, 'package.json'), parse)) ?? NOTHING;
}
