import type { ApprovalsDriver, Observed } from '../conformance/driver';
import type { useCodex } from './cli';
import { TRUST } from './samples';

const CONFIG = '~/.codex/config.toml';
const RULES = `# Comments, variables and positional arguments are Starlark too.
RISKY = ["no", "never"]
prefix_rule(pattern = ["touch"])
prefix_rule(['touch', RISKY], 'forbidden', justification = "Not here")
prefix_rule(
    pattern = ["touch", "ask"],
    decision = "prompt",
    match = ["touch ask 'a b'", ["touch", "ask"]],
    not_match = ["touch asking"],
)
prefix_rule(pattern = ["touch", "ask", "nicely"], decision = "allow")
prefix_rule(pattern = ["rm", "-rf", "build"])
prefix_rule(pattern = ["mkdir -p"], decision = "forbidden")
TOUCH = ["touch"]
for word in ["one", "two"]:
    prefix_rule(TOUCH + [word], "forbidden")
prefix_rule([["bash", "zsh", "sh"], "-c", "touch ask > script"], "prompt")
host_executable(name = "mkdir", paths = ["/opt/bin/mkdir"])
prefix_rule(["mkdir", "no"], "forbidden")
prefix_rule(pattern=["rm"], decision="allow")
`;
const OWN = { '~/.codex/rules/default.rules': RULES };
const FEW = ['ls', 'touch a', 'touch no', 'touch ask', 'rm -rf a'];

const withConfig = (title: string, config: string) => ({
  title,
  samples: {},
  support: { ...OWN, [CONFIG]: config },
  commands: FEW,
});

const cases: ApprovalsDriver['cases'] = [
  {
    title: 'rules, dangerous commands and shell syntax',
    samples: {},
    support: {
      ...OWN,
      [CONFIG]: `allow_login_shell = false${TRUST}`,
      '.codex/rules/team.rules': 'prefix_rule(pattern=["touch", "team"], decision="forbidden")',
      ...Object.fromEntries(
        ['a.txt', 'more/a.rules'].map((name) => [`~/.codex/rules/${name}`, 'prefix_rule(["ls"], "forbidden")']),
      ),
    },
    commands: [
      ...FEW,
      ...[
        'touch never',
        'touch nothing',
        'touch team',
        'touch ask nicely',
        'mkdir -p a',
        '/usr/bin/touch no',
        "touch 'n'o",
      ],
      ...[
        'rm a',
        'rm -r a',
        'rm a -f',
        'rm --force a',
        'rm -- -f',
        'env A=1 rm -f a',
        'rm -rf build',
        'rm -rf build b*',
      ],
      ...['rm -rf build && rm -f b', 'echo $(rm -f a)', 'bash -c "rm -f a"', 'trap "rm -f a" EXIT', 'git reset --hard'],
      ...[
        'ls; touch no',
        'ls | touch ask',
        'ls\ntouch no',
        'touch ask || touch no',
        'bash -c "touch no"',
        'A=1 touch no',
      ],
      ...[
        'touch two',
        'A=1',
        'touch ask > script',
        '/bin/mkdir no',
        './touch no',
        '"touch" no',
        'touch no |& cat',
        'touch \\\n no',
      ],
      ...['time touch no', '! touch no', '(touch no)', 'env touch no'],
      ...[
        '> a',
        '2>&1',
        '$A',
        '*.md',
        '&',
        '# why',
        '{a,b}',
        'HEAD~1',
        'HEAD^',
        'a\\ b',
        '"a: b!"',
        '"a\\"b"',
        '"a\\nb"',
        "'$A *'",
        '"~"',
        'a=b',
        'a@b',
        'a!',
      ].map((rest) => `touch no ${rest}`),
    ],
  },
  withConfig('the policy never', `approval_policy = "never"${TRUST}`),
  withConfig(
    'a granular policy',
    `approval_policy.granular = { rules = false, sandbox_approval = true, mcp_elicitations = true }${TRUST}`,
  ),
  withConfig('a project that is marked as untrusted', TRUST.replace('"trusted"', '"untrusted"')),
];

export function approvalsDriver(cli: ReturnType<typeof useCodex>): ApprovalsDriver {
  let turns = 0;
  return {
    cases,
    async observe(commands) {
      const source = `// @exec: {"yield_time_ms": 240000}
        const outcomes = [];
        for (const cmd of ${JSON.stringify(commands)}) {
          outcomes.push(await tools.exec_command({ cmd, login: false }).then(() => 'ran', (error) => String(error).slice(-120)));
        }
        text(outcomes);`;
      const { results } = await cli.turn(`Run ${++turns}.`, { steps: [{ name: 'exec', input: { source } }] });
      // With nobody to ask, a request for approval fails.
      return JSON.parse(results[0]).map((outcome: string): Observed => {
        if (outcome.includes('approval request failed')) return 'ask';
        return /Not here|policy|not permitted/.test(outcome) ? 'deny' : 'allow';
      });
    },
  };
}
