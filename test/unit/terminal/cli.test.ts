import assert from 'node:assert/strict';
import { runCli } from '../../support/cli';
import { scratch } from '../../support/installation';

describe('the command line', () => {
  const tool = { name: 'send_fax', description: 'Sends a fax to a number.' };
  const json = (args: string[], options?) => JSON.parse(runCli([...args, '--json'], options).stdout);

  it('describes the agent from the workspace’s settings, and says what it cannot see', () => {
    const settings = '\ufeff// ours\r\n{ "selfKnowledge": { "identity": { "name": "Atlas" } }, }';
    const { stdout, status } = runCli(['describe', '--workspace', scratch({ '.vscode/settings.json': settings })]);
    assert.equal(status, 0);
    assert.match(
      stdout,
      /You are Atlas: .*extensions, commands and settings cannot be seen.*built-in tools cannot be seen/s,
    );
  });

  it('gives the same manifest hash for each form of a tools file, and another for a retagged tool', () => {
    const hashOf = (content) =>
      json(['describe', '--tools', 't.json'], { cwd: scratch({ 't.json': content }) }).manifestHash;
    const forms = [[tool], { tools: [tool] }, { jsonrpc: '2.0', result: { tools: [tool] } }];
    assert.equal(new Set(forms.map(hashOf)).size, 1);
    assert.notEqual(hashOf([{ ...tool, tags: ['fax'] }]), hashOf([tool]));
  });

  it('reports one bad tool at its line, and uses the rest', () => {
    const cwd = scratch({ 't.json': `[\n${JSON.stringify(tool)},\n{ "description": "Nameless." }\n]` });
    assert.equal(json(['can', 'send a fax', '--tools', 't.json'], { cwd }).candidates[0].name, 'send_fax');
    assert.match(runCli(['describe', '--part', 'problems', '--tools', 't.json'], { cwd }).stdout, /t\.json:3` .*name/);
  });

  it('warns of a setting that it ignores, and of a folder with nothing to check', () => {
    const cwd = scratch({ '.vscode/settings.json': { 'selfKnowledge.problems.ignore': ['invalid-yaml'] } });
    const { stdout, stderr } = runCli(['check'], { cwd });
    assert.match(stderr, /^\.vscode\/settings\.json:2: warning: .*ignore is ignored: item 1: expected object/);
    assert.match(stdout, /pass --workspace/);
  });

  const wrongCalls: [string[], RegExp][] = [
    [[], /Name a command/],
    [['decribe'], /unknown command 'decribe'.*describe/],
    [['describe', '--prt', 'now'], /unknown option '--prt'/],
    [['describe', '--part', 'soon'], /part: expected one of "now"/],
    [['describe', 'me'], /too many arguments/],
    [['docs'], /missing required argument 'query'/],
    [['docs', ' '], /query is empty/],
    [['docs', 'x'.repeat(10_001)], /longer than the limit of 10000/],
    [['docs', 'x', '--limit', '0'], /whole number above zero/],
    [['read', 'no-such-page'], /no-such-page/],
    [['describe', '--workspace', 'absent'], /--workspace: absent does not exist/],
    [['can', '-', '--tools', 'broken.json'], /broken\.json:2: Invalid JSON/],
  ];
  for (const [args, message] of wrongCalls) {
    it(`exits 2 with one line for: ${args.join(' ').slice(0, 40)}`, () => {
      const { status, stdout, stderr } = runCli(args, { cwd: scratch({ 'broken.json': '[\n{ name' }) });
      assert.deepEqual([status, stdout, stderr.trimEnd().split('\n').length], [2, '', 1]);
      assert.match(stderr, message);
    });
  }

  it('answers each line of standard input, and goes on after one that it refuses', () => {
    const cwd = scratch({ 'README.md': '# Faxes\n\nDial nine first.\n' });
    const input = `dial nine\r\n\n${'x'.repeat(10_001)}\n${'nine '.repeat(2000)}\n`;
    const { stdout, status } = runCli(['docs', '-', '--json', '--docs', '.'], { cwd, input });
    const answers = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      answers.map(({ hits, error }) => [hits.length, Boolean(error)]),
      [
        [1, false],
        [0, true],
        [0, true],
        [1, false],
      ],
    );
    assert.equal(status, 0);
  });

  it('lets no escape sequence reach the terminal', () => {
    const cwd = scratch({ 't.json': [{ ...tool, description: 'Sends a fax \u001b[2J\u009b2J.' }] });
    for (const flags of [[], ['--json']]) {
      const { stdout } = runCli(['show', 'send_fax', '--tools', 't.json', ...flags], { cwd });
      assert.match(stdout, /Sends a fax/);
      assert.doesNotMatch(stdout, /(?!\n)\p{Cc}/u);
    }
  });
});
