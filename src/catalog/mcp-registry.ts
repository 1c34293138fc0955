// The MCP Registry's format for a server, and the command that adds one.
import * as z from 'zod';
import type { ServerToAdd } from '../agents/agent';
import { isRecord } from '../is-record';
import { shellLine, shellWord } from '../shell/quote';
import { safeName, type Installer, type Offer } from './offer';
import { argumentSchema, argumentWords } from './registry-arguments';

const text = z.string().catch('');
const variables = z.array(z.object({ name: z.string(), isRequired: z.boolean().catch(false) })).catch([]);
const packageSchema = z.object({
  registryType: text,
  identifier: safeName,
  environmentVariables: variables,
  packageArguments: z.array(argumentSchema).catch([]),
});
export const registryServerSchema = z.object({
  name: safeName,
  title: text,
  description: text,
  packages: z.array(z.unknown()).catch([]),
  remotes: z.array(z.object({ type: text, url: text })).catch([]),
  status: text,
});
/** The registry's API wraps each server, and keeps its status beside it. Older lists have it in the server. */
const statusSchema = z.object({
  _meta: z.object({ 'io.modelcontextprotocol.registry/official': z.object({ status: z.string() }) }),
});

const RUNNERS: ReadonlyMap<string, readonly string[]> = new Map([
  ['npm', ['npx', '-y']],
  ['pypi', ['uvx']],
  ['oci', ['docker', 'run', '-i', '--rm']],
  ['nuget', ['dnx', '--yes']],
]);

export function unwrappedServer(item: unknown): unknown {
  if (!isRecord(item)) return item;
  const official = statusSchema.safeParse(item).data?._meta['io.modelcontextprotocol.registry/official'];
  return { ...(isRecord(item.server) ? item.server : item), ...official };
}

export function serverOffer(server: z.output<typeof registryServerSchema>, installer: Installer): Omit<Offer, 'file'> {
  const { name, title, description, packages, remotes } = server;
  const key = name.slice(name.lastIndexOf('/') + 1);
  const runnable = packages
    .map((item) => packageSchema.safeParse(item).data)
    .find((item) => item && RUNNERS.has(item.registryType));
  const [command, ...args] = runnable
    ? [
        ...(RUNNERS.get(runnable.registryType) ?? []),
        runnable.identifier,
        ...runnable.packageArguments.flatMap(argumentWords),
      ]
    : [];
  const remote = remotes.find(({ url }) => /^https?:\/\/[\w.:-]+(\/[\w./-]*)?$/.test(url));
  const type = remote?.type === 'sse' ? 'sse' : 'http';
  const add = (definition: ServerToAdd): string => {
    if (installer.surface === 'editor') return `code --add-mcp ${jsonWord({ name: key, ...definition }, installer)}`;
    return installer.commands
      ? shellLine(installer.commands.addServer(key, definition), installer)
      : `Add to the MCP settings: ${JSON.stringify({ [key]: definition })}`;
  };
  let install = `Search the Extensions view for @mcp ${key}`;
  if (command) install = add({ command, args });
  else if (remote) install = add({ type, url: remote.url });
  const needs = runnable?.environmentVariables.filter(({ isRequired }) => isRequired).map((variable) => variable.name);
  return {
    kind: 'server',
    name,
    title: title || key,
    description,
    keywords: runnable?.identifier ?? '',
    install: [install],
    needs,
  };
}

/** The JSON holds only words that were checked to be plain, so its own quotes are all that needs care. */
function jsonWord(value: object, installer: Installer): string {
  const json = JSON.stringify(value);
  return installer.platform === 'win32' ? JSON.stringify(json) : shellWord(json, installer);
}
