import assert from 'node:assert/strict';
import fc from 'fast-check';
import { JsonLinesFilter } from '../../../src/session/json-lines-filter';

const KEYS = new Set(['a', 'b']);

function skim(text: string, chunkSize = Infinity) {
  const lines: unknown[] = [];
  const skimmer = new JsonLinesFilter(KEYS, (line) => lines.push(line === undefined ? line : wanted(line, () => true)));
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += chunkSize) skimmer.write(bytes.subarray(at, at + chunkSize));
  skimmer.end();
  return lines;
}

/** `value` with only the named properties that pass `keep`. */
function wanted(value: any, keep: (key: string) => boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => wanted(item, keep));
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([key]) => key !== '' && keep(key));
  return Object.fromEntries(entries.map(([key, item]) => [key, wanted(item, keep)]));
}

describe('Skimmer', () => {
  it('gives the size in bytes of a measured property, and nothing of its value', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        const lines: any[] = [];
        const line = JSON.stringify({ size: value, a: { size: value }, b: 1 });
        new JsonLinesFilter(KEYS, (each) => lines.push(each), ['size']).write(Buffer.from(`${line}\n`));
        const size = Buffer.byteLength(JSON.stringify(value));
        assert.deepEqual(lines, [{ size, a: { size }, b: 1 }]);
      }),
    );
  });

  it('agrees with JSON.parse on the wanted properties, wherever the chunks end', () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab"\\{}[],: \né😀') });
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null)),
        fc.array(tie('value'), { maxLength: 4 }),
        fc.dictionary(fc.oneof(fc.constantFrom('a', 'b', 'c'), text), tie('value'), { maxKeys: 4 }),
      ),
    }));
    const property = fc.property(fc.array(value), fc.integer({ min: 1, max: 40 }), (values, chunkSize) => {
      const expected = values.map((item) => wanted(item, (key) => KEYS.has(key)));
      assert.deepEqual(skim(values.map((item) => `${JSON.stringify(item)}\n`).join(''), chunkSize), expected);
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });

  it('reads a byte order mark, CRLF, blank lines, spaces and a last line without its end', () => {
    assert.deepEqual(skim('\ufeff{ "a" : 1 , "c" : 2 }\r\n\r\n{"b":2}'), [{ a: 1 }, { b: 2 }]);
  });

  it('empties a long string, at whichever byte of an escape the limit falls', () => {
    for (const lead of ['', 'x']) {
      assert.deepEqual(skim(JSON.stringify({ a: lead + '"'.repeat(20_000), b: 1 })), [{ a: '', b: 1 }]);
    }
  });

  it('reports a damaged line and goes on, but leaves out a last line that is still being written', () => {
    assert.deepEqual(skim('{"a":"cut\n{"c":[{\n{"b":1}\n{"a":'), [undefined, undefined, { b: 1 }]);
  });

  it('gives up on a line whose wanted part is too long, and goes on', () => {
    assert.deepEqual(skim(`{"a":[${'1,'.repeat(5_000_000)}1]}\n{"b":1}\n`), [undefined, { b: 1 }]);
  });
});
