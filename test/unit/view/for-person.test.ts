import assert from 'node:assert/strict';
import MarkdownIt from 'markdown-it';
import { actionSchema, addressOf, type Action } from '../../../src/action';
import { createHost } from '../../../src/call/host';
import { answerSlashCommand, slashCommands } from '../../../src/chat/slash-commands';
import { code, plain } from '../../../src/text/markdown';
import { PERSON, withoutAddresses } from '../../../src/text/reader';
import { answerPage } from '../../../src/view/pages';
import type { PersonAnswer } from '../../../src/view/person-answer';
import { installationOf } from '../../support/installation';

const caller = { signal: new AbortController().signal };
const FOR_A_MODEL =
  /\b[Tt]he person\b|\bCall it\b|\bSay so\b|\bLoad it\b|\bPass an? |\bYou (are|have)\b|\b(about_me|\w+_docs|\w+_capability)\b/;

/** The editor decodes a command's address twice. */
const actionAt = (address: string): Action =>
  actionSchema.parse(JSON.parse(decodeURIComponent(decodeURIComponent(address.split('?')[1])))[0]);

function actionsIn({ markdown, buttons = [] }: PersonAnswer) {
  const tokens = new MarkdownIt().parse(markdown, {}).flatMap(({ children }) => children ?? []);
  const links = tokens.filter(({ type }) => type === 'link_open').map((token) => actionAt(token.attrGet('href')));
  return [...links, ...buttons.map(({ action }) => action)];
}

describe('an answer for a person', () => {
  const installation = installationOf(
    {
      'README.md':
        '# Harbour\n\n## Tide tables\n\n| Tide | Hour |\n|---|---|\n| High | 6 |\n\nSee [the log](log.md).\n',
      'package.json': { scripts: { deploy: 'node deploy.js' } },
      'AGENTS.md': 'Be brief.',
      '.github/skills/release/SKILL.md': '---\nname: release\ndescription: Cuts a release.\n---\n',
      '.github/skills/review/SKILL.md': '---\nname: review\ndescription: Review code: style\n---\n',
      '.github/prompts/standup.prompt.md': 'Write the standup notes.',
      '.github/agents/pilot.agent.md': '---\ndescription: Steers ships.\n---\n',
      '.mcp.json': { mcpServers: { postgres: { command: 'no-such-postgres-server' } } },
    },
    { tools: [{ name: 'get_forecast', description: 'Gets the weather forecast.', tags: [] }] },
  );
  const host = createHost({ readInstallation: async () => installation });
  after(() => host.dispose());

  const QUESTIONS: Record<string, string[]> = {
    about: ['', 'guide', 'topics'],
    can: ['get the weather forecast', 'cut a release', 'query our database', 'deploy', 'steer', 'knit a scarf'],
    show: ['get_forecast', 'release', 'standup', 'pilot', 'postgres', 'AGENTS.md', 'relaese'],
    why: ['is my review skill ignored?', 'reveiw', 'postgres', 'README.md', 'src/gone.ts'],
    approval: ['git push'],
    docs: ['tide tables', 'tide pension arrears', 'zzyzx'],
    read: ['workspace:README.md', 'workspace:gone.md'],
    catalog: ['', 'docker'],
  };

  for (const { name } of slashCommands) {
    it(`to /${name} has no words for a model, and only links that lead somewhere`, async () => {
      for (const typed of QUESTIONS[name] ?? ['']) {
        const answer = await answerSlashCommand(name, typed, host, caller);
        const ownWords = withoutAddresses(answer.markdown).replace(/^>.*$/gm, '');
        assert.doesNotMatch(ownWords, FOR_A_MODEL, `/${name} ${typed}:\n${ownWords}`);
        for (const action of actionsIn(answer)) {
          // A refusal has no buttons, not even an empty list.
          if ('show' in action) assert.ok((await answerPage(action.show, host, caller)).buttons, action.show.title);
        }
      }
    });
  }

  it('shows a page’s headings and tables, and its links as text', async () => {
    const { markdown } = await answerSlashCommand('read', 'workspace:README.md', host, caller);
    const quote = /<blockquote>.*<\/blockquote>/s.exec(new MarkdownIt().render(markdown))[0];
    assert.match(quote, /<h4>Tide tables<\/h4>.*<td>High<\/td>.*<p>See the log\.<\/p>/s);
  });

  it('carries any path through a link', () => {
    const action = { open: { file: 'C:\\100%20 (a)\\b#?.md', line: 3 } };
    assert.deepEqual(actionsIn({ markdown: PERSON.link('x', action) }), [action]);
  });

  it('makes no link of a label that could break out of it', () => {
    for (const label of [plain('![a](b)'), code('a`b`](c)')]) {
      assert.equal(PERSON.link(label, { open: { file: 'a', line: 1 } }), label);
    }
  });

  it('refuses a link to any other command', () =>
    assert.throws(() => actionAt(addressOf({ run: 'workbench.action.quit' }))));
});
