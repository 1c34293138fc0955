import assert from 'node:assert/strict';
import path from 'node:path';
import { rosterFor } from '../../src/agents/roster';
import { instructionsFor } from '../../src/loading/applying-instructions';
import { useCopilotCli } from '../support/copilot-cli';
import { customizationsOf, installationOf } from '../support/installation';

const skills = Array.from({ length: 60 }, (_, at) => ({
  name: `${at % 2 ? 'Skill' : 'skill'}-${at}`,
  description: `Number ${at} isn't <short>: ${'word '.repeat((at % 7) * 20)}end`,
}));

describe('the real Copilot CLI with more skills than its prompt has room for', () => {
  const files = Object.fromEntries(
    skills.map(({ name, description }) => [
      `.github/skills/${name}/SKILL.md`,
      `---\nname: ${name}\ndescription: "${description}"\n---\n`,
    ]),
  );
  const cli = useCopilotCli({ files });

  it('describes just those of which the check does not say that the list is full', async () => {
    const { prompt } = (await cli.chat('Which skills are there?')).requests[0];
    const undescribed = skills.map(({ name }) => name).filter((name) => !prompt.includes(`<name>${name}</name>`));
    const checked = await customizationsOf(installationOf(files));
    const flagged = checked.files.filter(({ problems }) => problems.some(({ code }) => code === 'skill-list-full'));
    assert.ok(undescribed.length > 0);
    assert.deepEqual(flagged.map(({ name }) => name).sort(), undescribed.sort());
  });
});

describe('the real Copilot CLI with instructions in subfolders', () => {
  const files = { 'web/AGENTS.md': 'Rules of web.', 'api/AGENTS.md': 'Rules of api.', 'web/src/view.ts': '// A view' };
  const cli = useCopilotCli({ files });

  it('starts without them, and adds those that the check says apply to a file that it reads', async () => {
    const steps = [{ name: 'view', input: { path: path.join(cli.workspace, 'web/src/view.ts') } }];
    const { requests } = await cli.chat('Read the view.', { steps });
    assert.deepEqual(
      requests.map(({ prompt }) => prompt.match(/Rules of \w+/g)),
      [null, ['Rules of web']],
    );

    const installation = installationOf(files);
    const file = path.join(installation.places.roots[0].path, 'web/src/view.ts');
    const applying = instructionsFor(
      await customizationsOf(installation),
      file,
      rosterFor(installation).inPlay,
      installation.places,
    );
    assert.deepEqual(
      applying.map(({ instructions, agents }) => [instructions.path, agents.map(({ id }) => id)]),
      [['web/AGENTS.md', ['copilot']]],
    );
  });
});
