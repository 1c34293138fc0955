import { productsIn } from '../../capabilities/infer';
import type { Match } from './match';

const SURE = { coverage: 0.6, nameCoverage: 0.3 };
const SURE_AMONG_THOUSANDS = { coverage: 0.85, nameCoverage: 0.8 };
const PLAUSIBLE_STRENGTH = 0.57;
/** A wordy request says much beside its point, so it takes a weaker match to rule out that anything is for it. */
const WORDY = { words: 15, strength: 0.42 };
const ON_POINT_COVERAGE = 0.45;
const MIN_LEAD = 0.04;

/** Whether a match speaks of most of the need, the need speaks of what it is called, and it does what is asked. */
export function isSure({ coverage, nameCoverage, doesOtherwise, actsOnOther, isWorkbench }: Match<unknown>): boolean {
  const least = isWorkbench ? SURE_AMONG_THOUSANDS : SURE;
  return coverage >= least.coverage && nameCoverage >= least.nameCoverage && !doesOtherwise && !actsOnOther;
}

/** Whether a match is worth the model's reading. */
export function isPlausible({ coverage, strength, isCapable }: Match<unknown>): boolean {
  return strength >= PLAUSIBLE_STRENGTH || coverage >= SURE.coverage || isCapable;
}

/** Whether a match shares enough with the need that a flat "no" would be a guess. */
export function isRelated(match: Match<unknown>, needWords: number): boolean {
  return isPlausible(match) || (needWords > WORDY.words && match.strength >= WORDY.strength);
}

/** Whether a match is about what is asked: enough to tell the person to turn it on or to install it. */
export function isRelevant<Item>(need: string, match: Match<Item>, textOf: (item: Item) => string): boolean {
  const fits = match.headCoverage >= ON_POINT_COVERAGE && isPlausible(match) && !match.doesOtherwise;
  return (fits || match.isCapable) && isForProducts(need, textOf(match.item));
}

/** A tool for one product is no answer to a request for another, however alike the rest is. */
export function isForProducts(need: string, text: string): boolean {
  return productsIn(need).every((product) => text.toLowerCase().includes(product));
}

export function leads(match: Match<unknown>, rival: Match<unknown> | undefined): boolean {
  return !rival || rival.score <= match.score * (1 - MIN_LEAD);
}
