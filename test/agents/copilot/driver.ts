import { useCopilotCli } from '../../support/copilot-cli';
import type { Driver } from '../conformance/driver';
import { removeAll } from '../conformance/scene';
import { ENV, HOME_FOLDERS, loadingCases, standingText, surroundings } from '../samples/github-copilot';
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
    approvals: approvalsDriver(cli),
    logs: logsDriver(cli),
    loading: {
      ...loadingCases(workspace, [/variables \$\{env:SAMPLE\} expanded \$\{workspaceFolder\}/]),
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
