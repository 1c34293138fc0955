import assert from 'node:assert/strict';
import { parseShellLine } from '../../../src/approvals/shell-line';

describe('a shell line', () => {
  const texts = (line: string) => parseShellLine(line).commands.map(({ text }) => text);

  it('is split into all its commands, and not inside quotes', () => {
    assert.deepEqual(texts('a 1 && b "x && y" | c; (d)'), ['a 1', 'b "x && y"', 'c', 'd']);
    assert.deepEqual(texts('npm run $(curl localhost) `id`'), [
      'npm run $(curl localhost) `id`',
      'curl localhost',
      'id',
    ]);
    assert.deepEqual(texts('for f in *; do rm "$f"; done'), ['rm "$f"']);
  });

  it('tells words, assignments and written files apart', () => {
    assert.deepEqual(parseShellLine(`A=1 git  commit -m 'a b' > out.txt 2>&1 < in.txt`).commands, [
      {
        text: `A=1 git commit -m 'a b'`,
        typed: `A=1 git  commit -m 'a b'`,
        words: ['git', 'commit', '-m', 'a b'],
        assignments: ['A=1'],
        writes: ['out.txt'],
      },
    ]);
  });

  for (const [line, features] of Object.entries({
    'a "b" && c | d': [],
    "a '$b *'": [],
    'A=1 b': ['assignment'],
    'a &': ['background'],
    '(a)': ['compound'],
    'a *.yaml': ['glob'],
    'a 2>&1': ['redirection'],
    'a $(b)': ['substitution'],
    'a "b': ['syntax error'],
    'a "$b"': ['variable'],
  })) {
    it(`finds ${features.join() || 'no feature'} in ${line}`, () => {
      assert.deepEqual([...parseShellLine(line).features], features);
    });
  }

  it('is refused past its limits', () => {
    assert.throws(() => parseShellLine('a'.repeat(10_001)), /limit of 10,000/);
    assert.throws(() => parseShellLine('$('.repeat(4000)), /nested too deeply/);
  });
});
