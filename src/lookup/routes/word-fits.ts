import { capabilitiesOfProducts, productsIn } from '../../capabilities/infer';
import type { Entry, Kind } from '../../manifest/manifest';
import type { Fit } from '../decide';
import type { Findable } from '../listings';
import { asksForJustMain, type Phrasing } from '../phrasing';
import type { Match } from '../ranker/match';
import { isStartOrStop } from './service-fits';
import { isForProducts, isPlausible, isRelevant, isSure, leads } from '../ranker/thresholds';

/** What a name must be asked for by, where a project's author chose it for one job. */
const NAMED = { coverage: 0.6, nameCoverage: 0.75 };
/** A command or setting with less of the need than this is about something else. */
const EDITOR_COVERAGE = 0.55;
/** The tools that read and edit files handle text. */
const BINARY_FORMAT = /^(pdf|video|audio|excel|xlsx?|docx?|word|pptx?|zip|mp[34]|psd|image)$/;

/** How well each ranked match meets the need by its words. `isUsable` tells which of them compete for being sure. */
export function wordFits(
  phrasing: Phrasing,
  kind: Kind | undefined,
  matches: readonly Match<Findable>[],
  isUsable: (item: Findable) => boolean,
): (Fit | undefined)[] {
  const { text } = phrasing;
  const [top] = matches;
  const isService = phrasing.capabilities.some(({ meaning }) => /^(db|cloud|container)\./.test(meaning));
  // With a kind, commands and settings are matched only because the caller asked for one.
  const isAboutEditor = kind !== undefined;
  const contenders = matches.filter(({ item }) => !isProjectsOwn(item) && isUsable(item));
  const [first] = contenders;
  const rival = contenders.find(({ item }) => item !== first?.item && item.kind === first?.item.kind);
  return matches.map((match) => {
    const { item, coverage, sharedWords, isCapable } = match;
    const isForIt = isForProducts(text, textOf(item));
    // A built-in tool, or one of ours, has so few words that one of them can be most of a need: `ask_user` creates no user.
    const isChance =
      item.kind === 'tool' &&
      (item.source.type === 'agent' || item.summary !== undefined) &&
      !isCapable &&
      sharedWords < 2 &&
      coverage < 1;
    if (match === first && isForIt && isSure(match) && item.kind !== 'server' && !isChance)
      return leads(match, rival) ? 'sure' : 'close';
    if (match.isWorkbench)
      return isForIt && (isAboutEditor || (coverage >= EDITOR_COVERAGE && !isService)) ? 'loose' : undefined;
    // The table of chores judges the scripts that it knows, unless the need has the whole of their name.
    if (item.kind === 'script' && item.chores.length > 0 && !(isNamed(match) && isWhollyNamed(match)))
      return coverage >= NAMED.coverage || match.nameCoverage === 1 ? 'loose' : undefined;
    if (isProjectsOwn(item) && isNamed(match) && (isForIt || item.kind === 'script')) return 'named';
    // A script or skill that is named like the need's verb is for it, whatever the need adds: "deploy to production".
    if (isProjectsOwn(item) && 'name' in item && item.name.toLowerCase() === phrasing.words[0] && isUsable(item))
      return 'close';
    if (item.kind === 'script' && match.nameCoverage === 1 && !isRelevant(text, match, textOf)) return 'loose';
    if (sharedWords < 2 && coverage < NAMED.coverage && !isCapable) return undefined;
    // What is off may be named as the obstacle only if nothing matches better.
    const isForThis = isProjectsOwn(item)
      ? match.holdsVerb && (isUsable(item) || match === top)
      : !isUsable(item) && (match === top || isCapable);
    if (isForThis && isRelevant(text, match, textOf)) return 'close';
    if (match === first && isCapable && isForIt) return 'close';
    return isPlausible(match) ? 'loose' : undefined;
  });
}

/** How well a tool or server meets the need by what it is declared to do, or what it is called. */
export function declaredFit(phrasing: Phrasing, entry: Entry): Fit | undefined {
  const { text, words, capabilities } = phrasing;
  const main = capabilities[0]?.meaning;
  const provided = entry.capabilities.find(({ id }) => id === main);
  if (entry.kind === 'server') {
    if (entry.started || entry.source.type === 'extension') return undefined;
    // "Start Postgres" is not for the server that queries it.
    if (isStartOrStop(phrasing) && !main && !words.includes('mcp')) return undefined;
    // Nothing is known of a server's tools, so a need that names it or its subject is taken to be for it.
    const isNamed = ` ${words.slice(1).join(' ')} `.includes(
      ` ${entry.name.toLowerCase().replace(/[^a-z0-9]+/g, ' ')} `,
    );
    const subjects = main ? [main] : capabilitiesOfProducts(text);
    if (entry.capabilities.some(({ id }) => subjects.includes(id)))
      return isForProducts(text, textOf(entry)) ? 'sure' : undefined;
    return isNamed ? (main && entry.capabilities.length > 0 ? 'loose' : 'close') : undefined;
  }
  if (entry.kind !== 'tool' || provided?.known !== 'declared') return undefined;
  if (productsIn(text).length > 0 && !isForProducts(text, textOf(entry)) && !main?.startsWith('file.'))
    return undefined;
  const isBinary =
    main?.startsWith('file.') && main !== 'file.search' && words.some((word) => BINARY_FORMAT.test(word));
  return asksForJustMain(phrasing) && !isBinary ? 'sure' : 'close';
}

/** Scripts, skills, agents and prompts are each written for one job, which their name says. */
export function isProjectsOwn(item: Findable): boolean {
  return ['script', 'skill', 'prompt'].includes(item.kind) || (item.kind === 'agent' && !item.participant);
}

function isNamed({ coverage, nameCoverage, holdsVerb }: Match<Findable>): boolean {
  return coverage >= NAMED.coverage && nameCoverage >= NAMED.nameCoverage && holdsVerb;
}

/** One word that only a script's commands have is too little to go on. */
function isWhollyNamed({ headCoverage, nameCoverage, sharedWords }: Match<Findable>): boolean {
  return nameCoverage === 1 && (headCoverage >= NAMED.coverage || sharedWords > 1);
}

function textOf(item: Findable): string {
  if (item.kind === 'command') return `${item.id} ${item.title}`;
  if (item.kind === 'setting') return `${item.id} ${item.description}`;
  return `${item.name} ${item.source.name} ${item.description}`;
}
