import { z } from 'zod';
import { installedIn, marketplaceSearch, type Advice } from '../catalog/advice';
import { problemsOf } from '../catalog/catalogs';
import type { HarnessId } from '../harness/customizations';
import type { Installation } from '../installation/installation';
import { capabilitiesIn } from '../manifest/infer';
import { candidateOf, MAX_BRIEF_LENGTH, shortlist, type Candidate } from '../manifest/lookup/candidate';
import { isOnPoint } from '../manifest/lookup/fit';
import type { Match } from '../manifest/lookup/match';
import { judge, type Verdict } from '../manifest/lookup/verdict';
import { entriesOf, KINDS, type Kind } from '../manifest/manifest';
import type { Capability } from '../manifest/vocabulary';
import type { LocatedProblem } from '../problem';
import { oneLine } from '../text/markdown';
import type { Call } from './call';
import { callingHarness } from './calling-harness';
import { citationsOf, renderFound } from './capability-text';
import { queryText, type Tool } from './tool';

export interface Found {
  readonly verdict: Verdict;
  /** Best first. Under `none`, the near misses. */
  readonly candidates: readonly Candidate[];
  /** The capabilities that the need asks for and nothing provides. */
  readonly gaps: readonly Capability[];
  /** Why there may be an answer that is not listed, a plain sentence each. */
  readonly unseen: readonly string[];
  /** True when nothing that can be seen fits, and only the partial view keeps the verdict from `none`. */
  readonly nothingVisible: boolean;
  /** What the person can search the Extensions view for, when nothing fits. */
  readonly search?: string;
  /** Catalogs that could not be read. */
  readonly problems: readonly LocatedProblem[];
}

const DEFAULT_LIMIT = 5;
const MAX_OFFERS = 2;
const MAX_SERVER_NAMES = 5;
const WORKBENCH_KINDS: readonly (Kind | undefined)[] = [undefined, 'command', 'setting'];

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
    const { host, caller, installation } = call;
    const [manifest, workbench, harness] = await Promise.all([
      call.manifest(),
      WORKBENCH_KINDS.includes(kind) ? call.workbench() : undefined,
      callingHarness(call),
    ]);
    const limit = caller.limit ?? DEFAULT_LIMIT;
    const wanted = capabilitiesIn(need);
    const gaps = wanted.filter((capability) => manifest.gaps.includes(capability));
    const ranked = host.finder(manifest, workbench).search(need, (item) => kind === undefined || item.kind === kind);
    const isGap = gaps.length > 0 && gaps.length === wanted.length;
    const { verdict, matches, isClose } = judge(need, ranked, isGap, harness);
    const installed = shortlist(matches, limit).map((match) => candidateOf(match, workbench, harness));
    const isMissing = verdict === 'none' || verdict === 'blocked' || isGap;
    const partial = blindSpotsFor(kind, harness, installation);
    const found = {
      gaps: isMissing && partial.length === 0 ? gaps : [],
      unseen: [],
      nothingVisible: false,
      problems: [],
    };
    if (isClose) return { verdict, candidates: installed, ...found, gaps: verdict === 'blocked' ? found.gaps : [] };

    const catalogs = kind === 'command' || kind === 'setting' ? [] : await call.catalogs();
    const isInstalled = installedIn(manifest);
    const offers = host
      .offerFinder(catalogs)
      .search(need, (offer) => !isInstalled(offer) && (kind !== 'server' || offer.kind === kind))
      .filter((match) =>
        isOnPoint(need, match, ({ name, description, keywords }) => `${name} ${description} ${keywords}`),
      );
    const unseen = [...partial, ...(workbench?.blindSpots ?? []), ...(await restingServers(kind, call))];
    const rest = { ...found, unseen, problems: problemsOf(catalogs) };
    if (offers.length > 0) {
      const candidates = [...offers.slice(0, MAX_OFFERS).map(offerCandidate), ...installed].slice(0, limit);
      return { verdict: 'installable', candidates, ...rest };
    }
    if (verdict !== 'none') return { verdict, candidates: installed, ...rest };
    const nothingVisible = partial.length > 0;
    const search = marketplaceSearch(need);
    return { verdict: nothingVisible ? 'maybe' : 'none', candidates: installed, ...rest, nothingVisible, search };
  },

  render: renderFound,
  cite: ({ verdict, candidates }) => (verdict === 'none' ? [] : citationsOf(candidates.slice(0, 3))),
};

/** What keeps this host from saying that nothing of a kind exists. A `--tools` file is the caller's whole view. */
function blindSpotsFor(
  kind: Kind | undefined,
  harness: HarnessId | undefined,
  { app, toolView }: Installation,
): string[] {
  if (kind === undefined || kind === 'tool') {
    if (toolView === 'unseen') return ['Outside the editor, the caller’s built-in tools cannot be seen.'];
    return toolView === 'registry' && harness === 'copilot' ? ['Copilot’s own built-in tools cannot be seen.'] : [];
  }
  const isEditors = kind === 'command' || kind === 'setting' || kind === 'extension';
  return isEditors && app.surface !== 'editor' ? [`Outside the editor, its ${kind}s cannot be seen.`] : [];
}

async function restingServers(kind: Kind | undefined, call: Call): Promise<string[]> {
  if (kind !== undefined && kind !== 'tool') return [];
  const names = entriesOf(await call.manifest(), 'server')
    .filter(({ started, source }) => !started && source.type !== 'extension')
    .map(({ name }) => oneLine(name, 40));
  const list = names.slice(0, MAX_SERVER_NAMES).join(', ') + (names.length > MAX_SERVER_NAMES ? ' and more' : '');
  return names.length > 0 ? [`The tools of these MCP servers are not known yet: ${list}.`] : [];
}

function offerCandidate({ item, score }: Match<Advice>): Candidate {
  const { name, kind, description, catalog, install, file } = item;
  return {
    name,
    kind: kind === 'server' ? kind : 'extension',
    description: oneLine(description, MAX_BRIEF_LENGTH),
    score: Math.round(score * 1000) / 1000,
    state: 'not installed',
    source: { type: 'catalog', name: catalog },
    install,
    file,
    line: 1,
  };
}
