import { capabilitiesIn, capabilitiesOfProducts, openingOf, productsIn } from '../capabilities/infer';
import { briefOf, type Candidate } from '../lookup/candidate';
import type { Listing } from '../lookup/ranker/listing';
import { Ranking } from '../lookup/ranker/ranking';
import { isRelevant } from '../lookup/ranker/thresholds';
import { serverKey } from '../manifest/entries/server-entries';
import type { Manifest } from '../manifest/manifest';
import { rememberLast } from '../memo';
import { oneLine } from '../text/markdown';
import { STOP_WORDS } from '../text/stop-words';
import { spellings } from '../text/tokenizer';
import type { Catalog } from './catalogs';
import type { Offer } from './offer';

/** An offer, with where it is from. */
export interface Advice extends Offer {
  readonly catalog: string;
  readonly recommended: boolean;
}

const MAX_OFFERS = 2;
const MAX_SEARCH_WORDS = 4;

/** Each offer once. A recommendation names only an id, so a catalog's fuller entry for it takes its place. */
export function adviceFrom(catalogs: readonly Catalog[]): Advice[] {
  const advice = new Map<string, Advice>();
  for (const { name: catalog, origin, offers } of catalogs) {
    for (const offer of offers) {
      const key = `${offer.kind} ${offer.name.toLowerCase()}`;
      const first = advice.get(key) ?? { ...offer, catalog, recommended: false };
      advice.set(key, origin === 'recommendations' ? { ...first, recommended: true } : first);
    }
  }
  return [...advice.values()];
}

/** Whether the manifest already has what an offer would install, on or off. */
export function installedIn({ entries }: Manifest): (offer: Offer) => boolean {
  const present = entries.filter(({ kind }) => kind === 'extension' || kind === 'server');
  const keys = new Set(present.map(({ kind, name }) => `${kind} ${serverKey(name)}`));
  return ({ kind, name }) =>
    keys.has(`${kind === 'server' ? kind : 'extension'} ${serverKey(name.replace(/^.*\//, ''))}`);
}

/** Keeps the index of the catalogs' offers until they change. */
export function offerFinder(): (catalogs: readonly Catalog[]) => Ranking<Advice> {
  return rememberLast((catalogs: readonly Catalog[]) => new Ranking(adviceFrom(catalogs).map(listingOf)));
}

/** The offers that are about a need, cover more of it than what is installed does, and are not installed themselves. */
export function offersFor(
  need: string,
  isWanted: (offer: Offer) => boolean,
  manifest: Manifest,
  offers: Ranking<Advice>,
  coverageToBeat: number,
): Candidate[] {
  const isInstalled = installedIn(manifest);
  return offers
    .search(subjectOf(need), (offer) => !isInstalled(offer) && isWanted(offer))
    .filter((match) =>
      isRelevant(need, match, ({ name, description, keywords }) => `${name} ${description} ${keywords}`),
    )
    .filter(({ coverage, isCapable }) => coverage > coverageToBeat || isCapable)
    .slice(0, MAX_OFFERS)
    .map(({ item: { name, kind, description, catalog, install, file }, score }) => ({
      ...briefOf(kind === 'server' ? kind : 'extension', name, description, score),
      state: 'not installed',
      source: { type: 'catalog', name: catalog },
      install,
      file,
      line: 1,
    }));
}

/** A need without the words that hold for every offer. */
export function subjectOf(need: string): string {
  return need.replace(/\b(?:install|mcp(?: servers?)?|extensions?|plugins?)\b/gi, ' ');
}

/** What to type in the Extensions view, which does reach the network, and matches few words better than many. */
export function marketplaceSearch(query: string): string {
  const products = productsIn(query);
  const words = spellings(subjectOf(query)).filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  return oneLine((products.length > 0 ? products : words).slice(0, MAX_SEARCH_WORDS).join(' ') || query, 80);
}

function listingOf(advice: Advice): Listing<Advice> {
  const { name, title = '', description, keywords } = advice;
  // A publisher or registry namespace, such as `io.github.x`, says nothing of the subject.
  const shortName = name.replace(advice.kind === 'extension' ? /^.*\./ : /^.*\//, '');
  const said = `${shortName} ${title} ${openingOf(description)}`;
  return {
    item: advice,
    names: [shortName, title, ...(advice.kind === 'extension' ? [name] : [])],
    description,
    keywords,
    capabilities: [...capabilitiesOfProducts(`${shortName} ${title}`), ...capabilitiesIn(said)],
    prior: 1,
  };
}
