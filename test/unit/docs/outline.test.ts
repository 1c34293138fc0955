import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { remark } from 'remark';
import { Anchors } from '../../../src/docs/markdown/anchors';
import { readPageMetadata } from '../../../src/docs/markdown/metadata';
import { outlineOf } from '../../../src/docs/markdown/outline';
import { readable } from '../../../src/docs/markdown/readable';
import { projectRoot } from '../../support/installation';

function headingsOf(text: string, file = 'page.md') {
  return outlineOf(text, file)
    .sections.filter(({ level }) => level > 0)
    .map(({ level, line, heading }) => ({ level, line, heading }));
}

function headingsByRemark(text: string) {
  const textOf = (node: any): string =>
    node.type === 'break' ? ' ' : (node.value ?? node.children.map(textOf).join(''));
  return remark()
    .parse(text)
    .children.flatMap((node) =>
      node.type === 'heading'
        ? { level: node.depth, line: node.position!.start.line, heading: textOf(node).replace(/\s+/g, ' ').trim() }
        : [],
    )
    .filter(({ heading }) => heading !== '');
}

const LINES = [
  ...[
    '',
    '',
    '',
    'Text',
    'more *text*',
    '# One',
    '## Two ##',
    '###### Six',
    '####### Seven',
    '#hashtag',
    '#',
    '\\# no',
  ],
  ...[
    '## `a_b` &amp; [link](x.md) \\- **bold**',
    '   ### Indented',
    '    # Code',
    '\t# Tab',
    '===',
    '---',
    '- - -',
    '***',
  ],
  ...[
    '```',
    '```js',
    '````',
    '~~~',
    '  ```',
    '    ```',
    '- item',
    '  # Within',
    '1. step',
    '- ```',
    '> quote',
    '> # Quoted',
    '> ```',
  ],
  ...['<div>', '</div>', '<!--', '<!-- note -->', '<pre>'].map((html) => `\n${html}`),
  ...['-->', '\n[label]: target.md\n'],
];

describe('the section splitter', () => {
  it('finds the headings that remark finds, in any mix of blocks', () => {
    const pages = fc
      .array(fc.constantFrom(...LINES), { maxLength: 25, size: 'max' })
      .map((lines) => `Top\n\n${lines.join('\n')}`);
    fc.assert(
      fc.property(pages, (text) => assert.deepEqual(headingsOf(text), headingsByRemark(text))),
      { seed: 3, numRuns: 1500 },
    );
  });

  it('agrees with remark on the manual', () => {
    const folder = path.join(projectRoot, 'docs');
    for (const name of readdirSync(folder).filter((file) => file.endsWith('.md'))) {
      const written = readFileSync(path.join(folder, name), 'utf8');
      const text = written.slice(readPageMetadata(written).length);
      assert.deepEqual(headingsOf(text), headingsByRemark(text), name);
    }
  });

  it('loses no word, and names each section once', () => {
    const line = fc.oneof(
      fc.constantFrom(...LINES, '!!! note', '    body', '<h2>Html</h2>', '{/*'),
      fc.string({ unit: 'grapheme' }),
    );
    const holds = fc.property(
      fc.array(line, { maxLength: 25, size: 'max' }),
      fc.constantFrom('a.md', 'a.mdx'),
      (lines, file) => {
        const text = `Top\n\n${lines.join('\n')}`;
        const outline = outlineOf(text, file);
        const kept = outline.blocks.map(({ start, end }) => text.slice(start, end)).join('\n');
        assert.deepEqual(kept.match(/\p{L}+/gu), text.match(/\p{L}+/gu));
        const anchors = new Anchors(outline, text);
        for (const section of outline.sections.slice(1)) assert.equal(anchors.find(anchors.nameOf(section)), section);
      },
    );
    fc.assert(holds, { seed: 3, numRuns: 500 });
  });

  for (const [name, file, text, expected] of [
    [
      'heading ids',
      'a.md',
      '# A {#a}\n## B { #b .wide }\n## C {/* #c */}\n## D\\-E<a name="d"></a>',
      ['A', 'B', 'C', 'D-E'],
    ],
    [
      'badges, types and logos',
      'a.md',
      '# ![Acme](logo.png)\n## `run()` <Badge text="new" />\n## List<T>',
      ['Acme', 'run()', 'List<T>'],
    ],
    ['HTML headings', 'a.md', '<div align="center">\n  <h1>\n Acme\n</h1>\n</div>\n\n## Use', ['Acme', 'Use']],
    ['a fence in an admonition', 'a.md', '# A\n!!! tip\n    ```sh\n    # no\n    ```\n## B', ['A', 'B']],
    ['a rule below a table', 'a.md', '# A\n\n| a | b |\n|---|---|\n| 1 | 2 |\n---\n## B', ['A', 'B']],
    ['headings in components', 'a.mdx', '<Steps>\n    ## First\n    ```sh\n    # no\n    ```\n</Steps>', ['First']],
    ['MDX comments', 'a.mdx', '# A\n\n{/*\n\n## Draft\n\n*/}\n\n## B', ['A', 'B']],
    ['absurd nesting', 'a.md', `# A\n\n${'- '.repeat(500)}x\n\n## B`, ['A', 'B']],
  ] as const) {
    it(`reads ${name}`, () =>
      assert.deepEqual(
        headingsOf(text, file).map(({ heading }) => heading),
        expected,
      ));
  }

  it('takes the title from front matter, the first heading, or the file name', () => {
    const titleOf = (text: string, file = 'guide/quick-start.md') => outlineOf(text, file).title;
    assert.equal(titleOf('---\ntitle: Written\n---\n# Heading'), 'Written');
    assert.equal(titleOf('# Heading'), 'Heading');
    assert.equal(titleOf('<h1 align="center">Acme</h1>\n\n## Routes\n\nText', 'routes.md'), 'Routes');
    assert.equal(titleOf('<h1 align="center">Acme</h1>\n\n## Routes\n\nText'), 'Acme');
    assert.equal(titleOf('## Later'), 'quick start');
    assert.equal(titleOf('Text', 'billing/index.md'), 'billing');
  });

  it('shows what a reader sees, and nothing that is hidden', () => {
    const text = [
      'import Tabs from "@theme/Tabs";',
      ':::tip Quick\nMulti\\-AZ &amp; [docs](https://example.com/a_(b)) <!-- draft -->\n:::',
      '<TabItem value="x" label="Linux">Use `<div>` and <your-key></TabItem>',
      '[![build](badge.svg)](ci)',
      '[label]: target.md',
      '<script setup>\nconst hidden = 1;\n</script>',
    ].join('\n\n');
    const shown = outlineOf(text, 'a.md').blocks.map((block) => readable(block, text));
    assert.equal(
      shown.join(' ').replace(/\s+/g, ' ').trim(),
      'tip Quick Multi-AZ & [docs] Linux Use `<div>` and <your-key>',
    );
  });
});
