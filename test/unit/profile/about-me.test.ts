import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import assert from 'node:assert/strict';
import path from 'node:path';
import { createHost } from '../../../src/call/host';
import type { Installation } from '../../../src/installation/installation';
import { isAllowedInPlanAndAsk, withOwnTools } from '../../../src/profile/plan-and-ask';
import { aboutMe } from '../../../src/tools/about-me';
import { answer } from '../../../src/tools/run/ask';
import { extensionOf, installationOf } from '../../support/installation';

async function about(installation: Installation, part?: string, signal = new AbortController().signal) {
  const host = createHost({ readInstallation: async () => installation });
  try {
    return (await answer(aboutMe, { part }, host, { signal })).markdown;
  } finally {
    await host.dispose();
  }
}

const markdown = (fields: string) => `---\n${fields}\ndescription: Does its job.\n---\nBody.\n`;
const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

describe('about_me', () => {
  it('tells the agents that a person can pick from those that the model can call', async () => {
    const page = await about(
      installationOf({
        '.github/agents/a.agent.md': markdown('name: Both'),
        '.github/agents/b.agent.md': markdown('name: Picked\ndisable-model-invocation: true'),
        '.github/agents/c.agent.md': markdown('name: Called\nuser-invocable: false'),
        '.github/skills/ship/SKILL.md': markdown('name: ship'),
        '.github/skills/quiet/SKILL.md': markdown('name: quiet\nuser-invocable: false'),
      }),
    );
    assert.match(page, /can switch to: Both, Picked\n- Subagents: Both, Called\n- Slash commands.*: \/ship\n/);
  });

  it('names a disabled extension once, with why', async () => {
    const tool = {
      name: 'nap',
      toolReferenceName: 'nap',
      canBeReferencedInPrompt: true,
      displayName: 'Nap',
      modelDescription: 'Naps.',
    };
    const sleeper = { ...extensionOf('acme.sleeper', { contributes: { languageModelTools: [tool] } }), enabled: false };
    assert.match(
      await about(installationOf({}, { extensions: [sleeper] })),
      /## Off\n\n- extension `acme\.sleeper`: .*disabled.*\n\n/,
    );
  });

  for (const servers of [1, 10, 200]) {
    it(`stays within 1,500 tokens with 1,000 tools on ${servers} servers, and says what it left out`, async () => {
      const tools = times(1000, (index) => ({
        name: `mcp_company_servi${index % servers}_describeResourceGroup_${index}`,
        description: 'Queries the database, sends a message and searches the web.',
        tags: [],
        server: `company-service-${index % servers}`,
      }));
      const files = Object.fromEntries([
        ...times(100, (index) => [`.github/skills/skill-${index}/SKILL.md`, markdown(`name: skill-${index}`)]),
        ...times(100, (index) => [`.github/agents/agent-${index}.agent.md`, markdown(`name: agent-${index}`)]),
        ...times(100, (index) => [`.github/skills/flat-${index}.md`, markdown(`name: flat-${index}`)]),
      ]);
      const builtIn = times(60, (index) => ({ name: `builtInTool${index}`, description: 'Reads a file.', tags: [] }));
      const page = await about(installationOf(files, { tools: [...builtIn, ...tools] }));
      assert.ok(countTokens(page) <= 1500, `${countTokens(page)} tokens`);
      assert.match(page, /company-service-0 \(MCP server\): .* and \d+ more/);
    });
  }

  it('quotes the guide, or says why there is none', async () => {
    const installation = installationOf({
      'guide.md': Buffer.from('\ufeffMind the ``` tides.', 'utf16le'),
      'big.md': 'x'.repeat(300_000),
    });
    const withGuide = (name: string) => ({
      ...installation,
      settings: { ...installation.settings, guide: path.join(installation.places.roots[0].path, name) },
    });
    assert.match(await about(withGuide('guide.md'), 'guide'), /````quoted\nMind the ``` tides\.\n````$/);
    assert.match(await about(withGuide('absent.md'), 'guide'), /`absent\.md`.* does not exist/);
    assert.match(await about(withGuide('big.md'), 'guide'), /larger than the limit of 256 KB/);
    assert.match(await about(installation, 'guide'), /You have no guide of your own/);
  });

  it('gives no answer to a cancelled call', async () => {
    const controller = new AbortController();
    const answering = about(installationOf(), 'now', controller.signal);
    controller.abort(new Error('Cancelled.'));
    await assert.rejects(answering, /Cancelled/);
  });
});

describe('allowing the tools in Plan and Ask', () => {
  it('keeps what is listed, and adds each tool once', () => {
    const list = withOwnTools(['theirs', 'about_me'], ['about_me', 'read_docs']);
    assert.deepEqual(
      list.map((name: string) => name.replace(/.*\//, '*/')),
      ['theirs', 'about_me', '*/read_docs'],
    );
    assert.deepEqual(withOwnTools(list, ['about_me', 'read_docs']), list);
  });

  it('counts as done only when both agents have them all', () => {
    const isAllowed = (editorSetting) => isAllowedInPlanAndAsk(installationOf({}, { editorSetting }), ['a', 'b']);
    const states = [() => ['a', 'b'], () => ['a'], (id) => (id.includes('plan') ? ['a', 'b'] : undefined)];
    assert.deepEqual(states.map(isAllowed), [true, false, false]);
  });
});
