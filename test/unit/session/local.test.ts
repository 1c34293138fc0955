import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { settingsSchema } from '../../../src/installation/settings';
import { installationOf, projectRoot, scratch, sessionOf, type Files } from '../../support/installation';

const SMALL = { identifier: 'acme/small', metadata: { name: 'Small', maxInputTokens: 900, maxOutputTokens: 100 } };
const LARGE = {
  identifier: 'acme/large',
  metadata: { name: 'Large', maxOutputTokens: 50, maxContextWindowTokens: 8000 },
};
const PICKERS = { mode: { id: 'agent' }, selectedModel: SMALL, permissionLevel: 'default' };

const snapshot = (more = {}) => ({
  kind: 0,
  v: { version: 3, sessionId: 'mine', requests: [], inputState: PICKERS, ...more },
});
const set = (k: unknown[], v: unknown) => ({ kind: 1, k, v });
const push = (turns: object[], i?: number) => ({ kind: 2, k: ['requests'], v: turns, i });
const turn = (more = {}) => ({
  message: { text: 'hello' },
  modelId: SMALL.identifier,
  modelState: { value: 1 },
  modeInfo: { kind: 'agent', permissionLevel: 'default' },
  promptTokens: 250,
  ...more,
});
const jsonLines = (lines: unknown[]) =>
  lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');

function clueOf(files: Files, id = 'mine') {
  const resource = `vscode-chat-session://local/${Buffer.from(id).toString('base64url')}`;
  return { via: 'editor', resource, recordsFolder: path.join(scratch(files), 'chats') } as const;
}
const record = (...lines: unknown[]) => clueOf({ 'chats/mine.jsonl': jsonLines(lines) });
const read = (...lines: unknown[]) => sessionOf(record(...lines), installationOf());

describe('the session of a Local chat', () => {
  it('gives a finished turn’s facts as an earlier turn’s', async () => {
    const { savedAt, ...facts } = await read(snapshot(), push([turn()]));
    assert.ok(Date.parse(savedAt ?? '') > 0);
    assert.deepEqual(facts, {
      harness: { value: 'local', asOf: 'now' },
      mode: { value: 'Agent', asOf: 'an earlier turn' },
      model: { value: 'Small', asOf: 'an earlier turn' },
      approval: { value: 'Default', asOf: 'an earlier turn' },
      context: { value: { usedTokens: 250, maxTokens: 1000 }, asOf: 'an earlier turn' },
    });
  });

  it('dates a running turn to the last save, and keeps each model’s own limit', async () => {
    const modeInfo = { kind: 'agent', modeInstructions: { name: 'Plan' }, permissionLevel: 'autoApprove' };
    const running = turn({ modelId: LARGE.identifier, modelState: { value: 0 }, modeInfo, promptTokens: undefined });
    const lines = [snapshot(), push([turn(), running]), set(['inputState', 'selectedModel'], LARGE)];
    const { mode, model, approval, context } = await read(...lines);
    assert.deepEqual(
      [mode, model, approval],
      ['Plan', 'Large', 'Allow all'].map((value) => ({ value, asOf: 'the last save' })),
    );
    assert.deepEqual(context, { value: { usedTokens: 250, maxTokens: 1000 }, asOf: 'an earlier turn' });
    const later = await read(...lines, set(['requests', 1, 'promptTokens'], 400));
    assert.deepEqual(later.context, { value: { usedTokens: 400, maxTokens: 8000 }, asOf: 'the last save' });
  });

  it('prefers what was picked after the last turn, and names a custom agent as a turn did', async () => {
    const pick = (file: string) => set(['inputState', 'mode'], { id: `file:///c%3A/my%20agents/${file}` });
    const modeInstructions = { name: 'Reviewer', uri: { path: '/C:/my agents/rev.agent.md' } };
    const lines = [snapshot(), push([turn({ modeInfo: { kind: 'agent', modeInstructions } }), turn()])];
    assert.deepEqual((await read(...lines, pick('Plan.agent.md'))).mode, { value: 'Plan', asOf: 'the last save' });
    assert.equal((await read(...lines, pick('rev.agent.md'))).mode.value, 'Reviewer');
  });

  it('gives the pickers before the first turn is saved, and says where the context shows', async () => {
    const { model, context } = await read(snapshot());
    assert.deepEqual(model, { value: 'Small', asOf: 'the last save' });
    assert.deepEqual(context, { value: null, notExposed: 'See the context gauge below the chat box.' });
  });

  it('measures against the context size that the person chose', async () => {
    const chosen = turn({ modelId: LARGE.identifier, modelConfiguration: { contextSize: 2000 } });
    const { context } = await read(snapshot({ inputState: { selectedModel: LARGE }, requests: [chosen] }));
    assert.equal(context.value?.maxTokens, 2050);
  });

  it('forgets turns that were undone and values that were unset', async () => {
    const lines = [snapshot(), push([turn(), turn({ promptTokens: 600 })])];
    assert.equal((await read(...lines, { kind: 2, k: ['requests'], i: 1 })).context.value?.usedTokens, 250);
    assert.equal(
      (await read(...lines, { kind: 3, k: ['requests', 1, 'promptTokens'] })).context.value?.usedTokens,
      250,
    );
  });

  it('loses only the fact whose shape changed', async () => {
    const { context, model } = await read(snapshot(), push([turn({ promptTokens: { value: 1 } })]));
    assert.deepEqual([context.value, model.value], [null, 'Small']);
  });

  for (const [name, lines] of Object.entries({
    'a newer version': [snapshot({ version: 4 })],
    'another chat’s id inside': [snapshot({ sessionId: 'theirs' })],
    'a damaged line': [snapshot(), '{"kind":2,"k":["req', push([turn()])],
    'an unknown kind of patch': [snapshot(), { kind: 9, k: ['requests'] }],
    'a patch to a turn that is not there': [snapshot(), set(['requests', 4e9], turn())],
    'no snapshot': [push([turn()])],
  })) {
    it(`exposes only the harness from a record with ${name}`, async () => {
      const { harness, mode, model, unread } = await read(...lines);
      assert.deepEqual([harness.value, mode.value, model.value], ['local', null, null]);
      assert.match(unread ?? '', /unknown format/);
    });
  }

  it('never reads the record of another chat, or a file that an id points at', async () => {
    const files = {
      'chats/mine.jsonl': jsonLines([snapshot()]),
      'out.jsonl': jsonLines([snapshot({ sessionId: '../out' })]),
    };
    for (const id of ['new', '../out', '']) {
      assert.equal((await sessionOf(clueOf(files, id), installationOf())).model.value, null);
    }
  });

  it('keeps nothing of the messages, and lets no patch reach a prototype', async () => {
    const session = await read(
      snapshot({ customTitle: 'MARKER' }),
      push([turn({ message: { text: 'MARKER' }, response: [{ value: 'MARKER', name: 'MARKER' }] })]),
      set(['inputState', 'inputText'], 'MARKER'),
      set(['__proto__', 'name'], 'MARKER'),
    );
    assert.equal(session.model.value, 'Small');
    assert.doesNotMatch(JSON.stringify([session, ({} as any).name]), /MARKER/);
  });

  it('with the setting off, gives only what the request to @self says of itself', async () => {
    const settings = settingsSchema.parse({ 'session.enabled': false });
    const clue = { ...record(snapshot()), request: { model: 'Large', approval: 'autopilot' } };
    const { mode, model, approval, unread } = await sessionOf(clue, installationOf({}, { settings }));
    assert.deepEqual([mode.value, model, approval.value], [null, { value: 'Large', asOf: 'now' }, 'Autopilot']);
    assert.match(unread ?? '', /selfKnowledge\.session\.enabled is off/);
  });

  it('refuses a record past the limit', async () => {
    const clue = record(snapshot());
    truncateSync(path.join(clue.recordsFolder, 'mine.jsonl'), 513 * 1024 * 1024);
    assert.match((await sessionOf(clue, installationOf())).unread ?? '', /larger than the limit of 512 MB/);
  });

  it('reads one line of 96 MB within a heap of 48 MB', () => {
    const { recordsFolder } = record();
    const [head, tail] = jsonLines([snapshot({ requests: [turn()] })]).split('hello');
    const parts = [head, ...Array(96).fill('x'.repeat(1024 * 1024)), tail];
    for (const part of parts) appendFileSync(path.join(recordsFolder, 'mine.jsonl'), part);
    const script = `require('./src/agents/local/session').readLocal(process.argv[1], 'mine').then((facts) => console.log(facts.model.value))`;
    const args = ['--max-old-space-size=48', '--require=tsx/cjs', '-e', script, recordsFolder];
    assert.equal(execFileSync(process.execPath, args, { cwd: projectRoot, encoding: 'utf8' }).trim(), 'Small');
  });

  it('stops when the call is cancelled', async () => {
    await assert.rejects(sessionOf(record(snapshot()), installationOf(), AbortSignal.abort()), {
      name: 'AbortError',
    });
  });
});
