import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { codexDocs } from '../../../src/agents/codex/docs';
import { projectRoot } from '../../support/installation';
import type { Driver } from '../conformance/driver';
import { removeAll, removeSiblings } from '../conformance/scene';
import { approvalsDriver } from './approvals';
import { useCodex } from './cli';
import { testHookTrust } from './hook-trust';
import { testOwnFiles } from './own-files';
import { LOADING_CASES, SESSION_SAMPLES } from './samples';

const LIST_TOOLS = {
  name: 'exec',
  input: { source: 'text(ALL_TOOLS.map(({ description }) => description.slice(0, 200)))' },
};

/** What the menu says of the slash commands that the executable never writes with their slash. */
const MENU_TEXTS = { '/presets': 'run or save reusable prompts' };

export function useDriver(): Driver {
  const cli = useCodex();
  const { workspace, home } = cli;
  let turns = 0;
  return {
    folders: { workspace, home },
    reset() {
      removeAll(home, ['.codex', '.agents', '.claude']);
      removeSiblings(workspace);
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
      moreTests(scene) {
        testHookTrust(scene, cli);
        testOwnFiles(scene, cli);
      },
      async observe() {
        const args = ['--disable', 'omit_skill_descriptions', '-c', 'mcp_optional_startup_grace_ms = 60000'];
        const turn = await cli.turn(`Turn ${++turns}.`, { steps: [LIST_TOOLS], args }).catch((error: Error) => {
          if (!/Error loading config|no longer supported|model instructions file/.test(error.message)) throw error;
        });
        return JSON.stringify(turn?.requests.at(-1)?.body.input ?? []);
      },
    },
    session: {
      chat: (query, steps) =>
        cli.chat(query, { steps, args: ['--sandbox', 'read-only', '-c', 'mcp_optional_startup_grace_ms = 60000'] }),
      mode: 'default',
      approval: 'on-request, sandbox read-only',
      exposes: ['Mode', 'Model', 'Approval level', 'Context used'],
      unsentCommands: ['$create-statusline', '$match-settings-to-the-task', '$review-agent'],
      samples: SESSION_SAMPLES,
    },
    approvals: approvalsDriver(cli),
    guide: {
      run: cli.run,
      // The executable's texts run into each other, so each name in the guide is looked for among its bytes.
      async moreText() {
        const packages = path.join(cli.script(), '../../..');
        const [executable] = readdirSync(packages, { recursive: true, encoding: 'utf8' }).filter((file) =>
          /vendor.*[\\/]codex(\.exe)?$/.test(file),
        );
        const bytes = readFileSync(path.join(packages, executable));
        const guide = readFileSync(path.join(projectRoot, codexDocs.guide), 'utf8');
        const names = new Set(guide.match(/(?<=`)(\/[a-z]+|[a-zA-Z]+(_\w+|[A-Z]\w+))/g));
        return [...names].filter((name) => bytes.includes(MENU_TEXTS[name] ?? name)).join(' ');
      },
    },
  };
}
