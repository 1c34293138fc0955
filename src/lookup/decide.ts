import type { Obstacle } from '../manifest/manifest';

export type Verdict = 'have' | 'maybe' | 'blocked' | 'installable' | 'none';

/** Who acts, the best first: the model calls or loads it, the model runs a command, or the person does it. */
export const VIAS = ['direct', 'shell', 'person'] as const;
export type Via = (typeof VIAS)[number];

/**
 * How well something meets a need, the best first. `named`: the project has a script or skill for just this. `sure`: it
 * is made for this. `close`: it is about this. `loose`: it is worth a look.
 */
export const FITS = ['named', 'sure', 'close', 'loose'] as const;
export type Fit = (typeof FITS)[number];

export function isCertain(fit: Fit | undefined): boolean {
  return fit === 'named' || fit === 'sure';
}

/** One way in which a need could be met. */
export interface Route {
  readonly via: Via;
  readonly fit: Fit;
  /** Orders routes that are otherwise alike. */
  readonly score: number;
  readonly obstacle?: Obstacle;
  /** Why it cannot be promised to work though nothing stands in its way, as a sentence. */
  readonly doubt?: string;
}

export interface RouteDecision<R extends Route> {
  readonly verdict: Exclude<Verdict, 'installable'>;
  /** The one that the verdict is about comes first. */
  readonly routes: readonly R[];
}

/**
 * The best working route wins, and `blocked` means that every route that fits is blocked. `none` is a claim too, so
 * with no route it is made only if `isRuledOut`: the need is understood, and all that could meet it was seen.
 */
export function decide<R extends Route>(all: readonly R[], isRuledOut: boolean): RouteDecision<R> {
  const routes = all.toSorted(
    (a, b) => standing(a) - standing(b) || preference(a) - preference(b) || b.score - a.score,
  );
  const [best] = routes;
  if (!best || (best.fit === 'loose' && isRuledOut)) return { verdict: isRuledOut ? 'none' : 'maybe', routes };
  if (best.fit === 'loose') return { verdict: 'maybe', routes };
  return { verdict: best.obstacle ? 'blocked' : standing(best) === 0 ? 'have' : 'maybe', routes };
}

function standing({ via, fit, obstacle, doubt }: Route): number {
  if (fit === 'loose') return 5;
  if (obstacle) return 3;
  // Among thousands of commands and settings, one is close to nearly any need.
  if (fit === 'close') return via === 'person' ? 4 : 2;
  return doubt ? 1 : 0;
}

/** Among certain routes, who acts decides. Among the others that is left to their scores. */
function preference({ via, fit }: Route): number {
  return VIAS.length * FITS.indexOf(fit) + (isCertain(fit) ? VIAS.indexOf(via) : 0);
}
