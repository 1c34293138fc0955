import assert from 'node:assert/strict';
import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { TermDictionary } from '../../../src/docs/index/term-dictionary';
import { TermReader } from '../../../src/docs/index/term-reader';
import { UintList } from '../../../src/docs/index/uint-list';
import { Tokenizer } from '../../../src/text/tokenizer';

describe('the term dictionary', () => {
  const terms = fc.array(fc.string({ unit: fc.constantFrom(...'abé語𠮷'), minLength: 1, maxLength: 5 }), {
    maxLength: 300,
    size: 'max',
  });

  it('numbers terms as they come, and goes on where a saved one left off', () => {
    const agrees = fc.property(terms, terms, (before, after) => {
      const first = new TermDictionary();
      for (const term of before) first.intern(term);
      const dictionary = new TermDictionary(deserialize(serialize(first.saved)));
      for (const term of after) dictionary.intern(term);
      const expected = [...new Set([...before, ...after])];
      assert.deepEqual(
        expected.map((term) => dictionary.find(term)),
        [...expected.keys()],
      );
      assert.equal(dictionary.find('abc'), undefined);
      for (const prefix of ['', 'a', '語é']) {
        assert.deepEqual(
          dictionary.startingWith(prefix),
          expected.filter((term) => term.startsWith(prefix)),
        );
      }
    });
    fc.assert(agrees, { seed: 1, numRuns: 30 });
  });

  it('is given the terms that the tokenizer finds in a query of the same text', () => {
    const text = fc.string({
      unit: fc.constantFrom('max', 'Idle', '12', '000', 'é', '語', ..."_-./:',+# \n(’—"),
      size: 'medium',
    });
    const reader = new TermReader(new TermDictionary());
    const agrees = fc.property(text, (written) => {
      const ids = new UintList(new Uint32Array());
      reader.read(written, ids);
      const all = reader.dictionary.startingWith('');
      assert.deepEqual(
        Array.from(ids.view(), (id) => all[id]),
        new Tokenizer().terms(written),
      );
    });
    fc.assert(agrees, { seed: 1, numRuns: 300 });
  });
});
