import path from 'node:path';
import { z } from 'zod';
import type { ServerToAdd } from '../agents/agent';
import { MARKETPLACE_FOLDERS } from '../agents/other-products';
import { readJsonc, type JsonFile } from '../files/jsonc';
import { isRecord } from '../is-record';
import { describeIssue } from '../problem';
import { shellLine, shellWord } from '../shell/quote';
import { joined, unusable, type Offer, type Offers, type Installer } from './offer';
import { argumentSchema, argumentWords } from './registry-arguments';

/** Where a plugin marketplace keeps its list, below its root. */
export const MARKETPLACE_FILES = MARKETPLACE_FOLDERS.map((folder) => path.join(folder, 'marketplace.json'));

const MAX_PROBLEMS = 5;

const text = z.string().catch('');
const words = z.array(z.string()).catch([]);
/** A name goes into a command that the person may run. */
const safeName = z.string().regex(/^[\w@][\w@./:-]{0,200}$/, 'is not a valid name');

const pluginSchema = z.object({ name: safeName, description: text, category: text, keywords: words, tags: words });

const variables = z.array(z.object({ name: z.string(), isRequired: z.boolean().catch(false) })).catch([]);
const packageSchema = z.object({
  registryType: text,
  identifier: safeName,
  environmentVariables: variables,
  packageArguments: z.array(argumentSchema).catch([]),
});
const serverSchema = z.object({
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

/** Reads a plugin marketplace or a list in the MCP Registry's format. An agent must first be told of a marketplace that is new to it. */
export async function readList(file: string, shell: Installer, isKnownToAgent: boolean): Promise<Offers> {
  const json = await readJsonc(file);
  const [problem] = json.problems;
  if (problem) return unusable(file, problem.message, problem.line);
  const root = Array.isArray(json.value) ? { servers: json.value } : isRecord(json.value) ? json.value : {};
  if (Array.isArray(root.plugins)) {
    const marketplace = safeName.safeParse(root.name).data;
    const install = (plugin: string): string[] => {
      const commands = shell.commands?.plugins;
      if (!marketplace || !commands)
        return [
          shell.surface === 'editor'
            ? `Search the Extensions view for @agentPlugins ${plugin}`
            : `Install the plugin ${plugin} from ${marketplaceRoot(file)}`,
        ];
      const register = isKnownToAgent ? [] : [commands.addMarketplace(marketplaceRoot(file))];
      return [...register, commands.install(plugin, marketplace)].map((words) => shellLine(words, shell));
    };
    return readItems(
      file,
      json,
      'plugins',
      root.plugins,
      pluginSchema,
      ({ name, description, category, keywords, tags }) => ({
        kind: 'plugin',
        name,
        description,
        keywords: [category, ...keywords, ...tags].join(' '),
        install: install(name),
      }),
    );
  }
  if (!Array.isArray(root.servers)) return unusable(file, 'It is no catalog: it has no list of plugins or servers.');
  return readItems(file, json, 'servers', root.servers.map(unwrapped), serverSchema, (server) =>
    server.status === 'deleted' ? undefined : serverOffer(server, shell),
  );
}

function unwrapped(item: unknown): unknown {
  if (!isRecord(item)) return item;
  const official = statusSchema.safeParse(item).data?._meta['io.modelcontextprotocol.registry/official'];
  return { ...(isRecord(item.server) ? item.server : item), ...official };
}

/** What `.vscode/extensions.json` recommends. */
export async function readRecommendations(file: string): Promise<Offers> {
  const json = await readJsonc(file);
  const [problem] = json.problems;
  if (problem) return unusable(file, problem.message, problem.line);
  const ids = (isRecord(json.value) ? json.value.recommendations : undefined) ?? [];
  if (!Array.isArray(ids)) return unusable(file, 'recommendations is not a list.', json.lineOf(['recommendations']));
  const idSchema = z.string().regex(/^[a-z0-9][\w-]*\.[a-z0-9][\w-]*$/i, 'is not publisher.name');
  return readItems(file, json, 'recommendations', ids, idSchema, (name) => {
    return { kind: 'extension', name, description: '', keywords: '', install: [`code --install-extension ${name}`] };
  });
}

function readItems<Schema extends z.ZodType>(
  file: string,
  json: JsonFile,
  key: string,
  items: readonly unknown[],
  schema: Schema,
  offerOf: (item: z.output<Schema>) => Omit<Offer, 'file'> | undefined,
): Offers {
  // A registry lists each version of a server, the newest last.
  const offers = new Map<string, Offer>();
  const failures: Offers[] = [];
  for (const [index, item] of items.entries()) {
    const parsed = schema.safeParse(item);
    const offer = parsed.success ? offerOf(parsed.data) : undefined;
    if (offer) offers.set(offer.name, { ...offer, file });
    if (!parsed.error || failures.length === MAX_PROBLEMS) continue;
    const line = json.lineOf(Array.isArray(json.value) ? [index] : [key, index]);
    failures.push(unusable(file, `This entry is left out: ${describeIssue(parsed.error)}.`, line));
  }
  return { ...joined(failures), offers: [...offers.values()] };
}

function serverOffer(server: z.output<typeof serverSchema>, shell: Installer): Omit<Offer, 'file'> {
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
    if (shell.surface === 'editor') return `code --add-mcp ${jsonWord({ name: key, ...definition }, shell)}`;
    return shell.commands
      ? shellLine(shell.commands.addServer(key, definition), shell)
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
function jsonWord(value: object, shell: Installer): string {
  const json = JSON.stringify(value);
  return shell.platform === 'win32' ? JSON.stringify(json) : shellWord(json, shell);
}

function marketplaceRoot(file: string): string {
  const below = MARKETPLACE_FILES.find((suffix) => file.endsWith(path.sep + suffix));
  return below ? file.slice(0, -below.length - 1) : path.dirname(file);
}
