import * as z from 'zod';
import { showCapability } from '../action';
import type { Call } from '../call/call';
import { adviceFrom, installedIn, marketplaceSearch, subjectOf, type Advice } from '../catalog/advice';
import { problemsOf } from '../catalog/catalogs';
import { MAX_BRIEF_LENGTH } from '../lookup/candidate';
import type { Findable } from '../lookup/listings';
import { isPlausible } from '../lookup/ranker/thresholds';
import { entriesOf, type ExtensionEntry, type Manifest } from '../manifest/manifest';
import type { LocatedProblem } from '../problem';
import { addServerLine } from '../profile/add-server';
import { bullets, counted, joinBlocks, listed, oneLine, plain, quoted } from '../text/markdown';
import { MODEL, type Reader } from '../text/reader';
import {
  citationsOf,
  namesText,
  nameText,
  obstacleText,
  searchAdvice,
  stepsText,
  unreadCatalogs,
} from './render/candidates';
import { MAX_QUERY_LENGTH, type Tool } from './tool';

type Installed = Pick<ExtensionEntry, 'name' | 'description' | 'state' | 'reason' | 'fix' | 'adds'>;
type Available = Omit<Advice, 'keywords'>;

export interface CatalogAnswer {
  /** Extensions and plugins. With no query, built-in ones are listed only if they add something to chat. */
  readonly installed: readonly Installed[];
  /** What is not installed, those that the workspace recommends first. */
  readonly available: readonly Available[];
  /** How many more are available than are listed. */
  readonly unlisted: number;
  readonly catalogs: readonly { readonly name: string; readonly offers: number }[];
  readonly problems: readonly LocatedProblem[];
  /** What the person can search the Extensions view for. Only with a query. */
  readonly search?: string;
  /** False outside the editor, where it is not known which extensions are installed. */
  readonly seesEditor: boolean;
  /** The asking agent's command that adds an MCP server. */
  readonly addServer?: string;
}

const DEFAULT_LIMITS = { query: 5, all: 20 };
const MAX_DESCRIBED = 20;

const query = z
  .string()
  .trim()
  .refine((text) => text.length <= MAX_QUERY_LENGTH, `is longer than the limit of ${MAX_QUERY_LENGTH} characters`);
const input = z.object({ query: query.optional() });

export const extensionsCatalog: Tool<typeof input, CatalogAnswer> = {
  name: 'extensions_catalog',
  title: 'Extensions Catalog',
  icon: 'extensions',
  description:
    'List or search extensions, plugins and MCP servers: installed, recommended or on offer, and how to install them.',
  summary: 'Lists what is installed, recommended and on offer in catalogs on disk.',
  whenCut: 'Pass a query to narrow the list.',
  input,

  async run({ query }, call) {
    const [manifest, catalogs] = await Promise.all([call.manifest(), call.catalogs()]);
    const isInstalled = installedIn(manifest);
    const offers = query
      ? call.host
          .offerFinder(catalogs)
          .search(subjectOf(query).trim() || query)
          .filter(isPlausible)
          .map(({ item }) => item)
      : adviceFrom(catalogs).sort((a, b) => Number(b.recommended) - Number(a.recommended));
    const available = offers.filter((offer) => !isInstalled(offer));
    const limit = call.caller.limit ?? DEFAULT_LIMITS[query ? 'query' : 'all'];
    const installed = query
      ? extensionsFor(query, manifest, call).slice(0, limit)
      : entriesOf(manifest, 'extension').filter(({ builtin, adds }) => !builtin || adds.length > 0);
    return {
      installed: installed.map(({ name, description, state, reason, fix, adds }) => {
        return { name, description: oneLine(description, MAX_BRIEF_LENGTH), state, reason, fix, adds };
      }),
      available: available
        .slice(0, limit)
        .map(({ kind, name, title, description, install, needs, catalog, recommended, file }) => {
          return {
            kind,
            name,
            title,
            description: oneLine(description, MAX_BRIEF_LENGTH),
            install,
            needs,
            catalog,
            recommended,
            file,
          };
        }),
      unlisted: Math.max(0, available.length - limit),
      catalogs: catalogs.map(({ name, offers }) => ({ name, offers: offers.length })),
      problems: problemsOf(catalogs),
      search: query ? marketplaceSearch(query) : undefined,
      seesEditor: call.installation.app.surface === 'editor',
      addServer: addServerLine(call),
    };
  },

  render(answer, reader = MODEL) {
    const { installed, available, unlisted, catalogs, problems, search, seesEditor } = answer;
    const isNotable = ({ adds, state }: Installed): boolean =>
      search !== undefined || adds.length > 0 || state === 'off';
    const notable = installed.filter(isNotable).slice(0, MAX_DESCRIBED);
    const others = installed.filter((extension) => !notable.includes(extension)).map(({ name }) => name);
    const sources = catalogs.map(({ name, offers }) => `${nameText(name)} (${offers})`);
    return joinBlocks(
      headline(answer),
      unreadCatalogs(problems),
      notable.length > 0 && `Installed:\n\n${bullets(notable.map((extension) => installedLine(extension, reader)))}`,
      available.length > 0 &&
        `Not installed${reader.say(' (only the person installs)', '')}:\n\n${bullets([...available.map(availableLine), unlisted > 0 && `and ${unlisted} more`])}`,
      others.length > 0 && `${notable.length > 0 ? 'Also installed' : 'Installed'}: ${namesText(others, 60)}.`,
      !seesEditor && 'Outside the editor, it is not known which extensions are installed.',
      search !== undefined && available.length === 0 && searchAdvice(search, answer, reader),
      sources.length > 0
        ? `Catalogs: ${listed(sources, 10)}.`
        : 'There is no catalog on disk; the setting `selfKnowledge.catalogs` adds some.',
    );
  },

  cite: ({ available }) =>
    citationsOf([...new Map(available.map(({ catalog, file }) => [file, { name: catalog, file }])).values()]),
};

/** The extensions that match, or that bring something that does. */
function extensionsFor(text: string, manifest: Manifest, { host }: Call): ExtensionEntry[] {
  const byName = new Map(entriesOf(manifest, 'extension').map((extension) => [extension.name, extension]));
  const ownerOf = (item: Findable): ExtensionEntry | undefined => {
    if (item.kind === 'extension') return item;
    return 'source' in item && ['extension', 'plugin'].includes(item.source.type)
      ? byName.get(item.source.id ?? item.source.name)
      : undefined;
  };
  const matches = host.finder(manifest).search(text, (item) => ownerOf(item) !== undefined);
  const close = matches.filter((match) => isPlausible(match) && match.headCoverage >= 0.5);
  return [...new Set(close.flatMap(({ item }) => ownerOf(item) ?? []))];
}

function headline({ installed, available, unlisted, problems, search }: CatalogAnswer): string {
  const counts = `${installed.length} installed, ${counted(available.length + unlisted, 'more', 'more')} available`;
  if (search === undefined) return `Extensions, plugins and servers: ${counts}.`;
  if (installed.length + available.length > 0) return `Matches: ${counts}.`;
  return problems.length > 0
    ? 'It is not known whether a catalog offers this.'
    : 'No match on disk. The Marketplace was not searched.';
}

function installedLine(extension: Installed, reader: Reader): string {
  const { name, description, state, adds } = extension;
  const parts = [
    reader.link(nameText(name), showCapability({ kind: 'extension', name })),
    adds.length > 0 && `(${adds.join(', ')})`,
    description && quoted(description, 120),
  ];
  return [...parts, state === 'off' && `Off. ${obstacleText(extension)}`].filter(Boolean).join(' ');
}

function availableLine({ kind, name, description, install, needs = [], recommended }: Available): string {
  const parts = [
    `${nameText(name)} (${plain(kind)}${recommended ? ', recommended by the workspace' : ''})`,
    description && quoted(description),
    `Install: ${stepsText(install)}.`,
    needs.length > 0 && `It needs ${namesText(needs, 10)}.`,
  ];
  return parts.filter(Boolean).join(' ');
}
