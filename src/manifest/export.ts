import { hashEntries } from './hash';
import { entriesOf, type Manifest } from './manifest';

/** The manifest as JSON. Its `tools` are those that a chat can be offered, in the form that `--tools` reads. */
export function exportManifest(manifest: Manifest): string {
  const tools = entriesOf(manifest, 'tool')
    .filter(({ state }) => state === 'on')
    .map(({ name, description, inputSchema, tags, capabilities, referenceName, source }) => {
      const declared = capabilities.filter(({ known }) => known === 'declared').map(({ id }) => id);
      const server = source.type === 'server' ? source.name : undefined;
      return { name, description, inputSchema, tags: [...new Set([...tags, ...declared])], referenceName, server };
    });
  const { entries, gaps, problems } = manifest;
  return `${JSON.stringify({ hash: hashEntries(entries), tools, entries, gaps, problems }, undefined, 2)}\n`;
}
