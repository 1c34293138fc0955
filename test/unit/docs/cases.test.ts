import assert from 'node:assert/strict';
import cases from '../../fixtures/docs-cases.json';
import { useDocs } from '../../support/docs';
import { scratch } from '../../support/installation';

const NEIGHBOURS = {
  'accounts.md':
    '# Accounts\n\nHow do I sign in? Use the link that we send.\n\n## Passwords\n\nReset one from the menu.\n',
  'storage.md': '# Storage\n\nFiles are kept for thirty days.\n\n## Limits\n\nA file may be 2 GB.\n',
};

describe('docs search on ordinary pages', () => {
  const { docsOf } = useDocs();

  for (const { id, files, query, expect } of cases as any[]) {
    it(id, async () => {
      const written = files.map(({ path, text, encoding }: any) => [path, Buffer.from(text, encoding)]);
      const folder = scratch({ ...NEIGHBOURS, ...Object.fromEntries(written) });
      const { hits } = await docsOf({}, { places: { onlyDocs: [folder] } }).search(query);
      if (expect.none) return assert.deepEqual(hits, []);
      const [{ path, heading, excerpt }] = hits;
      assert.equal(path, expect.path);
      if (expect.only) assert.deepEqual([...new Set(hits.map((hit) => hit.path))], [expect.path]);
      if (expect.heading) assert.equal(heading, expect.heading);
      if (expect.has) assert.ok(excerpt.includes(expect.has), excerpt);
      if (expect.lacks) assert.ok(!excerpt.includes(expect.lacks), excerpt);
      assert.equal((excerpt.match(/^\s*(```|~~~)/gm) ?? []).length % 2, 0);
    });
  }
});
