import { withJsonRpc } from '../../support/json-rpc';
import type { ApprovalsDriver, Observed } from '../conformance/driver';
import { MODEL, ownSettings, type useGemini } from './cli';

const SETTINGS = '~/.gemini/settings.json';
const POLICY = '~/.gemini/policies/shell.toml';

const rule = (condition: string, decision: string, priority = 100) =>
  `[[rule]]\ntoolName = "run_shell_command"\n${condition}\ndecision = "${decision}"\npriority = ${priority}\n`;
const prefix = (words: string, decision: string, priority?: number) =>
  rule(`commandPrefix = "${words}"`, decision, priority);

const cases: ApprovalsDriver['cases'] = [
  {
    title: 'policies, read-only commands and shell syntax',
    samples: {},
    support: {
      [POLICY]: [
        prefix('touch', 'allow'),
        prefix('touch tie', 'deny'),
        prefix('touch no', 'deny', 200),
        prefix('touch no way', 'allow', 300),
        prefix('touch ask', 'ask_user', 200),
        prefix('mkdir *', 'allow'),
        rule('commandPrefix = ["date", "printf"]\nallowRedirection = true', 'allow'),
        rule('commandPrefix = "sleep"\nmodes = ["yolo"]', 'allow'),
        rule(`commandRegex = 'cp (a|b) '`, 'allow'),
        rule(`commandRegex = '^mv'`, 'allow'),
        rule(`commandRegex = 'du -s"'`, 'allow'),
        rule(`commandRegex = 'wc -c.*$'`, 'allow'),
        rule(`argsPattern = 'secret'`, 'deny', 400),
      ].join('\n'),
      '~/.gemini/policies/faulty.toml': `${prefix('ls', 'deny')}[[rule]]\ntoolName = "glob"\ndecision = "deny"`,
      '.gemini/policies/team.toml': prefix('pwd', 'deny'),
      [SETTINGS]: ownSettings({ tools: { exclude: ['run_shell_command(uname)'] } }),
    },
    commands: [
      ...[
        'touch a',
        'touch tie',
        'touch no',
        'touch no way',
        'touch nothing',
        'touch ask',
        'touch "no"',
        'mkdir a',
        'sleep 0',
      ],
      ...[
        'cp a b',
        'cp c d',
        'mv a b',
        'du -s',
        'du -s .',
        'cat secret',
        'uname',
        'ls',
        'pwd',
        'ls ..',
        'cat ~/a',
        'ls *.md',
      ],
      ...[
        'echo $A',
        'git status',
        'git branch new',
        'git stash',
        'find . -name a',
        'find . -delete -name z',
        'sed -n 1p a',
        'sort a',
      ],
      ...['touch a && date', 'touch a && ls', 'ls | wc -l', 'ls; touch no', 'touch ask; date', 'A=1 touch a', 'ls > a'],
      ...['touch a > b', 'touch a 2>&1', 'date > b', 'touch $(date +%s)', 'echo $(touch no)', 'bash -c "touch a"'],
      ...['bash -c "touch no"', 'bash -c ls', '(touch a)', 'touch a &'],
      ...['touch  no', 'time touch a', 'wc -c ../a', 'eval "touch no"', 'bash -lc "touch a"', 'env bash -c "touch no"'],
    ],
  },
  {
    title: 'the tools that the settings allow',
    samples: {},
    support: {
      [SETTINGS]: ownSettings({ tools: { allowed: ['run_shell_command(mkdir)'] } }),
      '.gemini/settings.json': JSON.stringify({ tools: { allowed: ['run_shell_command(touch)'] } }),
      [POLICY]: prefix('touch low', 'deny', 100) + prefix('touch high', 'deny', 900) + prefix('date', 'allow', 100),
    },
    commands: ['touch a', 'touch low', 'touch high', 'mkdir a', 'ls', 'date', 'touch a && ls'],
  },
  {
    title: 'a rule that allows the whole shell tool',
    samples: {},
    support: { [POLICY]: rule('', 'allow') },
    commands: ['mkdir a', 'rm -rf a', 'rm -r a', 'ls && rm -rf a', 'ls > a', 'git branch new', 'ln -s a b'],
  },
];

export function approvalsDriver({ model, script, options, workspace }: ReturnType<typeof useGemini>): ApprovalsDriver {
  let turns = 0;
  return {
    cases,
    // Only as an editor's agent, over the Agent Client Protocol, does Gemini CLI ask without a terminal.
    observe(commands) {
      let wasAsked = false;
      const refuse = () => {
        wasAsked = true;
        return { outcome: { outcome: 'selected', optionId: 'cancel' } };
      };
      return withJsonRpc(
        [script(), '--acp', '-m', MODEL],
        options(),
        async (request) => {
          await request('initialize', { protocolVersion: 1, clientCapabilities: {} });
          const { sessionId } = await request('session/new', { cwd: workspace, mcpServers: [] });
          const observed: Observed[] = [];
          for (const command of commands) {
            const text = `Run ${++turns}.`;
            const turn = model.script(text, [{ name: 'run_shell_command', input: { command } }]);
            wasAsked = false;
            await request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
            observed.push(
              wasAsked ? 'ask' : /denied by policy|not found in registry/.test(turn.results[0]) ? 'deny' : 'allow',
            );
          }
          return observed;
        },
        refuse,
      );
    },
  };
}
