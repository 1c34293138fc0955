import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { useCopilotCli } from '../../support/copilot-cli';
import type { Driver } from '../conformance/driver';
import { removeAll } from '../conformance/scene';
import { ENV, HOME_FOLDERS, loadingCases, standingText, surroundings } from '../samples/github-copilot';
import { testMoreLoading } from './loading';
import { approvalsDriver, logsDriver } from './run-time';

export function useDriver(): Driver {
  const cli = useCopilotCli();
  const { workspace, home } = cli;
  let turns = 0;
  return {
    folders: { workspace, home },
    installation: surroundings(),
    reset: () => removeAll(home, [...HOME_FOLDERS, 'profile']),
    chat: cli.chat,
    toolName: cli.toolName,
    guide: {
      run: (args) => cli.run([...args]),
      // Its help names no hook event and no key of a server file, which the schemas that it unpacks do.
      async moreText() {
        await cli.run(['--version']);
        const files = readdirSync(home, { recursive: true, encoding: 'utf8' });
        return readFileSync(
          path.join(
            home,
            files.find((file) => file.endsWith('api.schema.json'))!,
          ),
          'utf8',
        );
      },
    },
    approvals: approvalsDriver(cli),
    logs: logsDriver(cli),
    session: {
      chat: (query, steps) => cli.chat(query, { steps }),
      mode: 'interactive',
      exposes: ['Mode', 'Model', 'Context used'],
    },
    plugin: {
      run: cli.run,
      async chat(query, steps) {
        const turn = cli.model.script(query, steps);
        await cli.run(['-p', query, '--allow-tool', 'self-knowledge']);
        return turn;
      },
    },
    loading: {
      ...loadingCases(workspace, [/variables \$\{env:SAMPLE\} expanded \$\{workspaceFolder\}/]),
      moreTests: (scene) => testMoreLoading(cli, scene),
      async observe() {
        const query = `Turn ${++turns}.`;
        const turn = cli.model.script(query);
        // Past its usual budget, Copilot lists skills by name alone.
        await cli.run(['-p', query, '--trust-folder'], { ...ENV, SKILL_CHAR_BUDGET: '1000000' });
        return standingText(turn.requests[0]);
      },
    },
  };
}
