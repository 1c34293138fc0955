import assert from 'node:assert/strict';
import path from 'node:path';
import { readExtensions } from '../../../src/installation/read-extensions';
import { scratch } from '../../support/installation';

const packageOf = (name, more = {}) => ({ publisher: 'acme', name, version: '1.0.0', ...more });

describe('installed extensions', () => {
  it('lists those on disk but not loaded as off, but no old version or uninstalled one', async () => {
    const store = scratch({
      'acme.on-1.0.0/package.json': packageOf('on'),
      'acme.on-0.9.0/package.json': packageOf('on', { version: '0.9.0' }),
      'acme.off-1.9.0/package.json': packageOf('off', { version: '1.9.0' }),
      'acme.off-1.10.0/package.json': packageOf('off', { version: '1.10.0', displayName: '%title%' }),
      'acme.off-1.10.0/package.nls.json': { title: 'Sleeper' },
      'acme.gone-1.0.0/package.json': packageOf('gone'),
      '.obsolete': { 'acme.gone-1.0.0': true },
      'extensions.json': [],
    });
    const loaded = [{ path: path.join(store, 'acme.on-1.0.0'), packageJson: packageOf('on'), builtin: false }];
    const { extensions, problems } = await readExtensions(loaded, [{ path: store, builtin: false }]);
    assert.deepEqual(
      extensions.map(({ name, version, enabled }) => `${name} ${version} ${enabled}`),
      ['on 1.0.0 true', 'Sleeper 1.10.0 false'],
    );
    assert.deepEqual(problems, []);
  });

  it('reports a malformed manifest or declaration at its line, and lists the rest', async () => {
    const store = scratch({
      'acme.broken-1.0.0/package.json': '{\n"version": oops\n}',
      'acme.vague-1.0.0/package.json': packageOf('vague', { contributes: { selfKnowledge: { help: 'one line' } } }),
    });
    const { extensions, problems } = await readExtensions([], [{ path: store, builtin: false }]);
    assert.deepEqual(
      extensions.map(({ id }) => id),
      ['acme.vague'],
    );
    assert.deepEqual(
      problems.map(({ file, line, code }) => `${path.basename(path.dirname(file))}:${line} ${code}`),
      ['acme.vague-1.0.0:7 invalid-declaration', 'acme.broken-1.0.0:2 invalid-json'],
    );
  });
});
