import assert from 'node:assert/strict';
import { checkDocs } from '../../../src/reports/check-docs';
import { useDocs } from '../../support/docs';
import type { Files } from '../../support/installation';

describe('check-docs', () => {
  const { docsOf } = useDocs();
  const findings = async (files: Files) =>
    (await docsOf(files).check()).files.flatMap(({ path, problems }) =>
      problems.map(({ line, severity, code }) => `${path}:${line} ${severity} ${code}`),
    );

  it('finds broken links and routes, with their lines', async () => {
    const files = {
      'docs/a.md':
        '# Alpha\n\nOne\n[file](gone.md) and [heading](b.md#betta)\n\n!!! note\n    ![image](gone.png)\n\n[ref]: /docs/gone.md\n\n[route](./gone)',
      'docs/b.md': '---\ntitle: a: b\n---\n# Beta',
      'docs/topics.json': '{\n"good": "b.md#beta",\n"page": "gone.md",\n"heading": "b.md#gone"\n}',
    };
    assert.deepEqual(await findings(files), [
      ...[4, 4, 7, 9, 11].map((line) => `docs/a.md:${line} error broken-link`),
      'docs/b.md:2 warning invalid-front-matter',
      ...[3, 4].map((line) => `docs/topics.json:${line} error broken-route`),
    ]);
    assert.match(
      checkDocs.render(await docsOf(files).check()),
      /^Checked 3 docs files: 7 errors, 1 warning\.[^]*Did you mean #beta\?/,
    );
  });

  it('tells a difference in letter case from a missing file', async () => {
    const files = { 'docs/a.md': '[a](Guide/setup.md) ![b](logo.PNG)', 'docs/guide/Setup.md': '', 'docs/logo.png': '' };
    assert.deepEqual(await findings(files), ['docs/a.md:1 warning link-case', 'docs/a.md:1 warning link-case']);
    assert.match(checkDocs.render(await docsOf(files).check()), /differs in letter case from docs\/guide\/Setup\.md/);
  });

  it('leaves a site’s routes and served files to its build, and still finds what is missing in it', async () => {
    const files = {
      'site/astro.config.mjs': '',
      'site/public/files/kit.zip': '',
      'site/docs/learn/shot.png': '',
      'site/docs/learn/start.md':
        '[a](../../gallery/) [b](../../files/kit.zip) ![c](../shot.png)\n\n[d](gone.md)\n\n![e](gone.png)',
    };
    assert.deepEqual(
      await findings(files),
      [3, 5].map((line) => `site/docs/learn/start.md:${line} error broken-link`),
    );
  });

  it('hints at vague headings and leaning openings', async () => {
    const sections = [
      'Miscellaneous\n\nText.',
      'Retries\n\nAs mentioned above, twice.',
      'Backoff\n\nIt doubles.',
      'Usage\n\nIt is possible to wait.',
    ];
    assert.deepEqual(await findings({ 'docs/a.md': `# Jobs\n\n## ${sections.join('\n\n## ')}` }), [
      'docs/a.md:3 info vague-heading',
      'docs/a.md:9 info leaning-opening',
      'docs/a.md:13 info leaning-opening',
    ]);
  });

  it('is quiet about links that GitHub or a site generator makes work', async () => {
    const links = [
      ...[
        'b.md#whats-new-in-v20',
        'b.md#what-s-new-in-v2-0',
        'b.md#custom',
        'b.md#spot',
        'b.md#L10',
        '#top',
        'b',
        'b.html',
        '../b/',
        '/b',
      ],
      ...[
        'b.md?plain=1',
        'my%20page.md',
        '../src/',
        '../LICENSE',
        'CHANGELOG.md#12',
        '../../../issues',
        '/blog/',
        'intro',
        'renamed',
      ],
      ...[
        'api.md#acme.Client',
        'generated/cli.md',
        'mailto:a@example.com',
        'vscode:extension/a.b',
        '{{site}}/x.md',
        '@site/x.md',
      ],
    ];
    const files = {
      '.gitignore': 'generated/',
      LICENSE: '',
      'src/main.ts': '',
      'docs/a.md': `# Alpha\n\n${links.map((link) => `[x](${link})`).join('\n')}\n\n\`[x](gone.md)\` <!-- [x](gone.md) -->\n\n~~~\n[x](gone.md)\n~~~\n\n[^1]: gone`,
      'docs/b.md': '# Beta\n\n## What’s new in v2.0?\n\n## Ids {#custom}\n\n<a id="spot"></a>',
      'docs/api.md': '# API\n\n::: acme.Client',
      'docs/01-intro.md': '# Intro',
      'docs/my page.md': '---\nslug: renamed\n---\n# Mine',
      'docs/CHANGELOG.md': '[x](gone.md)',
    };
    assert.deepEqual(await findings(files), []);
  });
});
