import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { AGENTS } from '../../../src/agents';
import { createHost } from '../../../src/call/host';
import keywords from '../../../src/docs/index/guide-keywords.json';
import { ask } from '../../../src/tools/run/ask';
import { searchDocs } from '../../../src/tools/search-docs';
import questions from '../../fixtures/how-questions.json';
import { productOf, useDocs } from '../../support/docs';
import { extensionOf, projectRoot, scratch, writeFiles } from '../../support/installation';

describe('the agent’s own docs', () => {
  const { docsOf, newClient } = useDocs();
  const guides = AGENTS.flatMap(({ docs }) => docs?.guide ?? []);
  const product = productOf(
    Object.fromEntries(guides.map((guide) => [guide, readFileSync(path.join(projectRoot, guide))])),
  );
  const as = (id: string) => ({ harnesses: [id] });
  const options = (more = {}) => ({ places: { product }, env: {}, ...more });

  it('have keywords for each question of each guide, and for no other', () => {
    const headings = guides.flatMap((guide) =>
      readFileSync(path.join(projectRoot, guide), 'utf8').match(/(?<=^## ).+/gm),
    );
    assert.deepEqual(new Set(headings), new Set(Object.keys(keywords)));
  });

  for (const { id } of AGENTS) {
    it(`answer everyday questions from ${id}’s guide, and name the version that it was checked on`, async () => {
      const docs = docsOf({ 'README.md': '# Shop\n\nRun `npm test`.' }, options());
      const missed: string[] = [];
      for (const [question, heading] of Object.entries(questions)) {
        const { hits } = await docs.search(question, { limit: 3 }, as(id));
        if (hits[0]?.source !== 'agent' || !hits.some((hit) => new RegExp(heading).test(hit.heading)))
          missed.push(question);
      }
      assert.ok(missed.length <= Object.keys(questions).length * 0.1, missed.join('; '));
      const answer = searchDocs.render(await docs.search('undo your changes', {}, as(id)));
      assert.ok(answer.includes(`a guide checked on ${AGENTS.find((agent) => agent.id === id)!.observedOn}`));
      assert.doesNotMatch(answer, /keywords:/);
    });
  }

  it('do not cover a question on ordinary work, unless it speaks of the agent too', async () => {
    const docs = docsOf({}, options());
    for (const question of ['how do I run the tests', 'how do I delete a file?', 'start the server', 'how to commit']) {
      const result = await docs.search(question, {}, as('claude'));
      assert.notEqual(result.coverage, 'good', question);
      assert.match(searchDocs.render(result), /ask find_capability/);
    }
    for (const question of ['how do I run the tests after every edit', 'how do I undo the changes']) {
      assert.equal((await docs.search(question, {}, as('claude'))).coverage, 'good', question);
    }
  });

  it('offer the guide’s questions as topics that read, when nothing matches', async () => {
    const docs = docsOf({}, options());
    const answer = searchDocs.render(await docs.search('tulip bulbs', {}, as('copilot')));
    assert.match(answer, /`agent` \(1 page\): go-back-to-an-earlier-session, .*add-an-mcp-server/);
    assert.match((await docs.read('agent:add-an-mcp-server', as('copilot'))).text, /copilot mcp add/);
  });

  it('are not offered to a client that is not recognized', async () => {
    const { hits } = await docsOf({}, options()).search(
      'add an MCP server',
      {},
      { chat: { via: 'mcp', client: 'other' } },
    );
    assert.deepEqual(hits, []);
  });

  it('include the pages that the agent’s extension ships', async () => {
    const pages = { 'assets/prompts/skills/agent-customization/references/a.md': '# Handoffs\n\nA baton is passed.' };
    const extensions = [{ ...extensionOf('GitHub.copilot-chat', {}, pages), name: 'Chat', version: '0.67.0' }];
    const [{ id, origin }] = (await docsOf({}, options({ extensions })).search('baton', {}, as('local'))).hits;
    assert.deepEqual([id, origin], ['agent:references/a.md#handoffs', 'installed with Chat 0.67.0']);
  });

  it('show a setting’s present value and a command’s key, in the editor', async () => {
    const docs = docsOf({}, options());
    const workbench = {
      commands: [],
      settings: [{ id: 'chat.checkpoints.enabled', description: '', choices: [] }],
      bindings: [{ key: 'ctrl+alt+z', command: 'workbench.action.chat.restoreLastCheckpoint', setBy: 'user' as const }],
      inspect: () => ({ effective: false, default: true, user: false }),
      blindSpots: [],
    };
    const host = createHost(
      { readInstallation: docs.host.readInstallation, readWorkbench: async () => workbench },
      docs.host.docs,
    );
    const answer = searchDocs.render(
      await ask(searchDocs, { query: 'restore a checkpoint' }, host, docs.caller(as('local'))),
    );
    assert.match(
      answer,
      /restoreLastCheckpoint` has the key `Ctrl\+Alt\+Z` here\.\n- `chat\.checkpoints\.enabled` is `false` here/,
    );
  });

  describe('from its executable', () => {
    /** A program that logs its arguments, and prints the help of one flag. */
    function install(folder: string, flag: string) {
      const script = `const args = process.argv.slice(2).join(' ');
        require('node:fs').appendFileSync(__dirname + '/runs.log', args + '\\n');
        if (args === '--help') console.log('Options:\\n  --${flag}\\n      Polishes the [lens](x).\\n  --quiet\\n      Hushes.');`;
      writeFiles(folder, {
        'program.cjs': script,
        copilot: `#!/bin/sh\nexec "${process.execPath}" "${folder}/program.cjs" "$@"`,
        'copilot.cmd': `@"${process.execPath}" "%~dp0program.cjs" %*`,
      });
      chmodSync(path.join(folder, 'copilot'), 0o755);
      const log = path.join(folder, 'runs.log');
      return () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').sort() : []);
    }
    const helpRuns = AGENTS.find(({ id }) => id === 'copilot')!
      .docs!.program!.help.map((args) => args.join(' '))
      .sort();

    it('run its help only when the guide has no answer, and once for each version', async () => {
      const bin = scratch();
      const runs = install(bin, 'buff');
      const more = { env: { PATH: bin }, places: { product, cache: scratch() } };
      const search = (query: string) => docsOf({}, { ...more, client: newClient() }).search(query, {}, as('copilot'));
      await search('add an MCP server');
      assert.deepEqual(runs(), []);
      for (let windows = 0; windows < 2; windows += 1) {
        const [{ heading, origin }] = (await search('polish the lens')).hits;
        assert.deepEqual([heading, origin, runs()], ['--buff', 'the help of the installed copilot', helpRuns]);
      }
      install(bin, 'burnish');
      assert.equal((await search('polish the lens')).hits[0].heading, '--burnish');
    });

    it('never run one inside the workspace', async () => {
      const docs = docsOf({}, options());
      const bin = path.join(docs.root, 'node_modules', '.bin');
      const runs = install(bin, 'buff');
      docs.state.installation = { ...docs.state.installation, env: { PATH: bin } };
      assert.deepEqual([(await docs.search('polish the lens', {}, as('copilot'))).hits, runs()], [[], []]);
    });

    // Windows starts a script through its shell, which hides the failure.
    if (process.platform !== 'win32') {
      it('say so when it cannot be run', async () => {
        const bin = scratch({ copilot: '#!/no/such/interpreter' });
        chmodSync(path.join(bin, 'copilot'), 0o755);
        const result = await docsOf({}, options({ env: { PATH: bin } })).search('polish the lens', {}, as('copilot'));
        assert.match(searchDocs.render(result), /Not searched: the agent’s help, since running it failed/);
      });

      it('give up on one that never ends', async () => {
        const bin = scratch({ copilot: `#!/bin/sh\nexec "${process.execPath}" -e "setInterval(() => {}, 1000)"` });
        chmodSync(path.join(bin, 'copilot'), 0o755);
        const result = await docsOf({}, options({ env: { PATH: bin } })).search('polish the lens', {}, as('copilot'));
        assert.match(
          searchDocs.render(result),
          /Not searched: the agent’s help, since running it took over 10 seconds/,
        );
      });
    }
  });
});
