import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { tools } from '../../src/tools/table';
import { contextUse, meetingOf, statedFacts } from '../support/chat-facts';
import { useCopilotCli } from '../support/copilot-cli';
import { assertWithinTenPercent, COSTLY_FILES, statedCost } from '../support/cost';
import { scratch, writeFiles } from '../support/installation';

/** What the CLI assumes of a model that it does not know. */
const PROMPT_LIMIT = 128_000;

describe('the Copilot CLI with our MCP server', () => {
  const cli = useCopilotCli({
    files: {
      '.vscode/settings.json': { 'selfKnowledge.identity': { name: 'Atlas' } },
      '.github/agents/reviewer.agent.md': '---\nname: reviewer\ndescription: Reviews.\n---\nReview like a heron.\n',
      'docs/deploy.md': '# Deploying\n\n## Rolling back\n\nRun `ship undo` to return to the last release.\n',
    },
  });
  const aboutMe = { name: cli.toolName('about_me') };

  /** Runs a turn that asks `about_me`, and checks the facts that the model's own request shows. */
  async function ask(query: string, args: string[], more: Parameters<typeof cli.chat>[1] = {}) {
    const { requests, results } = await cli.chat(query, { steps: [aboutMe], args, ...more });
    const facts = statedFacts(results[0]);
    assert.equal(facts.Harness, 'Copilot');
    assert.equal(facts.Model, requests[0].body.model);
    assert.equal(facts['Context used'], contextUse(requests[0].promptTokens, PROMPT_LIMIT));
    return { facts, answer: results[0], prompt: requests[0].prompt };
  }

  it('is offered every tool, and calls about_me and search_docs', async () => {
    const search = { name: cli.toolName('search_docs'), input: { query: 'how do I roll back a release' } };
    const { requests, results } = await cli.chat('Who are you?', { steps: [aboutMe, search] });
    for (const { name } of tools) assert.ok(requests[0].tools.includes(cli.toolName(name)), name);
    assert.match(results[0], /You are Atlas/);
    assert.match(results[1], /Rolling back[^]*ship undo/);
  });

  it('states the mode, model and approvals of each turn as they are switched', async () => {
    const chat = ['--session-id', randomUUID()];
    const turns = [
      { args: [], expected: ['interactive', 'loopback', undefined] },
      { args: ['--plan', '--model', 'other'], expected: ['plan', 'other', undefined] },
      { args: [], expected: ['plan', 'other', undefined] },
      { args: ['--mode', 'interactive', '--allow-all'], expected: ['interactive', 'other', 'allow-all'] },
    ];
    for (const [index, { args, expected }] of turns.entries()) {
      const { facts } = await ask(`Question ${index}`, [...chat, ...args]);
      assert.deepEqual([facts.Mode, facts.Model, facts['Approval level']], expected);
    }
  });

  it('names a custom agent for just as long as its instructions are in the prompt', async () => {
    const chat = ['--session-id', randomUUID()];
    const chosen = await ask('Review this', [...chat, '--agent', 'reviewer']);
    assert.equal(chosen.facts.Mode, 'interactive, as the agent reviewer');
    const resumed = await ask('Go on', chat);
    assert.equal(resumed.facts.Mode?.includes('reviewer'), resumed.prompt.includes('like a heron'));
  });

  it('keeps two chats apart while both are in the middle of a turn', async () => {
    const meet = meetingOf(2);
    const steps = [() => meet().then(() => aboutMe)];
    const [left, right] = await Promise.all([
      ask('Left chat', ['--model', 'left-model', '--plan'], { steps }),
      ask('Right chat', ['--model', 'right-model'], { steps }),
    ]);
    assert.deepEqual([left.facts.Mode, left.facts.Model], ['plan', 'left-model']);
    assert.deepEqual([right.facts.Mode, right.facts.Model], ['interactive', 'right-model']);
  });

  it('finds the record under COPILOT_HOME, and repeats no secret from the messages', async () => {
    const { answer } = await ask('My password is MARKER-7f3a', [], { env: { COPILOT_HOME: scratch() } });
    assert.doesNotMatch(answer, /MARKER/);
  });

  it('has the slash commands and flags that the person is sent to', async () => {
    const help = (await cli.run(['help', 'commands'])) + (await cli.run(['--help']));
    for (const name of ['/model', '/permissions', '/context', '--continue', '--resume']) {
      assert.match(help, new RegExp(`^ +(-\\w, )?${name}\\b`, 'm'));
    }
  });

  it('estimates what instructions and skills add to the request within 10%', async () => {
    const measure = async (query: string) => {
      const { requests, results } = await cli.chat(query, { steps: [{ ...aboutMe, input: { part: 'cost' } }] });
      assert.match(results[0], /an estimate/);
      const actual = countTokens(requests[0].prompt + JSON.stringify(requests[0].body.tools));
      return { stated: statedCost(results[0]), actual };
    };
    const before = await measure('Cost before');
    writeFiles(cli.workspace, COSTLY_FILES);
    const after = await measure('Cost after');
    assertWithinTenPercent(after.stated - before.stated, after.actual - before.actual);
  });
});
