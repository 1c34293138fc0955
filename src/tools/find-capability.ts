import { z } from 'zod';
import type { Roster } from '../agents/roster';
import { capabilitiesIn } from '../capabilities/infer';
import { BY_SHELL } from '../capabilities/vocabulary';
import { marketplaceSearch, offersFor } from '../catalog/advice';
import { problemsOf } from '../catalog/catalogs';
import type { Installation } from '../installation/installation';
import type { Customizations } from '../loading/customizations';
import { candidateOf, shortlist } from '../lookup/candidate';
import type { Found } from '../lookup/found';
import type { Findable } from '../lookup/listings';
import { obstacleOf } from '../lookup/obstacle';
import { judge } from '../lookup/verdict';
import { entriesOf, KINDS, type Entry, type Kind, type Manifest } from '../manifest/manifest';
import { listed, oneLine } from '../text/markdown';
import { citationsOf, renderFound, worthListing } from './render/candidates';
import { queryText, type Tool } from './tool';

const DEFAULT_LIMIT = 5;
const MAX_SERVER_NAMES = 5;
const WORKBENCH_KINDS: readonly (Kind | undefined)[] = [undefined, 'command', 'setting'];
const INSTALLABLE_KINDS: readonly Kind[] = ['tool', 'server', 'skill', 'agent', 'extension'];

const input = z.object({ need: queryText, kind: z.enum(KINDS).optional() });

export const findCapability: Tool<typeof input, Found> = {
  name: 'find_capability',
  title: 'Find Capability',
  icon: 'lightbulb',
  description:
    'Can you do this here? Finds the tool, MCP server, skill, command, keyboard shortcut or setting for a need in plain words, and says if it is off, installable or missing.',
  summary: 'Says whether something here meets a need, is switched off, or could be installed.',
  whenCut: 'Pass a name to describe_capability, or a kind to narrow the search.',
  input,

  async run({ need, kind }, call) {
    const { host, caller, installation, roster } = call;
    const [manifest, workbench] = await Promise.all([
      call.manifest(),
      WORKBENCH_KINDS.includes(kind) ? call.workbench() : undefined,
    ]);
    const limit = caller.limit ?? DEFAULT_LIMIT;
    const wanted = capabilitiesIn(need);
    const missing = wanted.filter((capability) => manifest.gaps.includes(capability));
    const isGap = missing.length > 0 && missing.length === wanted.length;
    const isForShell = isGap && (kind ?? 'tool') === 'tool' && missing.every((capability) => BY_SHELL.has(capability));
    const shell = isForShell ? shellTool(manifest, roster) : undefined;
    const ranked = host.finder(manifest, workbench).search(need, (item) => isOfKind(item, kind));
    const { verdict, matches, isClose } = judge({ need, isGap, shell, roster }, ranked);
    const candidates = shortlist(matches, limit).map((match) => candidateOf(match, workbench, roster));

    const partial = blindSpotsFor(kind, roster, installation);
    const gaps = partial.length > 0 || (isClose && verdict !== 'blocked') ? [] : missing;
    const found = { verdict, candidates, gaps, unseen: [], nothingVisible: false, problems: [] };
    if (isClose) return found;

    const catalogs = kind === undefined || INSTALLABLE_KINDS.includes(kind) ? await call.catalogs() : [];
    const covered = verdict === 'maybe' && !isGap ? (ranked[0]?.coverage ?? 0) : 0;
    const offers = catalogs.length > 0 ? offersFor(need, kind, manifest, host.offerFinder(catalogs), covered) : [];
    const unseen = [
      ...partial,
      ...restingServers(kind, manifest),
      ...brokenServerFiles(await call.customizations()),
      ...(workbench?.blindSpots ?? []),
    ];
    const unsure = { ...found, unseen, problems: problemsOf(catalogs) };
    if (offers.length > 0)
      return { ...unsure, verdict: 'installable', candidates: [...offers, ...candidates].slice(0, limit) };
    if (verdict !== 'none') return unsure;
    const nothingVisible = partial.length > 0;
    return { ...unsure, verdict: nothingVisible ? 'maybe' : 'none', nothingVisible, search: marketplaceSearch(need) };
  },

  render: renderFound,
  cite: (found) => (found.search === undefined ? citationsOf(worthListing(found)) : []),
};

/** What keeps this host from saying that nothing of a kind exists. A `--tools` file is the caller's whole view. */
function blindSpotsFor(kind: Kind | undefined, { asking }: Roster, { app, toolView }: Installation): string[] {
  if (kind === undefined || kind === 'tool') {
    if (toolView === 'unseen') return ['Outside the editor, the caller’s built-in tools cannot be seen.'];
    return toolView === 'registry' && asking && !asking.isEditorNative
      ? [`${asking.title}’s own built-in tools cannot be seen.`]
      : [];
  }
  const isEditors = kind === 'command' || kind === 'setting' || kind === 'extension';
  return isEditors && app.surface !== 'editor' ? [`Outside the editor, its ${kind}s cannot be seen.`] : [];
}

/** A server that has not started stands for its tools. */
function isOfKind(item: Findable, kind: Kind | undefined): boolean {
  return kind === undefined || item.kind === kind || (kind === 'tool' && item.kind === 'server' && !item.started);
}

function shellTool(manifest: Manifest, roster: Roster): Entry | undefined {
  return entriesOf(manifest, 'tool').find(
    (tool) => tool.offered && !obstacleOf(tool, roster) && tool.capabilities.some(({ id }) => id === 'shell.run'),
  );
}

function restingServers(kind: Kind | undefined, manifest: Manifest): string[] {
  const names = entriesOf(manifest, 'server')
    .filter((server) => !server.started && server.source.type !== 'extension' && isOfKind(server, kind))
    .map(({ name }) => oneLine(name, 40));
  return names.length > 0
    ? [`The tools of these MCP servers are not known yet: ${listed(names, MAX_SERVER_NAMES)}.`]
    : [];
}

/** A file that cannot be parsed may hold servers that are in no list. */
function brokenServerFiles({ files }: Customizations): string[] {
  return files
    .filter(({ kind }) => kind === 'server')
    .flatMap(({ path, problems }) =>
      problems
        .filter(({ severity }) => severity === 'error')
        .slice(0, 1)
        .map(({ line, message }) => `${path}:${line} may hide servers. ${message}`),
    )
    .slice(0, MAX_SERVER_NAMES);
}
