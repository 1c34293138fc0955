import assert from 'node:assert/strict';
import { decide, type Route } from '../../../src/lookup/decide';

/** A route is written as its way, its fit, and perhaps `blocked` or `doubted`. */
function routeOf(written: string): Route & { written: string } {
  const [via, fit, state] = written.split(' ') as [Route['via'], Route['fit'], string?];
  const obstacle = state === 'blocked' ? { reason: 'Off.', fix: 'Turn it on.' } : undefined;
  return { written, via, fit, score: 1, obstacle, doubt: state === 'doubted' ? 'Unseen.' : undefined };
}

describe('the decision between routes', () => {
  const table: [routes: string[], isRuledOut: boolean, verdict: string, best?: string][] = [
    [[], false, 'maybe'],
    [[], true, 'none'],
    [['direct loose'], true, 'none'],
    [['direct loose'], false, 'maybe'],
    [['direct loose blocked'], false, 'maybe'],
    [['shell sure'], true, 'have'],
    [['person sure', 'shell sure', 'direct sure'], false, 'have', 'direct sure'],
    [['person sure', 'shell sure'], false, 'have', 'shell sure'],
    [['direct sure', 'shell named'], false, 'have', 'shell named'],
    [['direct named blocked', 'shell sure'], false, 'have', 'shell sure'],
    [['direct sure doubted', 'shell sure'], false, 'have', 'shell sure'],
    [['shell sure blocked', 'direct sure doubted'], false, 'maybe', 'direct sure doubted'],
    [['shell sure blocked', 'direct close'], false, 'maybe', 'direct close'],
    [['direct close blocked', 'shell sure blocked'], false, 'blocked', 'shell sure blocked'],
    [['direct loose', 'person close', 'shell sure blocked'], false, 'blocked', 'shell sure blocked'],
  ];
  for (const [routes, isRuledOut, verdict, best = routes[0]] of table) {
    it(`is ${verdict} for ${routes.join(', ') || 'no route'}${isRuledOut ? ', where nothing else could do it' : ''}`, () => {
      const decision = decide(routes.map(routeOf), isRuledOut);
      assert.deepEqual([decision.verdict, decision.routes[0]?.written], [verdict, best]);
    });
  }
});
