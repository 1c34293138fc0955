import assert from 'node:assert/strict';
import path from 'node:path';
import { codex } from '../../../src/agents/codex';
import { serverRuns } from '../../../src/agents/codex/logs';
import { decideApproval } from '../../../src/approvals/decide';
import { Disk } from '../../../src/loading/disk';
import { check } from '../../../src/reports/check';
import { why } from '../../../src/reports/why';
import { run } from '../loading/support';
import { customizationsOf, installationOf, writeFiles, type Files } from '../../support/installation';

const THREAD = '01a2b1ab-7709-7d21-a553-4df3cef303d9';
const RECORD = `.codex/sessions/2026/12/26/rollout-2026-12-26T09-25-34-${THREAD}.jsonl`;

function machine(files: Files, inHome: (root: string) => Files = () => ({}), chatFolder = '.') {
  const installation = installationOf(files);
  const root = installation.places.roots[0].path;
  writeFiles(installation.places.home, inHome(root));
  return {
    ...installation,
    places: { ...installation.places, roots: [{ name: 'a', path: path.join(root, chatFolder) }] },
  };
}
const trusting = (root: string) => ({ '.codex/config.toml': `[projects.'${root}']\ntrust_level = "trusted"` });
const policyOf = (rules: string) =>
  codex.approvals!({ installation: machine({}, () => ({ '.codex/rules/a.rules': rules })), disk: new Disk() });

async function verdicts(installation: ReturnType<typeof machine>) {
  const { files, servers } = await customizationsOf(installation, ['codex']);
  return [...files, ...servers].map((item) =>
    [item.path, String(item.loads.codex), ...item.problems.map(({ code, line }) => `${code}:${line}`)].join(' '),
  );
}

describe('Codex', () => {
  it('asks no name of a subagent that config.toml declares, in a project that is not trusted yet', async () => {
    const files = {
      '.codex/config.toml': '[agents.explorer]\ndescription = "Explores"\nconfig_file = "agents/explorer.toml"',
      '.codex/agents/explorer.toml': 'developer_instructions = "Look."',
    };
    assert.deepEqual(await verdicts(machine(files)), ['.codex/agents/explorer.toml false untrusted-workspace:1']);
  });

  it('shares the limit on instructions between the folders above the chat’s, and says where the cut falls', async () => {
    const files = {
      '.git/HEAD': '',
      'AGENTS.md': 'x'.repeat(32_748),
      'a/AGENTS.md': 'Be brief.\n'.repeat(5),
      'a/b/AGENTS.md': 'Lost.',
    };
    assert.deepEqual(await verdicts(machine(files, trusting, 'a/b')), [
      '../../AGENTS.md true',
      '../AGENTS.md true instructions-cut:3',
      'AGENTS.md false instructions-cut:1',
    ]);
  });

  it('passes over an empty override in the home, and not in a project', async () => {
    const pair = { 'AGENTS.md': 'Be brief.', 'AGENTS.override.md': '' };
    const inHome = () => Object.fromEntries(Object.entries(pair).map(([name, text]) => [`.codex/${name}`, text]));
    const found = await verdicts(machine(pair, inHome));
    assert.ok(
      found.includes('AGENTS.md false hidden-by-another:1') && found.includes('~/.codex/AGENTS.md true'),
      found.join(),
    );
  });

  it('gives a worktree the trust of its repository', async () => {
    const files = {
      'main/.git/HEAD': '',
      'tree/.git': 'gitdir: ../main/.git/worktrees/tree\n',
      'tree/.codex/config.toml': '[mcp_servers.a]\nurl = "http://localhost"',
    };
    assert.deepEqual(await verdicts(machine(files, (root) => trusting(path.join(root, 'main')), 'tree')), [
      '.codex/config.toml true',
    ]);
  });

  it('names the line that stops it from starting, and never its value', async () => {
    const config = '[mcp_servers.a]\nurl = "http://localhost"\nbearer_token = "hunter2hunter2"';
    const checked = await customizationsOf(
      machine({ 'AGENTS.md': 'Be brief.' }, () => ({ '.codex/config.toml': config })),
      ['codex'],
    );
    assert.match(checked.files[0].problems[0].message, /does not start, because of line 3 of ~\/.codex\/config.toml/);
    assert.doesNotMatch(JSON.stringify(checked), /hunter2/);
  });

  it('takes no variable for a need of a server, since it expands none', async () => {
    const config = '[mcp_servers.a]\ncommand = "node"\nenv = { A = "${NOT_SET}" }';
    const { servers } = await customizationsOf(
      machine({}, () => ({ '.codex/config.toml': config })),
      ['codex'],
    );
    assert.deepEqual(
      servers[0].problems.map(({ code }) => code),
      ['wrong-variable-syntax'],
    );
    assert.equal(servers[0].needs.find(({ kind }) => kind === 'env')?.set, null);
  });

  for (const [fault, rules] of Object.entries({
    'an unknown decision': 'prefix_rule(pattern=["git"], decision="deny")',
    'a missing bracket': 'prefix_rule(pattern=["git"]',
    'a missing comma': 'prefix_rule(pattern=["git"] decision="prompt")',
    'an example that does not match': 'prefix_rule(pattern=["git"], match=["npm test"])',
    'an indented rule': '  prefix_rule(pattern=["git"])',
    'a byte order mark': '\ufeffprefix_rule(pattern=["git"])',
  })) {
    it(`does not start on rules with ${fault}`, async () => {
      const policy = await policyOf(rules);
      assert.match(decideApproval('ls', policy).reason, /does not start/);
      assert.match(policy.deadRules[0].message, /does not start/);
    });
  }

  it('cannot tell past a function in the rules, unless a rule above it forbids the command', async () => {
    const policy = await policyOf('prefix_rule(["git"], "forbidden")\ndef ask(name):\n  prefix_rule([name], "prompt")');
    assert.deepEqual(
      ['ls', 'git log'].map((command) => decideApproval(command, policy).decision),
      ['unknown', 'deny'],
    );
    assert.deepEqual(policy.deadRules, []);
  });

  it('says that the model gets only a skill’s name, and leaves the skills that come with it out of the check', async () => {
    const skill = '---\ndescription: Sorts imports\n---\n';
    const installation = machine({ '.agents/skills/tidy/SKILL.md': skill }, () => ({
      '.codex/skills/.system/own/SKILL.md': skill,
    }));
    const answer = why.render(await run(why, { name: 'tidy', harness: 'codex' }, installation));
    assert.match(answer, /told its name and not its description/);
    const { files } = await run(check, { harness: 'codex' }, installation);
    assert.deepEqual(
      files.map(({ path }) => path),
      ['.agents/skills/tidy/SKILL.md'],
    );
  });

  it('gives up on rules that double a list again and again', async () => {
    const policy = await policyOf(`A = ["a"]\n${'A = A + A\n'.repeat(60)}`);
    assert.match(decideApproval('ls', policy).reason, /is not read here from line/);
  });

  it('cannot tell whether a chat has a profile’s server, and names a profile that changes approvals', async () => {
    const installation = machine({}, () => ({
      '.codex/work.config.toml': 'approval_policy = "never"\n[mcp_servers.a]\nurl = "http://localhost"',
    }));
    assert.deepEqual(await verdicts(installation), ['~/.codex/work.config.toml null switched-off:2']);
    const { notes } = decideApproval('ls', await codex.approvals!({ installation, disk: new Disk() }));
    assert.match(notes!.join(), /--profile work has other approval settings/);
  });

  describe('under an administrator’s files', () => {
    // Only on Windows does a variable say where they lie.
    function managed(files: Files, config: string) {
      const installation = machine({}, () => ({ '.codex/config.toml': config }));
      const ProgramData = installation.places.home;
      writeFiles(path.join(ProgramData, 'OpenAI/Codex'), files);
      return { ...installation, app: { ...installation.app, platform: 'win32' as const }, env: { ProgramData } };
    }
    const rule = (decision: string) =>
      `rules.prefix_rules = [{ pattern = [{ token = "git" }, { any_of = ["push"] }], decision = "${decision}" }]`;

    for (const [files, policy, command, decision] of [
      [{ 'requirements.toml': rule('forbidden') }, 'on-request', 'git push', 'deny'],
      [{ 'requirements.toml': rule('prompt') }, 'on-request', 'git push', 'ask'],
      [{ 'requirements.toml': rule('allow') }, 'on-request', 'git push', 'unknown'],
      [{ 'requirements.toml': 'allowed_approval_policies = ["untrusted", "on-request"]' }, 'never', 'make', 'ask'],
      [{ 'managed_config.toml': 'approval_policy = "never"' }, 'on-request', 'rm -f a', 'deny'],
    ] as const) {
      it(`is ${decision} for ${command} with ${Object.values(files)}`, async () => {
        const installation = managed(files, `approval_policy = "${policy}"`);
        assert.equal(
          decideApproval(command, await codex.approvals!({ installation, disk: new Disk() })).decision,
          decision,
        );
      });
    }

    it('starts only the servers that are listed by name and address', async () => {
      const listed = '[mcp_servers]\na.identity.url = "http://localhost"\nb.identity.url = "http://localhost/b"';
      const config = ['a', 'b', 'c'].map((name) => `[mcp_servers.${name}]\nurl = "http://localhost"`).join('\n');
      const { servers } = await customizationsOf(managed({ 'requirements.toml': listed }, config), ['codex']);
      assert.deepEqual(
        servers.map(({ loads }) => loads.codex),
        [true, false, false],
      );
    });
  });

  it('quotes a server’s error output from the log only where no other server has its program', () => {
    const servers = Object.entries({ a: 'npx', b: 'npx', c: 'uvx' }).map(([name, command]) => ({
      file: '',
      name,
      definition: { command },
    }));
    const bodies = [
      'MCP server stderr (npx): Error: of a or b',
      'MCP server stderr (uvx): Error: of c',
      'mcp.request: MCP server startup failed server_name="a" error=connection closed',
      'start_server_task{server_name=b}:serve_inner: Service initialized as client peer_info=None',
      'mcp.request: MCP server startup failed server_name="c" error=connection closed',
    ];
    const runs = serverRuns(
      bodies.map((body) => ({ ms: 1, process: 'p', body })),
      servers,
      '',
    );
    assert.deepEqual(
      runs.map(({ of, failure }) => [of.name, failure?.output]),
      [
        ['a', 'connection closed'],
        ['b', undefined],
        ['c', 'Error: of c\n'],
      ],
    );
  });

  describe('a chat’s record', () => {
    const chat = {
      via: 'mcp',
      meta: { threadId: THREAD, 'x-codex-turn-metadata': { turn_id: 'b', model: 'm' } },
    } as const;
    const rows = [
      { type: 'session_meta', payload: { cwd: '/start' } },
      { type: 'event_msg', payload: { model_context_window: 1000, collaboration_mode_kind: 'plan' } },
      { type: 'world_state', payload: { full: true, state: { tools: { mcp__gone: '', mcp__my_notes: '' } } } },
      { type: 'world_state', payload: { full: false, state: { tools: { mcp__gone: null } } } },
      {
        type: 'turn_context',
        payload: { turn_id: 'b', cwd: '/moved', approval_policy: 'never', sandbox_policy: { type: 'read-only' } },
      },
      { type: 'token_usage_record', payload: { turn_id: 'b', usage: { input_tokens: 250 } } },
    ];
    const withRecord = (text: string) =>
      machine({}, () => ({
        [RECORD]: text,
        '.codex/config.toml': '[mcp_servers]\ngone.command = "a"\nmy-notes.command = "a"',
      }));
    const installation = withRecord(`${rows.map((row) => JSON.stringify(row)).join('\n')}\n{"cut`);

    it('gives the facts of this turn, the servers that are connected now, and the folder', async () => {
      const { mode, context, loaded } = await codex.session!.read(chat, installation);
      assert.deepEqual([mode?.value, context], ['plan', { value: { usedTokens: 250, maxTokens: 1000 }, asOf: 'now' }]);
      assert.deepEqual(loaded?.servers, [
        { name: 'gone', state: 'absent' },
        { name: 'my-notes', state: 'connected' },
      ]);
      assert.equal(await codex.mcp!.workspaceOf!(chat, installation), '/moved');
    });

    it('overrules the files’ approval policy', async () => {
      const session: any = await codex.session!.read(chat, installation);
      assert.equal(
        decideApproval('rm -rf a', await codex.approvals!({ installation, disk: new Disk(), session })).decision,
        'deny',
      );
    });

    it('leaves the call’s own facts when it is in another format', async () => {
      const { model, mode, unread } = await codex.session!.read(chat, withRecord('not JSON\n'));
      assert.deepEqual([model?.value, mode], ['m', undefined]);
      assert.ok(unread);
    });
  });
});
