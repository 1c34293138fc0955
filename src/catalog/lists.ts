import path from 'node:path';
import * as z from 'zod';
import { MARKETPLACE_FOLDERS } from '../agents/other-products';
import { readJsonc, type JsonFile } from '../files/jsonc';
import { isRecord } from '../is-record';
import { describeIssue } from '../problem';
import { shellLine } from '../shell/quote';
import { registryServerSchema, serverOffer, unwrappedServer } from './mcp-registry';
import { joined, safeName, unusable, type Installer, type Offer, type Offers } from './offer';

/** Where a plugin marketplace keeps its list, below its root. */
export const MARKETPLACE_FILES = MARKETPLACE_FOLDERS.map((folder) => path.join(folder, 'marketplace.json'));

const MAX_PROBLEMS = 5;

const text = z.string().catch('');
const words = z.array(z.string()).catch([]);
const pluginSchema = z.object({ name: safeName, description: text, category: text, keywords: words, tags: words });

/** Reads a plugin marketplace or a list in the MCP Registry's format. An agent must first be told of a marketplace that is new to it. */
export async function readList(file: string, installer: Installer, isKnownToAgent: boolean): Promise<Offers> {
  const json = await readJsonc(file);
  const [problem] = json.problems;
  if (problem) return unusable(file, problem.message, problem.line);
  const root = Array.isArray(json.value) ? { servers: json.value } : isRecord(json.value) ? json.value : {};
  if (Array.isArray(root.plugins)) {
    const marketplace = safeName.safeParse(root.name).data;
    const install = (plugin: string): string[] => {
      const commands = installer.commands?.plugins;
      if (!marketplace || !commands)
        return [
          installer.surface === 'editor'
            ? `Search the Extensions view for @agentPlugins ${plugin}`
            : `Install the plugin ${plugin} from ${marketplaceRoot(file)}`,
        ];
      const register = isKnownToAgent ? [] : [commands.addMarketplace(marketplaceRoot(file))];
      return [...register, commands.install(plugin, marketplace)].map((words) => shellLine(words, installer));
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
  return readItems(file, json, 'servers', root.servers.map(unwrappedServer), registryServerSchema, (server) =>
    server.status === 'deleted' ? undefined : serverOffer(server, installer),
  );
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

function marketplaceRoot(file: string): string {
  const below = MARKETPLACE_FILES.find((suffix) => file.endsWith(path.sep + suffix));
  return below ? file.slice(0, -below.length - 1) : path.dirname(file);
}
