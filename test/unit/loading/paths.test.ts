import assert from 'node:assert/strict';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { CUSTOMIZATION_GLOBS, mayBeCustomization } from '../../../src/agents/watched-paths';
import { rosterFor } from '../../../src/agents/roster';
import type { Installation } from '../../../src/installation/installation';
import { checkCustomizations } from '../../../src/loading/check-customizations';
import cases from '../../fixtures/loading.json';
import { customizationsOf, installationOf } from '../../support/installation';

describe('the cheap tests of a path', () => {
  const isWatched = picomatch([...CUSTOMIZATION_GLOBS], { dot: true });
  const customizations = [...cases.map(({ path }) => path), '.vscode/mcp.json', '.mcp.json', '.github/hooks/a.json'];

  it('take every customization and near miss', () => {
    assert.deepEqual(
      customizations.filter((path) => !isWatched(path) || !mayBeCustomization(path)),
      [],
    );
    assert.ok(mayBeCustomization('C:\\work\\.github\\agents\\review.md'));
  });

  it('take no ordinary file', () => {
    assert.deepEqual(
      ['README.md', 'src/agent.ts', 'package.json'].filter((path) => isWatched(path) || mayBeCustomization(path)),
      [],
    );
  });
});

describe('the search of a large workspace', () => {
  const packages = Array.from({ length: 2100 }, (_, at) => [`packages/p${at}/index.js`, '']);
  const DEEP = 'packages/p999/src/a/b/c/AGENTS.md';
  let installation: Installation;
  before(() => {
    installation = installationOf({
      ...Object.fromEntries(packages),
      [DEEP]: 'Rules.',
      '.github/instructions/a.instructions.md': 'Rules.',
    });
  });

  it('says where it stopped, and still finds all that loads', async () => {
    const { files, notSearched } = await customizationsOf(installation);
    assert.deepEqual(
      files.map(({ path }) => path),
      ['.github/instructions/a.instructions.md'],
    );
    assert.match(notSearched.join(), /more than 2,000 folders/);
  });

  it('reaches the folders of the file that is asked about', async () => {
    const focus = join(installation.places.roots[0].path, DEEP, '../tax.ts');
    const { files } = await checkCustomizations(installation, rosterFor(installation), undefined, focus);
    assert.ok(files.some(({ path }) => path === DEEP));
  });
});
