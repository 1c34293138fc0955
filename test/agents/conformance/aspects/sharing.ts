import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { AGENTS } from '../../../../src/agents';
import { sideBySide } from '../../../../src/fixes/sharing/side-by-side';
import { writePatch } from '../../../../src/fixes/write-patch';
import { customizationsOf } from '../../../support/installation';
import { trialOf } from '../../../support/quick-fix';
import { script } from '../../samples/json';
import type { Aspect } from '../driver';
import { Scene } from '../scene';

const skill = '---\nname: @@\ndescription: Does @@\n---\nGo.\n';
const SAMPLES = {
  '.github/copilot-instructions.md': 'Say @@.\n',
  '.github/skills/@@/SKILL.md': skill,
  '.agents/skills/@@/SKILL.md': skill,
  '.claude/skills/@@/SKILL.md': skill,
};

const SERVERS = JSON.stringify({
  mcpServers: { shared: { command: 'node', args: ['server.mjs'], env: { DEBUG: 'true' } } },
});
const SERVER_SCRIPT = `process.argv[2] = 'shared-' + process.env.DEBUG;\nawait import('${pathToFileURL(script)}');\n`;

/** After the changes that Side by side offers, other agents' files reach the real agent's model. */
export const aspect: Aspect = (driver, { id, isEditorNative, loading: loadingRules }) => {
  const { loading } = driver;
  // A skill is shared by a symbolic link, which is not offered on Windows.
  if (!loading || isEditorNative || process.platform === 'win32') return;

  it('gets other agents’ instructions, skills and servers after the smallest changes', async () => {
    const scene = new Scene(driver, [id]);
    const foreign = loadingRules.projectServers?.path === '.mcp.json' ? '.gemini/settings.json' : '.mcp.json';
    await scene.set({ samples: SAMPLES, support: { [foreign]: SERVERS, 'server.mjs': SERVER_SCRIPT } });
    const rows = () =>
      sideBySide(
        trialOf(
          scene.installation,
          AGENTS.map((agent) => agent.id),
        ),
      );
    const markers = (await rows())
      .filter(({ kind }) => kind !== 'server')
      .map(({ file }) => /mk\w{3}xq/.exec(readFileSync(file, 'utf8'))![0]);
    assert.equal(markers.length, Object.keys(SAMPLES).length);
    for (let turn = 0; turn <= markers.length; turn += 1) {
      const remedy = (await rows())
        .flatMap(({ remedies }) => remedies)
        .find(({ agents, patch }) => patch && agents.includes(id));
      if (remedy) await writePatch(await remedy.patch!());
    }
    const seen = await loading.observe(await customizationsOf(scene.installation, [id]));
    assert.deepEqual(
      [...markers, 'shared-true'].filter((marker) => !seen.includes(marker)),
      [],
    );
  });
};
