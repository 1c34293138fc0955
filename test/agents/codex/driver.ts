import type { Driver } from '../conformance/driver';
import { removeAll } from '../conformance/scene';
import { useCodex } from './cli';
import { LOADING_CASES } from './samples';

const LIST_TOOLS = {
  name: 'exec',
  input: { source: 'text(ALL_TOOLS.map(({ description }) => description.slice(0, 200)))' },
};

export function useDriver(): Driver {
  const cli = useCodex();
  const { workspace, home } = cli;
  let turns = 0;
  return {
    folders: { workspace, home },
    reset() {
      removeAll(home, ['.codex', '.agents', '.claude']);
      cli.trust();
    },
    chat: cli.chat,
    toolName: (tool) => `mcp__self_knowledge__${tool}`,
    plugin: {
      run: cli.run,
      chat: (query, steps) => cli.turn(query, { steps, args: ['-c', 'mcp_optional_startup_grace_ms = 60000'] }),
    },
    loading: {
      cases: LOADING_CASES,
      async observe() {
        const args = ['--disable', 'omit_skill_descriptions', '-c', 'mcp_optional_startup_grace_ms = 60000'];
        const turn = await cli.turn(`Turn ${++turns}.`, { steps: [LIST_TOOLS], args }).catch((error: Error) => {
          if (!/Error loading config|no longer supported/.test(error.message)) throw error;
        });
        return JSON.stringify(turn?.requests.at(-1)?.body.input ?? []);
      },
    },
    guide: { run: cli.run },
  };
}
