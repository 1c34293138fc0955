// Holds what the product says of each agent against the real agent. `npm test -- --agent=ID` runs one of them.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { AGENTS } from '../../src/agents';
import type { Aspect, Driver } from './conformance/driver';

const aspectsFolder = path.join(__dirname, 'conformance/aspects');
const aspects: Aspect[] = readdirSync(aspectsFolder).map((name) => require(path.join(aspectsFolder, name)).aspect);

for (const agent of AGENTS.filter(({ id }) => id === (process.env.TEST_AGENT ?? id))) {
  describe(`conformance of ${agent.id}:`, function () {
    this.timeout(300_000);
    const driver: Driver = require(`./${agent.id}/driver`).useDriver();
    for (const aspect of aspects) aspect(driver, agent);
  });
}
