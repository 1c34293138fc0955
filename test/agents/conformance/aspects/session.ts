import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { tools as ownTools } from '../../../../src/tools/table';
import { assertWithinTenPercent, PROSE, statedCost, tokensOf } from '../../../support/cost';
import { writeFiles } from '../../../support/installation';
import type { ModelRequest } from '../../../support/model';
import { plain } from '../../samples/markdown';
import type { Aspect } from '../driver';
import { Scene } from '../scene';

/** A check of one line of `about_me` against the request that the model got. `null` is for a line that claims nothing of the chat. */
type Check = ((claim: string, request: ModelRequest) => void) | null;

const namesIn = (list: string) =>
  list
    .replaceAll('\\', '')
    .replace(/\. For .*| and \d+ more.*/, '')
    .split(', ');

/** Every line of `about_me` is of a known kind, and what it says of the chat agrees with that chat's own request. */
export const aspect: Aspect = (driver, agent) => {
  const { session } = driver;
  if (!session) return;
  const isSent = (text: string, { body }: ModelRequest) => JSON.stringify(body).includes(text);
  const allSent: Check = (list, request) =>
    assert.deepEqual(
      namesIn(list).filter((name) => !isSent(name.replace(/^[/$]/, ''), request)),
      [],
    );

  // Without a record, the answer lists tools that are offered only now and then. Not every agent names its deferred ones.
  const isPromised = (name: string) =>
    !agent.tools?.builtIn.some(
      (tool) =>
        tool.name === name &&
        (tool.isDeferred ? agent.mcp?.deferredToolsShow !== 'names' : tool.only && !agent.session?.listsLoaded),
    );

  const CHECKS: [RegExp, Check][] = [
    [/^You are (.+?): a coding agent\. \(/, (name) => assert.ok(name.includes(agent.title))],
    [/^- Harness: (.+)/, (title) => assert.equal(title, agent.title)],
    [/^- Mode(?: as of [\w ]+)?: (?!not exposed)(.+)/, (mode) => assert.equal(mode.replaceAll('\\', ''), session.mode)],
    [
      /^- Approval level(?: as of [\w ]+)?: (?!not exposed)(.+)/,
      (level) => assert.equal(level.replaceAll('\\', ''), session.approval),
    ],
    [
      /^- Model(?: as of [\w ]+)?: (?!not exposed)(.+)/,
      (model, { body }) => assert.ok(model.startsWith(body.model ?? session.model), model),
    ],
    [
      /^- Context used(?: as of [\w ]+)?: (?:\d+%, )?(\d+)k /,
      (thousands, { promptTokens }) =>
        assert.ok(Math.abs(Number(thousands) - promptTokens / 1000) <= 1, `${promptTokens} were reported`),
    ],
    [/^- Subagents: (.+)/, allSent],
    [
      /^- Instructions in every request: (.+)/,
      (list, { prompt }) => {
        for (const name of namesIn(list)) {
          const text = readFileSync(path.join(driver.folders.workspace, name), 'utf8');
          assert.ok(prompt.includes(text.trim().split('\n').at(-1)!), name);
        }
      },
    ],
    [
      /^- (?:Slash commands|Skills to name) .*?: (.+)/,
      (list, request) =>
        allSent(
          namesIn(list)
            .filter((name) => !session.unsentCommands?.includes(name))
            .join(', '),
          request,
        ),
    ],
    [/^- Built in: (.+)/, (list, request) => allSent(namesIn(list).filter(isPromised).join(', '), request)],
    [
      /^- self-knowledge \(MCP server\): (.+)/,
      (list) => assert.ok(namesIn(list).every((name) => ownTools.some((tool) => name.endsWith(tool.name)))),
    ],
    [/^- notes \(MCP server\): (.+)/, allSent],
    [/^- MCP servers whose tools are not known yet: (.+)/, (list) => assert.equal(list, 'notes')],
    [/^- (?:skill|agent|server) `(.+?)`: /, (name, request) => assert.ok(!isSent(`About ${name}`, request))],
    [/^- Problems: (.+)/, (counts) => assert.match(counts, /^[1-9]\d* error/)],
    [/^- [\w, ]+: not exposed\. /, null],
    [
      /^- (The person can switch to|Well-known programs|Manual topics|find_capability searches|Outside the editor)/,
      null,
    ],
    [/^- .* cannot be seen/, null],
    [/^(#|Installed, which|As this chat’s record|$)/, null],
  ];

  describe('session', () => {
    const skillFile = (name: string) =>
      path.relative(
        driver.folders.workspace,
        agent.loading.usualPath(
          { kind: 'skill', file: name, name, hasFixedName: false, root: driver.folders.workspace },
          scene.installation,
        )!,
      );
    const skill = (name: string) => plain.replace('n-@@', name).replaceAll('@@', name);
    const scene = new Scene(driver, [agent.id]);
    let requests: ModelRequest[];
    let [now, cost, late]: string[] = [];

    before(async () => {
      const misplaced = skillFile('misplaced').replace('SKILL.md', 'skill.txt');
      const root = driver.folders.workspace;
      const instructions = agent.loading.usualPath(
        { kind: 'instructions', file: 'notes.md', name: 'notes', hasFixedName: true, root },
        scene.installation,
      )!;
      await scene.set({
        support: { [path.relative(root, instructions)]: PROSE },
        samples: { [skillFile('tidy')]: skill('tidy'), [misplaced]: skill('misplaced'), ...session.samples },
      });
      const call = (tool: string, input: object) => ({ name: driver.toolName(tool), input });
      const addLateSkill = () => {
        writeFiles(driver.folders.workspace, { [skillFile('late')]: skill('late') });
        return call('diagnose', { name: 'late' });
      };
      const turn = await session.chat('What are you right now?', [
        call('about_me', {}),
        call('about_me', { part: 'cost' }),
        addLateSkill,
      ]);
      requests = turn.requests;
      [now, cost, late] = turn.results.slice(-3);
    });
    after(() => driver.reset({}));

    it('says in about_me only what that chat’s request bears out', () => {
      for (const line of now
        .slice(now.indexOf('# You'))
        .replace(/\n<\/\w+>\s*$/, '')
        .split('\n')) {
        const [pattern, check] =
          CHECKS.find(([each]) => each.test(line)) ?? assert.fail(`No check knows this line: ${line}`);
        check?.(pattern.exec(line)![1], requests[0]);
      }
      for (const fact of session.exposes)
        assert.match(now, new RegExp(`^- ${fact}( as of [\\w ]+)?: (?!not exposed)`, 'm'));
      assert.match(now, /[/$]tidy\b[^]*`misplaced`/);
    });

    it('counts a tool as deferred exactly when the request lacks its definition', () => {
      const isDeferred = !isSent(ownTools.at(-1)!.description.slice(0, 30), requests[0]);
      assert.equal(/tools wait until the model searches/.test(cost), isDeferred, cost);
    });

    it('states the cost of the whole request within 10%, and accounts for every server', () => {
      const { tools, text } = tokensOf(requests[0]);
      assertWithinTenPercent(statedCost(cost), tools + text);
      assertWithinTenPercent(statedCost(cost, / tools? from /), tools);
      assert.match(cost, /\d,\d{3} tokens: 1 instructions file/);
      assert.ok(cost.includes(`first request took ${requests[0].promptTokens.toLocaleString('en-US')} tokens`), cost);
      if (session.samples) assert.match(cost, /from notes|left out.*: notes\./);
    });

    if (!agent.session?.listsLoaded) return;
    it('lets the record win over the rules, and says so', () => {
      assert.match(late, /record does not list it/);
    });
  });
};
