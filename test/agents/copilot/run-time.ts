import type { useCopilotCli } from '../../support/copilot-cli';
import type { ApprovalsDriver, LogsDriver } from '../conformance/driver';

type Cli = ReturnType<typeof useCopilotCli>;

const REPOSITORY = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/objects/.keep': '',
  '.git/refs/.keep': '',
  'a.txt': 'a\n',
};

const lines = (text: string) => text.trim().split(/\s*\n\s*| {2,}/);

const saved = (...approvals: object[]) => ({
  ...REPOSITORY,
  '~/.copilot/permissions-config.json': JSON.stringify({ locations: { '{workspace}': { tool_approvals: approvals } } }),
});

export function approvalsDriver(cli: Cli): ApprovalsDriver {
  let turns = 0;
  return {
    cases: [
      {
        title: 'what counts as read-only',
        samples: {},
        support: REPOSITORY,
        commands: lines(`
          ls -la  cat a.txt  grep a a.txt | wc -l  echo $HOME  FOO=1 ls  ls > /dev/null  git status --short  git remote -v
          find . -name b  find . -name b -delete  sed -n 1p a.txt  sed -i s/a/b/ a.txt  sort a.txt  sort -o b a.txt
          ls > b  ls && touch b  echo $(pwd)  ls /usr  jq . a.txt  git add .  npm ls  node --version`),
      },
      {
        title: 'saved approvals',
        samples: {},
        support: saved({
          kind: 'commands',
          commandIdentifiers: ['touch', 'git:*', 'npm test', 'npm run lint', 'make build', 'cargo *', 'shell(mkdir)'],
        }),
        commands: lines(`
          touch b  FOO=1 touch b  touch b && ls  touch b > c  touch b && mkdir d  git add .  gitea  npm test -- --watch
          npm run lint  make build  cargo build`),
      },
      { title: 'approved writes', samples: {}, support: saved({ kind: 'write' }), commands: ['ls > b', 'touch b'] },
    ],
    async observe(commands) {
      const query = `Commands ${++turns}.`;
      const turn = cli.model.script(query, [
        commands.map((command) => ({ name: 'bash', input: { command, description: 'Try' } })),
      ]);
      await cli.run(['-p', query, '--trust-folder']);
      return turn.results.map((result) => (/no interactive user response/.test(result) ? 'ask' : 'allow'));
    },
  };
}

export function logsDriver(cli: Cli): LogsDriver {
  let turns = 0;
  const only = (file: string, json: object) => ({ samples: {}, support: { [file]: JSON.stringify(json) } });
  return {
    server: (script) => only('.mcp.json', { mcpServers: { ledger: { command: 'node', args: [script] } } }),
    hook: (command) =>
      only('.github/hooks/guard.json', { hooks: { UserPromptSubmit: [{ type: 'command', command }] } }),
    async run(names) {
      const steps = names.map((name) => ({ name: cli.toolName('diagnose'), input: { name } }));
      // Copilot writes its record a moment after the fact, which about_me waits for.
      const first = { name: cli.toolName('about_me'), input: {} };
      const { results } = await cli.chat(`Logs ${++turns}.`, { steps: [first, ...steps], args: ['--trust-folder'] });
      return results.slice(1);
    },
  };
}
