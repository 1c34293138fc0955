/**
 * English words that hold a sentence together and name no subject. Particles such as `off`, `out` and `down` are
 * not among them, because they tell one action from another.
 */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about am an and any are aren't as at be because been being both but by can can't cannot could couldn't did didn't
  do does doesn't doing don't each for from had has hasn't have haven't having he her here him his how i i'd i'll i'm
  i've if in into is isn't it its itself just may me might must my myself of on onto or our ours please shall she should
  shouldn't so some such than that the their them themselves then there these they they're this those to too us very
  via was wasn't we we're we've were what when where whether which while who whom whose why will with won't would
  wouldn't you you'd you'll you're you've your yours yourself`
    .replaceAll("'", '')
    .split(/\s+/),
);
