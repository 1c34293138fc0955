import * as z from 'zod';
import type { Roster } from '../agents/roster';
import { surroundingsOf, withDenials } from '../call/surroundings';
import { BEYOND_A_SHELL, type Capability } from '../capabilities/vocabulary';
import { marketplaceSearch, offersFor } from '../catalog/advice';
import { problemsOf } from '../catalog/catalogs';
import type { Offer } from '../catalog/offer';
import { hidingPlaces, missingFromView } from '../lookup/blind-spots';
import { candidateOf, shortlist, type Scored } from '../lookup/candidate';
import { decide, isCertain } from '../lookup/decide';
import type { Found } from '../lookup/found';
import { inventoryOf } from '../lookup/inventory';
import { findableKey, type Findable } from '../lookup/listings';
import { obstacleOf } from '../lookup/obstacle';
import { asksForJustMain, phrasingOf } from '../lookup/phrasing';
import type { Match } from '../lookup/ranker/match';
import { isRelated } from '../lookup/ranker/thresholds';
import { collectRoutes, isEligible, type ItemRoute, type Surroundings } from '../lookup/routes/collect';
import { KINDS, type Entry, type Kind } from '../manifest/manifest';
import { addServerLine } from '../profile/add-server';
import { buttonsFor, citationsOf } from './render/candidates';
import { renderFound, worthListing } from './render/found';
import { queryText, type Tool } from './tool';

const DEFAULT_LIMIT = 5;
const INSTALLABLE_KINDS: readonly Kind[] = ['tool', 'server', 'skill', 'agent', 'extension'];

const input = z.object({ need: queryText, kind: z.enum(KINDS).optional() });

export const findCapability: Tool<typeof input, Found> = {
  name: 'find_capability',
  title: 'Find Capability',
  icon: 'lightbulb',
  description:
    'Can you do this here? Finds the tool, MCP server, skill, script, program, command, shortcut or setting for a need, and says what to do.',
  summary: 'Says whether something here meets a need, is switched off, or could be installed.',
  whenCut: 'Pass a name to describe_capability, or a kind to narrow the search.',
  input,

  async run({ need, kind }, call) {
    const { host, caller, installation, roster } = call;
    const surroundings = await surroundingsOf(call, kind);
    const { manifest, workbench, terminal } = surroundings;
    const phrasing = phrasingOf(need);
    const ranked = host.finder(manifest, workbench).search(need, (item) => isEligible(item, kind, surroundings));
    const all = await withDenials(collectRoutes(phrasing, kind, ranked, surroundings), phrasing, call);

    const wanted = [...new Set(phrasing.capabilities.map(({ meaning }) => meaning))];
    const partial = missingFromView(kind, roster, installation);
    const gaps = partial.length > 0 ? [] : gapsAmong(wanted, all, surroundings);
    const isGap = gaps.length > 0 && gaps[0] === wanted[0] && asksForJustMain(phrasing);
    // With a terminal nearly anything may be possible, so there only a known gap rules a need out.
    const [top] = ranked;
    const isOffTopic = (!terminal || (kind ?? 'tool') !== 'tool') && !(top && isRelated(top, need.split(/\s+/).length));
    const { verdict, routes } = decide(all, partial.length === 0 && (isGap || isOffTopic));

    const limit = caller.limit ?? DEFAULT_LIMIT;
    const candidates = shortlist(withNearMisses(routes, ranked, roster), limit).map((each) =>
      candidateOf(each, workbench, roster),
    );
    const [best] = routes;
    const route = verdict === 'none' ? null : (candidates[0]?.route ?? null);
    const { unlisted } = roster.asking?.tools ?? {};
    const ownUnseen =
      verdict !== 'have' && unlisted?.capabilities.some((id) => wanted.includes(id)) ? [unlisted.note] : [];
    const found = { verdict, route, candidates, gaps: [], unseen: ownUnseen, nothingVisible: false, problems: [] };
    if (verdict === 'blocked' || isCertain(best?.fit)) return found;

    const catalogs = kind === undefined || INSTALLABLE_KINDS.includes(kind) ? await call.catalogs() : [];
    const covered = route && !isGap ? (ranked[0]?.coverage ?? 0) : 0;
    // An agent in a terminal gets nothing from an extension of the editor.
    const getsExtensions =
      installation.app.surface === 'editor' || !roster.asking || roster.asking.isEditorNative === true;
    const isWanted = (offer: Offer): boolean =>
      kind === 'server' ? offer.kind === kind : offer.kind !== 'extension' || getsExtensions;
    const offers = catalogs.length > 0 ? offersFor(need, isWanted, manifest, host.offerFinder(catalogs), covered) : [];
    const unseen = [...partial, ...ownUnseen, ...hidingPlaces(kind, surroundings, await call.customizations())];
    const unsure = { ...found, gaps, unseen, problems: problemsOf(catalogs) };
    if (offers.length > 0)
      return { ...unsure, verdict: 'installable', route: null, candidates: [...offers, ...candidates].slice(0, limit) };
    const isUsable = (entry: Entry): boolean => isEligible(entry, kind, surroundings) && !obstacleOf(entry, roster);
    return {
      ...unsure,
      nothingVisible: !route && partial.length > 0,
      inventory:
        isGap || best?.fit === 'close' || route === 'person'
          ? undefined
          : inventoryOf(manifest.entries.filter(isUsable)),
      search: route ? undefined : marketplaceSearch(need),
      seesEditor: installation.app.surface === 'editor',
      addServer: addServerLine(call),
    };
  },

  render: renderFound,
  buttons: ({ route, candidates: [first] }) => (route && first ? buttonsFor(first) : []),
  cite: (found) => citationsOf(worthListing(found)),
};

/** The capabilities that no tool provides, and that neither a terminal nor a program on one of the routes could. */
function gapsAmong(
  wanted: readonly Capability[],
  routes: readonly ItemRoute[],
  { manifest, terminal }: Surroundings,
): Capability[] {
  const ofPrograms = routes.flatMap(({ item }) =>
    item.kind === 'program' && item.state === 'on' ? item.capabilities : [],
  );
  return wanted.filter(
    (id) =>
      manifest.gaps.includes(id) && (!terminal || BEYOND_A_SHELL.has(id)) && !ofPrograms.some((each) => each.id === id),
  );
}

/** The routes, then what only shares words with the need. A command or setting that does is no near miss, among thousands. */
function withNearMisses(routes: readonly ItemRoute[], ranked: readonly Match<Findable>[], roster: Roster): Scored[] {
  const routed = new Set(routes.map(({ item }) => findableKey(item)));
  const misses = ranked
    .filter(({ item, isWorkbench }) => !routed.has(findableKey(item)) && !isWorkbench && item.kind !== 'server')
    .map(({ item, score }) => ({ item, score, obstacle: obstacleOf(item, roster) }));
  const rest = [...routes.filter(({ fit }) => fit === 'loose'), ...misses].sort((a, b) => b.score - a.score);
  return [...routes.filter(({ fit }) => fit !== 'loose'), ...rest];
}
