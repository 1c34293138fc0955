import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { installationOf, scratch, sessionOf, writeFiles } from '../../support/installation';

const event = (type: string, data = {}, more = {}) => `${JSON.stringify({ type, data, ...more })}\n`;
const usage = (inputTokens: number, interactionType = 'conversation-agent') =>
  event('session.usage_record', { usage: { interactionType, inputTokens, maxPromptTokens: 1000 } });
const START = event('session.start', { selectedModel: 'small' }) + event('user.message', { content: 'MARKER' });
const CALL = event('tool.execution_start', { toolCallId: 'last', arguments: { model: 'MARKER' } });
const FINISHED_TURN = usage(100) + CALL + event('tool.execution_complete', { toolCallId: 'last' });
const RECORD = 'session-state/mine/events.jsonl';

function ask(home: string, { client = 'copilot-cli', id = 'mine' } = {}) {
  return sessionOf(
    { via: 'mcp', client },
    installationOf({}, { env: { COPILOT_HOME: home, COPILOT_AGENT_SESSION_ID: id } }),
  );
}
const read = (...events: string[]) => ask(scratch({ [RECORD]: events.join('') }));

describe('the session of a Copilot chat', () => {
  it('gives the running turn’s facts, and nothing of its messages', async () => {
    assert.deepEqual(await read(START, usage(250), CALL), {
      harness: { value: 'copilot', asOf: 'now' },
      mode: { value: 'interactive', asOf: 'now' },
      model: { value: 'small', asOf: 'now' },
      approval: { value: null, notExposed: 'Type /permissions.' },
      request: { firstTokens: 250, tools: undefined },
      context: { value: { usedTokens: 250, maxTokens: 1000 }, asOf: 'now' },
    });
  });

  it('follows changes of mode, agent, model and approvals, past a damaged line', async () => {
    const { mode, model, approval } = await read(
      START + FINISHED_TURN + '{"type":"assistant.mess\n',
      event('session.model_change', { newModel: 'large' }),
      event('session.mode_changed', { newMode: 'plan' }),
      event('subagent.selected', { agentName: 'reviewer' }),
      event('session.permissions_changed', { mode: 'assisted' }),
      event('user.message') + CALL,
    );
    assert.deepEqual([mode.value, model.value, approval.value], ['plan, as the agent reviewer', 'large', 'assisted']);
  });

  it('names the model that answered where the choice is automatic', async () => {
    const call = event('tool.execution_start', { toolCallId: 'last', model: 'large' });
    assert.equal((await read(event('session.start', { selectedModel: 'auto' }), call)).model.value, 'large');
  });

  it('does not take a subagent’s or a side job’s figures for the chat’s', async () => {
    const ofSubagent = event('session.model_change', { newModel: 'tiny' }, { agentId: 'helper' });
    const { model, context } = await read(START, usage(250), CALL, ofSubagent, usage(9, 'conversation-background'));
    assert.deepEqual([model.value, context.value?.usedTokens], ['small', 250]);
  });

  it('does not carry approvals or a custom agent over from an earlier run', async () => {
    const allowed = START + event('session.permissions_changed', { allowAllPermissions: true });
    assert.equal((await read(allowed, CALL)).approval.value, 'allow-all');
    const resumed = await read(allowed, event('subagent.selected', { agentName: 'a' }), event('session.resume'), CALL);
    assert.deepEqual([resumed.approval.value, resumed.mode.value], [null, 'interactive']);
  });

  it('waits for a record that is written after the call', async () => {
    const home = scratch({ [RECORD]: START + FINISHED_TURN });
    const session = ask(home);
    await sleep(300);
    writeFiles(home, { [RECORD]: START + FINISHED_TURN + usage(700) + CALL });
    assert.equal((await session).context.value?.usedTokens, 700);
  });

  it('gives nothing from a chat in which no call is under way, since the call came from another', async () => {
    const { harness, model, unread } = await read(START, FINISHED_TURN);
    assert.deepEqual([harness.value, model.value], ['copilot', null]);
    assert.match(unread ?? '', /does not show this call/);
  });

  it('gives nothing to another client that inherited Copilot’s variables', async () => {
    const { harness, client, model } = await ask(scratch({ [RECORD]: START + CALL }), { client: 'acme-agent' });
    assert.deepEqual([harness.value, client, model.value], ['other', 'acme-agent', null]);
  });

  it('puts no id into a path that could leave the folder', async () => {
    const { model, unread } = await ask(scratch({ 'out/events.jsonl': START + CALL }), { id: '../out' });
    assert.equal(model.value, null);
    assert.match(unread ?? '', /cannot be identified/);
  });
});

describe('the harness of a call', () => {
  for (const [resource, harness] of [
    ['vscode-chat-session://local/YQ', 'local'],
    ['agent-host-copilotcli:/1234', 'copilot'],
    ['agent-host-copilotcli:///1234#second', 'copilot'],
    ['remote-lab-copilotcli:/1234', 'copilot'],
    ['agent-host-claude:/1234', 'claude'],
    ['agent-host-acme:/1234', 'other'],
    ['not a resource', null],
  ] as const) {
    it(`is ${harness} for ${resource}`, async () => {
      const session = await sessionOf({ via: 'editor', resource, recordsFolder: scratch() }, installationOf());
      assert.deepEqual([session.harness.value, session.model.value], [harness, null]);
    });
  }
});
