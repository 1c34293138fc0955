import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Call } from '../call/call';
import { readGate, type ReadGate } from '../docs/gate';
import type { TopicRoute } from '../docs/results';

/** Where the packaged manual is. Its paths are absolute, and are for the model only while the gate is open. */
export interface DocsProfile {
  readonly docsPath: string;
  readonly readmePath: string;
  readonly examplesPath: string | null;
  readonly routes: readonly TopicRoute[];
  readonly gate: ReadGate;
}

/** Reads the manual alone, so it is quick however large the workspace is. */
export async function docsProfile(call: Call): Promise<DocsProfile> {
  const { product, onlyDocs } = call.installation.places;
  const [[manual], names] = await Promise.all([
    onlyDocs ? [] : call.host.docs.ask('topics', { source: 'manual' }, call),
    readdir(product).catch((): string[] => []),
  ]);
  return {
    docsPath: path.join(product, 'docs'),
    // Packaging turns README.md into readme.md.
    readmePath: path.join(product, names.find((name) => name.toLowerCase() === 'readme.md') ?? 'README.md'),
    examplesPath: names.includes('examples') ? path.join(product, 'examples') : null,
    routes: manual?.routes ?? [],
    gate: readGate(call.installation, call.caller.offeredTools, call.roster.asking?.title),
  };
}
