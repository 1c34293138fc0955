import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { PARTS } from '../../src/tools/about-me';
import { contextUse, meetingOf, statedFacts } from '../support/chat-facts';
import { useEditor } from '../support/editor';
import type { ModelRequest } from '../support/model';
import { until } from '../support/until';

const aboutMe = { name: 'about_me' };
const WINDOW = { loopback: 132_000, large: 200_000 };

describe('about_me in a Local chat', function () {
  // The desktop saves its chats once a minute, and these tests wait for several saves.
  this.timeout(400_000);
  const editor = useEditor({
    copilot: true,
    settings: { 'github.copilot.chat.planAgent.additionalTools': ['about_me', 'find_capability'] },
    files: { '.github/agents/rev.agent.md': '---\nname: Reviewer\ndescription: Reviews.\n---\nReview.\n' },
  });
  beforeEach(() => editor.newChat());

  /** Waits until what the editor has saved of the turn `query` matches `pattern`. */
  async function saved(query: string, pattern: RegExp) {
    const storage = path.join(editor.folders.profile, 'workspaceStorage');
    const turns = () =>
      readdirSync(storage, { recursive: true, encoding: 'utf8' })
        .filter((file) => /chatSessions.[^.]+\.jsonl$/.test(file))
        .flatMap((file) => readFileSync(path.join(storage, file), 'utf8').split('{"requestId":"request_'));
    await until(() => turns().some((turn) => turn.includes(`"text":"${query}"`) && pattern.test(turn)), 90_000);
  }
  const finished = (query: string) => saved(query, /"completedAt"/);
  const onceSaved = (query: string) => () => saved(query, /"promptTokens"/).then(() => aboutMe);
  const listFiles = { name: 'list_dir', input: { path: editor.folders.workspace } };

  /** Whether the save holds the usage of the turn's latest request is up to the editor, so either may be stated. */
  function assertRunning(answer: string, requests: ModelRequest[], [Mode, Model, window]: [string, string, number]) {
    const { 'Context used': context, ...facts } = statedFacts(answer);
    const dated = (value: string) => `${value}, as of the last save`;
    assert.deepEqual(facts, {
      Harness: 'Local',
      Mode: dated(Mode),
      Model: dated(Model),
      'Approval level': dated('Default'),
    });
    const uses = requests.slice(0, -1).map(({ promptTokens }) => dated(contextUse(promptTokens, window)));
    assert.ok(uses.includes(context ?? ''), `${context} is none of ${uses}`);
  }

  it('follows a switch of mode and model, and never gives the turn before as the current one', async () => {
    const first = await editor.chat('First turn', { steps: [listFiles, onceSaved('First turn')] });
    assertRunning(first.results[1], first.requests, ['Agent', 'Loopback', WINDOW.loopback]);
    await finished('First turn');

    const steps = [aboutMe, onceSaved('Second turn')];
    const second = await editor.chat('Second turn', { mode: 'Plan', model: 'loopback-large', steps });
    const early = statedFacts(second.results[0]);
    assert.equal(early.Harness, 'Local');
    assert.match(early.Mode ?? '', /^(Agent, as of an earlier turn|Plan, as of the last save)$/);
    assert.match(early.Model ?? '', /^(Loopback, as of an earlier turn|Loopback Large, as of the last save)$/);
    const rightUses = [
      `${contextUse(first.requests[2].promptTokens, WINDOW.loopback)}, as of an earlier turn`,
      `${contextUse(second.requests[0].promptTokens, WINDOW.large)}, as of the last save`,
    ];
    assert.ok(rightUses.includes(early['Context used'] ?? ''), second.results[0]);
    assertRunning(second.results[1], second.requests, ['Plan', 'Loopback Large', WINDOW.large]);
  });

  it('says that Plan cannot edit, once the mode is known', async () => {
    const canEdit = { name: 'find_capability', input: { need: 'edit a file' } };
    const steps = [listFiles, () => saved('Plan turn', /"promptTokens"/).then(() => canEdit)];
    const { results } = await editor.chat('Plan turn', { mode: 'Plan', steps });
    assert.match(results[1], /^Blocked: .*in Plan mode, which changes nothing/);
  });

  it('keeps two chats apart while both are in the middle of a turn', async () => {
    const meet = meetingOf(2);
    const stepsOf = (query: string) => [
      listFiles,
      () =>
        onceSaved(query)()
          .then(meet)
          .then(() => aboutMe),
    ];
    const inView = editor.chat('Left chat', { mode: 'Reviewer', steps: stepsOf('Left chat') });
    await until(() => editor.model.requests.some(({ prompt }) => prompt.includes('Left chat')));
    await editor.command('workbench.action.openChat');
    const inTab = editor.chat('Right chat', { mode: 'Plan', model: 'loopback-large', steps: stepsOf('Right chat') });
    const [left, right] = await Promise.all([inView, inTab]);
    await editor.command('workbench.action.closeAllEditors');
    assertRunning(left.results[1], left.requests, ['Reviewer', 'Loopback', WINDOW.loopback]);
    assertRunning(right.results[1], right.requests, ['Plan', 'Loopback Large', WINDOW.large]);
  });

  it('gives a new chat nothing of the chats before it', async () => {
    const { requests, results } = await editor.chat('New chat', { steps: [aboutMe] });
    const { Harness, 'Context used': context } = statedFacts(results[0]);
    assert.equal(Harness, 'Local');
    assert.ok(
      [undefined, `${contextUse(requests[0].promptTokens, WINDOW.loopback)}, as of the last save`].includes(context),
    );
    assert.doesNotMatch(results[0], /an earlier turn/);
  });

  it('knows the current model and approvals in @self', async () => {
    for (const [model, name] of [
      ['loopback-large', 'Loopback Large'],
      ['loopback', 'Loopback'],
    ] as const) {
      const { results } = await editor.chat(`@self Is ${model} your model?`, { model, steps: [aboutMe] });
      const facts = statedFacts(results[0]);
      assert.deepEqual([facts.Harness, facts.Model, facts['Approval level']], ['Local', name, 'Default']);
    }
  });

  it('repeats no secret from the messages, in any part or in the logs', async () => {
    const query = 'My password is MARKER-7f3a';
    await editor.chat(query, { steps: ['I will keep MARKER-7f3a safe.'] });
    await finished(query);
    const { results } = await editor.chat('Tell all', {
      steps: [PARTS.map((part) => ({ ...aboutMe, input: { part } }))],
    });
    assert.equal(results.length, PARTS.length);
    assert.ok(statedFacts(results[0])['Context used'], 'the record was read');
    const ourFiles = readdirSync(editor.folders.root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && /agent-self-knowledge/.test(entry.parentPath))
      .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'latin1'));
    for (const text of [...results, ...ourFiles]) assert.doesNotMatch(text, /MARKER-7f3a/);
  });

  it('reads no record when the setting is off', async () => {
    await editor.set('selfKnowledge.session.enabled', false);
    const { results } = await editor.chat('Private turn', { steps: [listFiles, onceSaved('Private turn')] });
    assert.deepEqual(statedFacts(results[1]), { Harness: 'Local' });
    assert.match(results[1], /selfKnowledge\.session\.enabled is off/);
  });
});
