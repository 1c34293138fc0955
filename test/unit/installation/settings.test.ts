import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { resolveSettings } from '../../../src/installation/resolve-settings';
import { installationOf, scratch, writeFiles } from '../../support/installation';

describe('settings', () => {
  function setUp(values, byWorkspace = true) {
    const { places } = installationOf({ '.vscode/settings.json': values });
    const root = places.roots[0].path;
    const file = path.join(root, '.vscode', 'settings.json');
    const lookUp = (id) => (id in values ? { value: values[id], file, byWorkspace } : undefined);
    return { root, file, places, resolve: (where = places) => resolveSettings(lookUp, where) };
  }

  it('drops only the invalid one, and names its file, line and cause', async () => {
    const { file, resolve } = setUp({ 'selfKnowledge.requireReadTool': false, 'selfKnowledge.docs.folders': 'notes' });
    const { settings, problems } = await resolve();
    assert.deepEqual([settings.requireReadTool, settings['docs.folders']], [false, []]);
    assert.deepEqual(
      problems.map(({ file, line, message }) => [file, line, message]),
      [[file, 3, 'selfKnowledge.docs.folders is ignored: expected array, received string.']],
    );
  });

  it('lets no workspace point outside itself, by any spelling or link', async () => {
    const outside = scratch({ 'secret.md': '# Secret' });
    const { root, resolve } = setUp({
      'selfKnowledge.guide': 'link/secret.md',
      'selfKnowledge.docs.folders': ['..', outside, '~', 'link', 'link/not-yet', '${workspaceFolder}/a', 'b\\c'],
    });
    symlinkSync(outside, path.join(root, 'link'), 'junction');
    const { settings, problems } = await resolve();
    assert.equal(settings.guide, '');
    assert.deepEqual(settings['docs.folders'], [path.join(root, 'a'), path.join(root, 'b', 'c')]);
    assert.deepEqual(
      problems.map(({ code }) => code),
      Array(6).fill('setting-outside-workspace'),
    );
  });

  for (const guide of ['.env', 'link.md']) {
    it(`takes no guide that is not Markdown, such as ${guide}`, async () => {
      const { root, resolve } = setUp({ 'selfKnowledge.guide': guide });
      writeFiles(root, { '.env': 'TOKEN=made-up' });
      symlinkSync('.env', path.join(root, 'link.md'));
      const { settings, problems } = await resolve();
      assert.equal(settings.guide, '');
      assert.match(problems[0].message, /not Markdown/);
    });
  }

  it('lets the person point anywhere', async () => {
    const { places, resolve } = setUp({ 'selfKnowledge.guide': '~/guide.md' }, false);
    assert.equal((await resolve()).settings.guide, path.join(places.home, 'guide.md'));
  });

  it('finds a relative path in whichever root has it', async () => {
    const second = { name: 'second', path: scratch({ 'guide.md': '# Guide' }) };
    const { places, resolve } = setUp({ 'selfKnowledge.guide': 'guide.md' });
    const { settings } = await resolve({ ...places, roots: [...places.roots, second] });
    assert.equal(settings.guide, path.join(second.path, 'guide.md'));
  });
});
