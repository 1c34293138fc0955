import assert from 'node:assert/strict';
import { parseToml } from '../../../src/files/toml';

describe('TOML', () => {
  it('gives the line of a key, of an item of a list of tables, and of the nearest parent', () => {
    const { lineOf } = parseToml(
      [
        'a = """',
        '[rule]',
        '"""',
        '[servers."x.y"]',
        'env.KEY = "1"',
        '[[rule]]',
        '[[rule]]',
        'n = 1',
        '[[rule.in]]',
      ].join('\n'),
    );
    const paths = [
      ['servers', 'x.y', 'env', 'KEY'],
      ['servers', 'x.y', 'url'],
      ['rule', 0],
      ['rule', 1, 'n'],
      ['rule', 1, 'in', 0],
      ['b'],
    ];
    assert.deepEqual(
      paths.map((path) => lineOf(path)),
      [5, 4, 6, 8, 9, 1],
    );
  });

  it('keeps what stands above a syntax error, and quotes none of the text', () => {
    const { value, error } = parseToml('a = 1\ntoken = hunter2\nb = 2');
    assert.equal(JSON.stringify(value), '{"a":1}');
    assert.equal(error?.line, 2);
    assert.doesNotMatch(error.cause, /hunter2/);
  });

  it('refuses nesting without end', () => {
    assert.ok(parseToml(`a = ${'['.repeat(100_000)}`).error);
  });
});
