import assert from 'node:assert/strict';
import fc from 'fast-check';
import { stringify as toToml } from 'smol-toml';
import { stringify as toYaml } from 'yaml';
import { readPageMetadata } from '../../../src/docs/markdown/metadata';

const SEEDED = { seed: 3, numRuns: 300 };

describe('the front matter of docs', () => {
  it('gives back any title that was written as YAML or TOML', () => {
    const titles = fc
      .string({ minLength: 1 })
      .map((title) => title.replace(/\s+/g, ' ').trim())
      .filter(Boolean);
    const holds = fc.property(titles, fc.string(), (title, body) => {
      for (const block of [`---\n${toYaml({ title })}---\n`, `+++\n${toToml({ title })}\n+++\n`]) {
        const { title: read, length, error } = readPageMetadata(block + body);
        assert.deepEqual([read, length, error], [title, block.length, undefined]);
      }
    });
    fc.assert(holds, SEEDED);
  });

  it('ends where its closing mark does, whatever stands inside', () => {
    const holds = fc.property(fc.array(fc.string().map((line) => `${line}x`)), (lines) => {
      const block = `---\nkey: ${lines.join('\n')}\n---\n`;
      assert.equal(readPageMetadata(`${block}# Page\n\n---\n`).length, block.length);
    });
    fc.assert(holds, SEEDED);
  });

  it('leaves text between two rules in the page', () => {
    assert.equal(readPageMetadata('---\n\nWelcome to the docs.\n\n---\n').length, 0);
  });

  it('keeps a version-like title, and reads topics as a list or a line', () => {
    assert.equal(readPageMetadata('---\ntitle: 1.10\n---').title, '1.10');
    assert.deepEqual(readPageMetadata('---\ntopics: [a, b]\ntopic: c,d\n---').topics, ['c', 'd', 'a', 'b']);
  });

  it('names the line of a mistake, and still has the title', () => {
    const { title, error } = readPageMetadata('---\nid: a\ntitle: Step 1: sign in\n---\n');
    assert.deepEqual([title, error?.line], ['Step 1: sign in', 3]);
  });

  const aliases = ['a0: &a0 [x, x]', ...Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)];
  for (const [name, body, cause] of [
    ['aliases', aliases.join('\n'), /alias/i],
    ['nesting', `a: ${'['.repeat(5000)}`, /nested deeper than the limit/],
    ['length', 'a: b\n'.repeat(10_000), /longer than the limit/],
  ] as const) {
    it(`refuses front matter past the limit on ${name}`, () => {
      assert.match(readPageMetadata(`---\n${body}\n---\n`).error?.cause ?? '', cause);
    });
  }
});
