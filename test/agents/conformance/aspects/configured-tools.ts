import assert from 'node:assert/strict';
import { Disk } from '../../../../src/loading/disk';
import { factOf, type Session } from '../../../../src/session/session';
import { tools as ownTools } from '../../../../src/tools/table';
import { assertWithinTenPercent, tokensOf } from '../../../support/cost';
import type { Aspect } from '../driver';
import { Scene, type Samples } from '../scene';

/** `test/agents/<id>/tool-cases.ts` exports these as `TOOL_CASES`. */
export interface ToolCase {
  /** Completes "agrees on". */
  readonly title: string;
  readonly support?: Samples;
  readonly model?: string;
  /** The flags and variables of the run. */
  readonly run?: { readonly args?: string[]; readonly env?: Record<string, string> };
  /** The tools that the case takes away. */
  readonly lacks: readonly string[];
  /** It runs on the default model, on which the table's sizes were measured. */
  readonly isTypical?: boolean;
}

/** The mean of this product's tools, which are in the request too. */
const OWN_TOOL_TOKENS = 100;

/** With no record to go by, the settings and the model alone tell which built-in tools are offered, and what they cost. */
export const aspect: Aspect = (driver, agent) => {
  if (!agent.tools?.configured) return;

  describe('configured tools', () => {
    after(() => driver.reset({}));

    for (const { title, support, model, run, lacks, isTypical } of require(`../../${agent.id}/tool-cases`)
      .TOOL_CASES as ToolCase[]) {
      it(`agrees on ${title}`, async () => {
        const scene = new Scene(driver, [agent.id]);
        await scene.set({ samples: {}, support });
        const [request] = (await driver.chat(`Which tools do you have with ${title}?`, { steps: [], ...run })).requests;
        const session = model ? ({ model: factOf(model, 'now') } as Session) : undefined;
        const table = await agent.tools.configured({ installation: scene.installation, disk: new Disk(), session });
        const left = table
          .filter(({ removedBy, isDeferred }) => !removedBy && !isDeferred)
          .map((tool) => ({ ...tool, name: (process.platform === 'win32' && tool.windowsName) || tool.name }));
        const offered = request.tools.filter((name) => !ownTools.some((tool) => name.endsWith(tool.name)));
        assert.deepEqual(
          {
            unexpected: offered.filter((name) => !left.some((tool) => tool.name === name)),
            missing: left.filter(({ name, only }) => !only && !offered.includes(name)).map(({ name }) => name),
            notTakenAway: left.filter(({ name }) => lacks.includes(name)).map(({ name }) => name),
          },
          { unexpected: [], missing: [], notTakenAway: [] },
        );
        if (!isTypical) return;
        const { tools, text } = tokensOf(request);
        const ours = request.tools.length - offered.length;
        const stated = left.reduce((sum, { name, tokens }) => sum + (offered.includes(name) ? tokens : 0), 0);
        assertWithinTenPercent(stated + ours * OWN_TOOL_TOKENS, tools);
        assertWithinTenPercent(agent.promptTokens, text);
      });
    }
  });
};
