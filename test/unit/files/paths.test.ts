import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { posixRelative } from '../../../src/files/paths';

describe('a relative path', () => {
  it('is that of path.relative, however the two paths are spelt', () => {
    const steps = fc.array(fc.constantFrom('a', 'ab', '.a', '..a', '.', '..', ''), { maxLength: 4 });
    fc.assert(
      fc.property(steps, steps, fc.constantFrom('', path.sep), (above, below, joint) => {
        const folder = path.resolve('/') + above.join(path.sep);
        const file = folder + joint + below.join(path.sep);
        fc.pre(!file.startsWith('//'));
        assert.equal(posixRelative(folder, file), path.relative(folder, file).replaceAll(path.sep, '/'));
      }),
      { numRuns: 2000 },
    );
  });
});
