import assert from 'node:assert/strict';
import fc from 'fast-check';
import MiniSearch from 'minisearch';
import { PAGE_SEARCH, searchIndexFor } from '../../../src/docs/index/best-pages';
import { invert } from '../../../src/docs/index/postings';

describe('the MiniSearch index that is loaded for a query', () => {
  const TERMS = 30;
  const term = fc.nat(TERMS - 1);

  it('scores as an index of every term that `addAll` built', () => {
    const pages = fc.array(fc.array(term, { minLength: 1, maxLength: 40 }), { minLength: 1, maxLength: 20 });
    const agrees = fc.property(pages, fc.uniqueArray(term, { minLength: 1, maxLength: 5 }), (bodies, query) => {
      const whole = new MiniSearch(PAGE_SEARCH);
      whole.addAll(bodies.map((body, id) => ({ id, text: body.join(' ') })));
      const postings = invert(
        bodies.map((body) => ({ terms: Uint32Array.from(body), ends: Uint32Array.of(0, 0, body.length), links: [] })),
        TERMS,
      );
      const scoresIn = (index: MiniSearch) =>
        Object.fromEntries(index.search(query.join(' ')).map(({ id, score }) => [id, score.toFixed(6)]));
      assert.deepEqual(scoresIn(searchIndexFor(postings, query)), scoresIn(whole));
    });
    fc.assert(agrees, { seed: 1 });
  });
});
