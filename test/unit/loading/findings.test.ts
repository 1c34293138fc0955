import assert from 'node:assert/strict';
import path from 'node:path';
import { name, publisher } from '../../../package.json';
import { AGENTS } from '../../../src/agents';
import type { FindingRow } from '../../../src/loading/findings/row';
import { FINDINGS } from '../../../src/loading/findings/table';
import { customizationsOf, installationOf, writeFiles } from '../../support/installation';

const OWN_TOOL = { name: 'about_me', referenceName: `${publisher}.${name}/about_me`, description: '', tags: [] };

describe('the table of findings', () => {
  for (const [code, { severity, sample }] of Object.entries<FindingRow>(FINDINGS)) {
    it(`proves ${code} with its sample`, async () => {
      const found = [];
      for (const agent of AGENTS) {
        const installation = installationOf(
          {},
          { trusted: !sample.isUntrusted, ...(sample.hasOwnTools && { tools: [OWN_TOOL] }) },
        );
        for (const [name, text] of Object.entries(sample.files)) {
          const file = path.resolve(
            installation.places.roots[0].path,
            name.replace('{home}', agent.home(installation)),
          );
          writeFiles(path.dirname(file), { [path.basename(file)]: Buffer.from(text, sample.encoding) });
        }
        const roots = installation.places.roots.map((root) => ({
          ...root,
          path: path.join(root.path, sample.workspace ?? ''),
        }));
        // Windows has no executable bit and no `#!` line.
        const app = { ...installation.app, ...('guard.sh' in sample.files && { platform: 'linux' as const }) };
        const { files, servers } = await customizationsOf(
          { ...installation, app, places: { ...installation.places, roots } },
          [agent.id],
        );
        found.push(...[...files, ...servers].flatMap(({ problems }) => problems.filter((each) => each.code === code)));
      }
      assert.ok(
        found.some((problem) => problem.severity === severity),
        JSON.stringify(found),
      );
      for (const { message, fix } of found) assert.doesNotMatch(`${message} ${fix}`, /(?<!\$)\{\w+\}/);
    });
  }
});
