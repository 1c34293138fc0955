import assert from 'node:assert/strict';
import path from 'node:path';
import { Call } from '../../../src/call/call';
import { createHost } from '../../../src/call/host';
import type { TreeNode } from '../../../src/view/node';
import { pageText } from '../../../src/view/pages';
import { suggestDocs } from '../../../src/view/suggestions';
import { views } from '../../../src/view/views';
import { installationOf } from '../../support/installation';

const caller = { signal: new AbortController().signal };

async function descend(nodes: readonly TreeNode[], ...labels: string[]) {
  for (const label of labels) nodes = await nodes.find((node) => node.label === label).children();
  return nodes;
}

describe('the sidebar’s content', () => {
  const tools = Array.from({ length: 5000 }, (_, index) => ({
    name: `t${index}`,
    description: 'Works.',
    tags: [],
    server: 'big',
  }));
  const installation = installationOf(
    { 'docs/image.md': Buffer.from([0, 0, 0, 1]), 'docs/a.md': '# A\n\nThe lighthouse keeper.\n' },
    { tools },
  );
  const host = createHost({ readInstallation: async () => installation });
  const agentView = async () => (await views.agent(await Call.start(host, caller))).nodes;
  after(() => host.dispose());

  it('splits 5,000 tools into groups, and loses none', async () => {
    const groups = await descend(await agentView(), 'Capabilities', 'big');
    const rows = await Promise.all(groups.map((group) => group.children()));
    assert.ok([groups, ...rows].every(({ length }) => length <= 200));
    assert.equal(new Set(rows.flat().map(({ key }) => key)).size, 5000);
  });

  it('lists a skipped page with the reason', async () => {
    const [skipped] = await descend(await agentView(), 'Topics', 'project', 'Skipped');
    assert.deepEqual([skipped.label, skipped.description], ['docs/image.md', 'is binary, not text']);
  });

  it('shows a guide that cannot be read as off', async () => {
    const settings = { ...installation.settings, guide: path.join(installation.places.roots[0].path, 'gone.md') };
    const call = await Call.start({ ...host, readInstallation: async () => ({ ...installation, settings }) }, caller);
    const rows = await descend((await views.agent(call)).nodes, 'Profile');
    assert.match(rows.find(({ label }) => label === 'Guide').description, /^off: gone\.md /);
  });

  it('warns in the docs picker of a weak match', async () => {
    const words = 'lighthouse keeper pension arrears tribunal verdict appeal bailiff'.split(' ');
    const titles = new Set<string>();
    for (let length = 2; length <= words.length; length += 1) {
      titles.add((await suggestDocs(words.slice(0, length).join(' '), host, caller.signal)).title);
    }
    assert.match([...titles].join('\n'), /^Search docs\nThe docs may not cover this/);
  });

  it('answers a page whose address is wrong or whose subject is gone', async () => {
    assert.equal(await pageText('{"report":"constructor"}', host, caller), 'There is no such page.');
    const gone = JSON.stringify({ title: 'x', report: 'why', input: { name: '' } });
    assert.equal(await pageText(gone, host, caller), 'Invalid input: name is empty.');
  });
});
