import assert from 'node:assert/strict';
import fc from 'fast-check';
import { toMarkdown } from '../../../src/docs/formats/to-markdown';
import { searchDocs } from '../../../src/tools/search-docs';
import { useDocs } from '../../support/docs';

const RST = `.. _uploads:

=======
Uploads
=======

.. toctree::

   zebra

Limits
------

Set :py:data:\`~kiln.MAX\` to \`\`9\`\`, as \`the guide <https://example.com>\`_ says::

   # no heading
   kiln --max 9

.. warning:: Large files
   are refused.

.. code-block:: python
   :linenos:

   def upload():
       pass

Resuming
~~~~~~~~

Send the offset.
`;

const ASCIIDOC = `= Uploads
:toc: zebra

[[limits]]
== Limits

// zebra
See xref:a.adoc[the guide] and <<resuming,resuming>>.

[source,sh]
----
== no heading
kiln --max 9
----

////
zebra
////

=== Resuming

Send the offset.
`;

describe('docs in other formats', () => {
  const { docsOf } = useDocs();

  for (const [file, text, line, excerpt] of [
    [
      'a.rst',
      RST,
      28,
      'Set `kiln.MAX` to `9`, as the guide says:\n\n```\n# no heading\nkiln --max 9\n```\n\nwarning: Large files\nare refused.\n\n```\ndef upload():\n    pass\n```',
    ],
    ['a.adoc', ASCIIDOC, 20, 'See the guide and resuming.\n\n````\n== no heading\nkiln --max 9\n````'],
  ] as const) {
    it(`reads the sections, lines and code of ${file}, without its markup`, async () => {
      const docs = docsOf({ [`docs/${file}`]: text });
      const [hit] = (await docs.search('send the offset')).hits;
      assert.deepEqual([hit.heading, hit.breadcrumb, hit.line], ['Resuming', ['Uploads', 'Limits'], line]);
      assert.equal((await docs.search('kiln max')).hits[0].excerpt, excerpt);
      assert.deepEqual(await docs.ids('zebra'), []);
    });
  }

  it('keeps the number of every line', () => {
    const lines = fc.array(fc.constantFrom(...`${RST}${ASCIIDOC}Name: kiln`.split('\n')));
    const keepsLines = fc.property(lines, fc.constantFrom('a.rst', 'a.adoc', 'METADATA'), (written, file) => {
      assert.equal(toMarkdown(written.join('\n'), file).split('\n').length, Math.max(1, written.length));
    });
    fc.assert(keepsLines, { seed: 1, numRuns: 300 });
  });

  it('says what it did not search, when it has no answer', async () => {
    const docs = docsOf({
      'README.md': '# Kiln',
      'notes.md': '# Zebra',
      'docs/manual.pdf': '%PDF',
      'docs/requirements.txt': 'sphinx',
      'docs/ja.md': Buffer.from('2320' + '90dd92e882f095cf8d5882b782e9', 'hex'),
      'docs/fr.md': Buffer.from('# Préférences à régler', 'latin1'),
    });
    const answer = searchDocs.render(await docs.search('zebra'));
    assert.match(
      answer,
      /Not searched: `workspace:docs\/ja\.md` is in an encoding other than UTF-8, UTF-16 and Latin-1; save it as UTF-8\.\n/,
    );
    assert.match(answer, /1 file of workspace in a format that is not read \(docs\/manual\.pdf\)/);
    assert.match(answer, /1 page of workspace outside its docs folders \(notes\.md\)/);
    assert.doesNotMatch(searchDocs.render(await docs.search('kiln')), /manual\.pdf/);
  });
});
