import assert from 'node:assert/strict';
import { decideApproval } from '../../../../src/approvals/decide';
import { Disk } from '../../../../src/loading/disk';
import type { Aspect } from '../driver';
import { Scene } from '../scene';

/** The decision that is predicted for a command line is the one that the real agent makes. */
export const aspect: Aspect = (driver, agent) => {
  const { approvals } = driver;
  if (!approvals) return;
  const scene = new Scene(driver, [agent.id]);

  describe('approvals', () => {
    for (const { title, commands, ...files } of approvals.cases) {
      it(`agrees on ${title}`, async () => {
        await scene.set(files);
        // As a terminal sees it, so that the rules come from the files and the defaults from this product.
        const installation = {
          ...scene.installation,
          app: { ...scene.installation.app, surface: 'terminal' as const },
        };
        const policy = await agent.approvals!({ installation, disk: new Disk() });
        const observed = await approvals.observe(commands);
        const predicted = commands.map((command, index) => {
          const { decision } = decideApproval(command, policy);
          const isRefusal = observed[index] === 'refused' && (decision === 'ask' || decision === 'deny');
          return `${command}: ${isRefusal ? 'refused' : decision}`;
        });
        assert.deepEqual(
          predicted,
          commands.map((command, index) => `${command}: ${observed[index]}`),
        );
      });
    }
  });
};
