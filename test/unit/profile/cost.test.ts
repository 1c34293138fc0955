import assert from 'node:assert/strict';
import { runCli } from '../../support/cli';
import { scratch, type Files } from '../../support/installation';

const ask = (files: Files, ...args: string[]) => runCli(args, { cwd: scratch(files) }).stdout;
const costOf = (files: Files, ...args: string[]) =>
  JSON.parse(ask(files, 'describe', '--part', 'cost', '--json', ...args));
const denying = (...deny: string[]) => ({ '.claude/settings.json': { permissions: { deny } } });

describe('an agent’s own tools and prompt, outside a chat', () => {
  it('are counted where no agent is named, and a server whose tools are unknown is named', () => {
    const { items, notCounted } = costOf({ '.mcp.json': { mcpServers: { ledger: { command: 'node' } } } });
    const own = items.filter(({ source }) => source === 'Copilot').map(({ kind }) => kind);
    assert.deepEqual(own.sort(), ['system prompt', 'tools']);
    assert.match(notCounted.join(' '), /servers are left out.*: ledger\./);
  });

  it('cost less by the tool that a rule takes away', () => {
    const [all, fewer] = [{}, denying('Workflow')].map((files) => costOf(files, '--harness', 'claude'));
    assert.equal(all.toolCount - fewer.toolCount, 1);
    assert.ok(all.totalTokens - fewer.totalTokens > 1000);
  });

  it('block a script when a rule takes the shell away, and name that rule’s line', () => {
    const files = { ...denying('Bash'), 'package.json': { scripts: { test: 'node --test' } } };
    assert.match(
      ask(files, 'can', 'run the tests', '--harness', 'claude'),
      /^Blocked: .*\.claude\/settings\.json:\d+ turns off the tool Bash\./,
    );
  });
});
