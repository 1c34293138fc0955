import assert from 'node:assert/strict';
import fc from 'fast-check';
import MiniSearch from 'minisearch';
import { bestPages } from '../../../src/docs/index/best-pages';
import { invert } from '../../../src/docs/index/postings';

describe('the best pages for some terms', () => {
  const TERMS = 30;
  const term = fc.nat(TERMS - 1);

  it('are those that another implementation of BM25 scores highest', () => {
    const pages = fc.array(fc.array(term, { minLength: 1, maxLength: 40 }), { minLength: 1, maxLength: 20 });
    const agrees = fc.property(pages, fc.uniqueArray(term, { minLength: 1, maxLength: 5 }), (bodies, query) => {
      const peer = new MiniSearch({ fields: ['text'], searchOptions: { bm25: { k: 1.4, b: 0.5, d: 0 } } });
      peer.addAll(bodies.map((body, id) => ({ id, text: body.join(' ') })));
      // MiniSearch multiplies a score by the number of terms matched.
      const scores = new Map(
        peer.search(query.join(' ')).map(({ id, score, queryTerms }) => [id, +(score / queryTerms.length).toFixed(6)]),
      );
      const postings = invert(
        bodies.map((body) => ({ terms: Uint32Array.from(body), ends: Uint32Array.of(0, 0, body.length), links: [] })),
        TERMS,
      );
      assert.deepEqual(
        bestPages(postings, query, 5).map((page) => scores.get(page)),
        [...scores.values()].sort((a, b) => b - a).slice(0, 5),
      );
    });
    fc.assert(agrees, { seed: 1 });
  });
});
