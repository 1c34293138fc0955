import assert from 'node:assert/strict';
import picomatch from 'picomatch';
import { CUSTOMIZATION_GLOBS, mayBeCustomization } from '../../../src/agents/watched-paths';
import cases from '../../fixtures/loading.json';
import { checked } from './support';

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

describe('the search for misplaced files', () => {
  it('stops after the nearest folders of a large workspace, and still finds all that loads', async () => {
    const packages = Array.from({ length: 400 }, (_, at) => [`packages/p${at}/AGENTS.md`, 'Rules.']);
    const { files } = await checked({
      ...Object.fromEntries(packages),
      '.github/instructions/a.instructions.md': 'Rules.',
    });
    assert.equal(files[0].path, '.github/instructions/a.instructions.md');
    assert.ok(files.length > 250 && files.length <= 300);
  });
});
