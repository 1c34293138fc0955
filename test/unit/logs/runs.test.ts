import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import path from 'node:path';
import { createHost } from '../../../src/call/host';
import type { Installation } from '../../../src/installation/installation';
import { readTail } from '../../../src/logs/tail';
import { changesReport, markSeenReport } from '../../../src/reports/changes';
import { check } from '../../../src/reports/check';
import { problemsReport } from '../../../src/reports/problems';
import { aboutMe } from '../../../src/tools/about-me';
import { describeCapability } from '../../../src/tools/describe-capability';
import { diagnose } from '../../../src/tools/diagnose';
import { findCapability } from '../../../src/tools/find-capability';
import { answer } from '../../../src/tools/run/ask';
import type { Report } from '../../../src/tools/tool';
import { installationOf, scratch, writeFiles } from '../../support/installation';
import { run } from '../loading/support';

const FILES = {
  '.vscode/mcp.json': { servers: { ledger: { command: 'node', env: { ACCOUNT: 'plain words here' } } } },
  '.github/hooks/guard.json': { hooks: { PreToolUse: [{ type: 'command', command: 'node -v' }] } },
};

const logged = (minute: number, ...texts: string[]) =>
  texts.map((text) => `2030-01-01 10:0${minute}:00.000 [info] ${text}`);
const crash = (minute: number, said = "Error: Cannot find module 'pg'") =>
  logged(
    minute,
    'Starting server ledger',
    ...['node:internal/modules/cjs/loader:1210', said, '    at load (a.js:1:1)'].map(
      (line) => `[server stderr] ${line}`,
    ),
    'Connection state: Error Process exited with code 1',
    'Server exited before responding to `initialize` request.',
  );
const hookRun = (request: number, outcome: string, output = '') =>
  logged(
    request,
    ...['Running: {"command":"node -v"}', 'Input: {}', `Completed (${outcome}) in 9ms`, `Output: ${output}`].map(
      (text) => `[#${request}] [PreToolUse] ${text}`,
    ),
  );

function withLogs(server: string[], hook: string[] = [], overrides: Partial<Installation> = {}) {
  const extensionsFolder = scratch({ 'GitHub.copilot-chat/GitHub Copilot Chat Hooks.log': hook.join('\n') });
  const ofWindow = async (id: string) =>
    id === 'mcpServer.mcp.config.ws0.ledger' ? { location: 'a panel', lines: server } : undefined;
  return installationOf(FILES, { editorLogs: { extensionsFolder, ofWindow }, ...overrides });
}

async function told(report: Report<any, any>, input: object, installation: Installation) {
  const host = createHost({ readInstallation: async () => installation });
  const caller = { signal: new AbortController().signal, harnesses: ['local'] };
  return (await answer(report, input, host, caller).finally(() => host.dispose())).markdown;
}

describe('a failure at run time', () => {
  const failing = withLogs([...crash(1), ...crash(2)], hookRun(1, 'NonBlockingError', 'sh: Permission denied'));

  it('is told with its time, exit code and telling line', async () => {
    const text = await told(diagnose, { name: 'ledger' }, failing);
    assert.match(
      text,
      /failed in Local at 20\d\d-.* UTC, with exit code 1, 2 times in a row.*```text\nError: Cannot find module 'pg'\n```/s,
    );
    assert.doesNotMatch(text, /has not started/);
  });

  it('shows in about_me, describe_capability, find_capability and the problems', async () => {
    const now = await told(aboutMe, {}, failing);
    assert.match(now, /## Off.*ledger.*failed/s);
    assert.match(now, /Failed when .*guard\.json/);
    assert.match(
      await told(describeCapability, { name: 'guard.json' }, failing),
      /^The hook `guard.json` is on, but \*\*failed.*Permission denied/s,
    );
    const { verdict, candidates } = await run(findCapability, { need: 'ledger', harness: 'local' }, failing);
    assert.deepEqual([verdict, /Cannot find module/.test(candidates[0].reason!)], ['blocked', true]);
    const { findings } = await run(problemsReport, { harness: 'local' }, failing);
    assert.deepEqual(
      findings
        .map(({ code }) => code)
        .filter((code) => code.endsWith('failed'))
        .sort(),
      ['hook-failed', 'server-failed'],
    );
  });

  it('turns off the tools that the editor remembers of the server', async () => {
    const tools = [{ name: 'mcp_ledger_sum', description: 'Sums', tags: ['mcp'], referenceName: 'ledger/sum' }];
    const text = await told(diagnose, { name: 'mcp_ledger_sum' }, withLogs(crash(1), [], { tools }));
    assert.match(text, /failed in Local/);
    assert.match(
      await told(describeCapability, { name: 'mcp_ledger_sum' }, withLogs(crash(1), [], { tools })),
      /is off/,
    );
  });

  it('is no change against a baseline, and no finding of check', async () => {
    await run(markSeenReport, {}, { ...failing, editorLogs: undefined });
    const { baseline, changes } = await run(changesReport, {}, failing);
    assert.deepEqual([baseline, changes], ['marked', []]);
    assert.doesNotMatch(JSON.stringify(await run(check, {}, failing)), /-failed/);
  });

  it('is cleared by a later success, and a hook that blocks on purpose has not failed', async () => {
    const mended = withLogs(
      [...crash(1), ...logged(2, 'Discovered 3 tools')],
      [...hookRun(1, 'NonBlockingError'), ...hookRun(2, 'Error', 'no')],
    );
    for (const name of ['ledger', 'guard']) assert.match(await told(diagnose, { name }, mended), /without an error/);
    assert.doesNotMatch(await told(diagnose, {}, mended), /failed/);
  });

  it('may be mended once its file is saved again', async () => {
    const edited = withLogs(crash(1));
    utimesSync(path.join(edited.places.roots[0].path, '.vscode/mcp.json'), new Date(2031, 0), new Date(2031, 0));
    assert.match(await told(diagnose, { name: 'ledger' }, edited), /saved since, so this may be mended/);
    assert.doesNotMatch(await told(diagnose, {}, edited), /failed/);
  });

  it('shows no value that the server was given, and quotes the rest', async () => {
    const leaky = withLogs(crash(1, 'Error: plain words here, other quiet words, [a](command:run)'));
    writeFiles(leaky.places.roots[0].path, { '.env': 'PHRASE="other quiet words"' });
    const text = await told(diagnose, { name: 'ledger' }, leaky);
    assert.match(text, /```text\nError: •••, •••, \[a\]/);
    assert.doesNotMatch(await told(diagnose, {}, leaky), /words|(?<!\\)\[a/);
  });
});

describe('the tail of a log', () => {
  it('holds whole lines only, and nothing of a log that is missing', async () => {
    const folder = scratch({ log: 'first line\r\nsecond\r\nthird\r\n' });
    assert.deepEqual(await readTail(path.join(folder, 'log'), 18), ['second', 'third']);
    assert.deepEqual(await readTail(path.join(folder, 'none')), []);
  });
});
