import assert from 'node:assert/strict';
import type { reaches } from '../../../../src/loading/by-agent';
import { reaches } from '../../../../src/loading/by-agent';
import { applyAllQuickFixes } from '../../../support/quick-fix';
import type { Aspect } from '../driver';
import { Scene } from '../scene';

/** The check says that a file or server loads exactly when its marker reaches the real agent's model. */
export const aspect: Aspect = (driver, { id }) => {
  const { loading } = driver;
  if (!loading) return;
  const inPlay = [...(loading.inPlay ?? [id])];
  const scene = new Scene(driver, inPlay);

  async function assertAgreement() {
    const observed = await scene.observe();
    const disagreements = observed.rows
      .filter((row) => !row.documentedOnly.includes(id) && (reaches(row, id) || row.loads[id]) !== row.reached)
      .map(({ path, name, loads }) => `${path} (${name}): the check says ${loads[id]}`);
    assert.deepEqual(disagreements, []);
    return observed;
  }

  describe('loading', () => {
    for (const { title, minSamples = 1, minFixed, seen: patterns = [], ...files } of loading.cases) {
      it(`agrees on ${title}, and lists every sample`, async () => {
        await scene.set(files);
        assert.ok(Object.keys(files.samples).length >= minSamples);
        const { seen } = await assertAgreement();
        assert.deepEqual(await scene.unlisted(), []);
        for (const pattern of patterns) assert.match(seen, pattern);
      });

      if (minFixed === undefined) continue;
      it(`offers only quick fixes after which the file loads, for ${title}`, async () => {
        await scene.set(files);
        const fixed = await applyAllQuickFixes(scene.installation, inPlay);
        const { rows } = await assertAgreement();
        const loaded = rows.filter((row) =>
          inPlay.every((each) => reaches(row, each) || row.documentedOnly.includes(each)),
        );
        const stillOut = [...fixed].filter(([file]) => !loaded.some((row) => row.file === file));
        assert.deepEqual(stillOut, []);
        assert.ok(fixed.size >= minFixed, `${fixed.size} files were fixed`);
      });
    }
    loading.moreTests?.(scene);
  });
};
